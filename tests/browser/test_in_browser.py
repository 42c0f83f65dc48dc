"""The module from its zip, on a plain file server, with the rules running in Chromium."""

import shutil
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.parity import compare
from tests.browser.table import launch
from tests.releases import serving
from tests.running import ROOT, RunningBridge

RUNTIME = "/modules/hard-landing/runtime/"
FALL = "await stepOff('Scout', [5, 2]); await idle();"


def assert_fell_once(gm):
    gm.until("cards().length && !openEntries().length")
    assert gm.js("[cards().length, formulas(), hp('Scout') + rolled()]") == [1, ["3d6"], 30]


def assert_a_fall_resolves(gm):
    gm.rules_are("browser")
    gm.js(FALL)
    assert_fell_once(gm)


def assert_explained(gm, cause):
    gm.rules_are("nowhere")
    if not gm.page.locator(".hl-status").count():
        gm.page.locator(".hl-light").click()
    expect(gm.page.locator(".hl-status")).to_contain_text(cause)


def test_a_fall_from_the_unzipped_module_with_no_bridge(make_table, site):
    table = make_table(None, site=site.origin, bundled=False)
    player = table.open("player")
    assert site.runtime_requests == []
    gm = table.open()
    gm.rules_are("browser")
    expect(gm.page.get_by_role("dialog")).to_have_count(0)
    player.drag((3.5, 2.5), (5.5, 2.5))
    player.submit("Drop")
    assert_fell_once(gm)

    gm.js("select('Horse');")
    gm.tool("Fall")
    gm.page.keyboard.type("40")
    expect(gm.dialog.locator(".hl-odds[aria-busy=false]")).to_contain_text("4d6")


def test_the_published_practice_table_under_a_route_prefix_on_a_plain_http_page(playwright, make_table, release):
    with serving(release) as server, launch(playwright, "--host-resolver-rules=MAP game.example 127.0.0.1") as browser:
        gm = make_table(None, browser, site=f"http://game.example:{server.server_port}/practice", bundled=False).open()
        assert gm.js("isSecureContext") is False
        assert_a_fall_resolves(gm)
        assert [path for path in server.requests if not path.startswith("/practice/")] == []


def test_the_bridges_own_practice_table_can_do_without_the_socket(table, release):
    assert_a_fall_resolves(table.open(key=False))


def test_the_module_on_another_origin(make_table, site, unzipped):
    with serving(unzipped) as assets:
        assets.headers["Access-Control-Allow-Origin"] = "*"
        site.intercept = lambda request: (
            "/scripts/" in request.path and request.answer(302, Location=assets.origin + request.path)
        )
        assert_a_fall_resolves(make_table(None, site=site.origin, bundled=False).open())
        assert (site.runtime_requests, len(assets.runtime_requests) > 5) == ([], True)


def test_a_runtime_served_with_the_wrong_type_works(make_table, site, unzipped):
    site.headers["X-Content-Type-Options"] = "nosniff"
    site.intercept = lambda request: (
        request.path.startswith(RUNTIME)
        and request.answer(200, (unzipped / request.path[1:].partition("?")[0]).read_bytes(), Content_Type="text/plain")
    )
    assert_a_fall_resolves(make_table(None, site=site.origin).open())


def test_a_copy_without_the_runtime_asks_for_the_bridge(make_table, unzipped, tmp_path):
    shutil.copytree(unzipped, tmp_path / "site", ignore=shutil.ignore_patterns("runtime"))
    with serving(tmp_path / "site") as server:
        gm = make_table(None, site=server.origin).open()
        expect(gm.page.locator(".hl-light")).to_have_text("Hard Landing: needs the bridge")
        expect(gm.dialog.get_by_label("Pairing link")).to_be_visible()


def elsewhere(request):
    """The same server, under a name that makes it another origin."""
    return f"http://localhost:{request.server.server_port}/index.html"


WORKER = "../scripts/rules-client/worker.mjs"
SPOILED = {
    "missing": ("pyodide.asm.wasm", lambda ask, _: ask.answer(404), "answered 404 for the module's file runtime/pyod"),
    "short": ("python_stdlib.zip", lambda ask, body: ask.answer(200, body[:9000]), "stdlib.zip arrived cut short"),
    "hung up": (
        "packages.zip",
        lambda ask, body: ask.answer(200, body[:9000], Content_Length=len(body)),
        "packages.zip arrived cut short",
    ),
    "a web page": ("runtime.json", lambda ask, _: ask.answer(200, b"<html>"), "runtime.json arrived cut short or alt"),
    "bad wasm": ("pyodide.asm.wasm", lambda ask, body: ask.answer(200, bytes(len(body))), "CompileError"),
    "bad library": ("python_stdlib.zip", lambda ask, body: ask.answer(200, bytes(len(body))), "Python stopped"),
    "no CORS": ("packages.zip", lambda ask, _: ask.answer(302, Location=elsewhere(ask)), "must allow it (CORS)"),
    "worker as text": (WORKER, lambda ask, body: ask.answer(200, body, Content_Type="text/plain"), "the wrong type"),
    "no worker": (WORKER, lambda ask, _: ask.answer(404), "would not start the module's"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_spoiled_runtime_names_its_cause_and_retry_resolves_what_waited(make_table, site, unzipped, how):
    name, answer, cause = SPOILED[how]
    file = (unzipped / RUNTIME[1:] / name).resolve()
    site.intercept = lambda request: (
        unzipped / request.path[1:].partition("?")[0] == file and answer(request, file.read_bytes())
    )
    gm = make_table(None, site=site.origin).open()
    assert_explained(gm, cause)
    if how == "short":
        gm.js(FALL)
        expect(gm.card).to_contain_text("or for the rules to load in this browser")
        gm.rules_are("nowhere")
        site.intercept = lambda _request: False
        gm.button("Retry").click()
        assert_fell_once(gm)


def test_a_fall_made_while_the_runtime_loads(make_table, site):
    may_go = threading.Event()
    site.intercept = lambda request: ".wasm" in request.path and not may_go.wait(60)
    gm = make_table(None, site=site.origin).open()
    gm.js(FALL)
    expect(gm.card).to_contain_text("Waiting for the rules to load")
    may_go.set()
    assert_fell_once(gm)


def test_the_bridge_is_killed_in_mid_fight(make_table, site):
    with RunningBridge("--house-rules", ROOT / "docs/examples/gritty.toml") as bridge:
        gm = make_table(bridge, site=site.origin).open()
        gm.js(FALL)
        assert_fell_once(gm)
        assert site.runtime_requests == []
        faces = "cards()[0].flags['hard-landing'].outcome.rolls[0].faces"
        before = gm.js(faces)
        bridge.stop()

        gm.click_on_card("Change…")
        gm.dialog.get_by_label("Height").fill("50")
        gm.submit("Apply the difference")
        assert (len(gm.js(faces)), gm.js(faces)[:3]) == (5, before)
        expect(gm.page.locator(".hl-light")).to_have_text("Hard Landing: rules in this browser (bridge not running)")

        gm.js("await api().fall({ token: token('Knight'), distance: 20, rules: 'gritty' });")
        expect(gm.card).to_contain_text('"gritty" is a house rule or plug-in')
        bridge.start()
        gm.until("hp('Knight') < 45 && !openEntries().length")
        gm.rules_are("bridge")


def test_both_places_give_the_same_replies(make_table, site, shared_bridge):
    types, differing = compare(make_table(None, site=site.origin).open("player"), shared_bridge, 120)
    assert differing == []
    assert (types["outcome"] >= 100, types["odds"] >= 5, types["error"] >= 10) == (True, True, True)
