"""Each way that connecting fails is told apart, in a real Chromium. Every name here resolves to this computer."""

import re
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
import trustme
from playwright.sync_api import expect

from tests import programs
from tests.browser.table import launch
from tests.docs import blocks
from tests.running import RunningBridge

NAMES = ["game.example", "foundry.lan", "bridge.lan", "bridge.local"]
RESOLVE = "--host-resolver-rules=" + ",".join(f"MAP {name} 127.0.0.1" for name in NAMES)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "bridge.pem"
    trustme.CA().issue_cert(*NAMES).private_key_and_cert_chain_pem.write_to_path(path)
    return path


@pytest.fixture
def foundry_at(playwright, make_table, shared_bridge, certificate):
    """Opens the table as if Foundry were at an origin, in an address space, and pairs it with the local bridge."""
    with ExitStack() as stack:

        def open_table(origin, space, bridge_host="127.0.0.1", display=None):
            site = stack.enter_context(RunningBridge(*(["--tls-cert", certificate] if "https" in origin else [])))
            spaces = [f"127.0.0.1:{site.port}={space}"] + [f"127.0.0.1:{shared_bridge.port}=local"] * (
                bridge_host != "127.0.0.1"
            )
            flags = [RESOLVE, "--ignore-certificate-errors", f"--ip-address-space-overrides={','.join(spaces)}"]
            browser = stack.enter_context(launch(playwright, *flags, display=display))
            table = make_table(site, browser, origin=f"{origin}:{site.port}", bypass_csp=True)
            gm = table.open(key=False, state="unpaired")
            gm.pair = lambda: gm.js(
                "await set('link', value);", f"ws://{bridge_host}:{shared_bridge.port}/#{shared_bridge.key}"
            )
            return gm

        yield open_table


def assert_a_fall_resolves(gm):
    gm.link_is("connected")
    gm.js("await walk('Scout', [[5, 2]]); await idle();")
    assert gm.js("[cards().length, hp('Scout') + rolled()]") == [1, 30]


def assert_explained(gm, state, remedy):
    gm.link_is(state)
    gm.page.locator(".hl-light").click()
    expect(gm.page.locator(".hl-status")).to_contain_text(remedy)


@pytest.mark.parametrize(
    ("origin", "bridge_host"),
    [("http://foundry.lan", "127.0.0.1"), ("http://foundry.lan", "bridge.lan"), ("https://foundry.lan", "127.0.0.1")],
)
def test_a_page_on_the_local_network_connects_with_no_prompt(foundry_at, origin, bridge_host):
    gm = foundry_at(origin, "local", bridge_host)
    assert gm.js("['randomUUID', 'subtle'].map((name) => name in crypto)") == ["https" in origin] * 2
    gm.pair()
    assert_a_fall_resolves(gm)


@pytest.mark.parametrize("bridge_host", ["127.0.0.1", "bridge.local"])
def test_a_public_https_page_is_refused_until_it_is_allowed(foundry_at, bridge_host):
    gm = foundry_at("https://game.example", "public", bridge_host)
    gm.page.context.grant_permissions([])
    gm.pair()
    assert_explained(gm, "refused", "allow it in the site's settings")
    gm.page.context.grant_permissions(["local-network-access"])
    assert_a_fall_resolves(gm)


def test_the_browsers_prompt_is_not_mistaken_for_a_dead_bridge(foundry_at):
    # Only a windowed Chromium shows the prompt, and leaves the socket waiting on it.
    with programs.virtual_display() as display:
        gm = foundry_at("https://game.example", "public", display=display)
        gm.pair()
        assert_explained(gm, "prompt", "choose Allow")
        gm.page.context.browser.close()


def test_an_https_page_with_a_ws_address(foundry_at):
    gm = foundry_at("https://game.example", "public", "bridge.lan")
    gm.pair()
    assert_explained(gm, "mixed", "wss://")


def test_a_public_plain_http_page(foundry_at):
    gm = foundry_at("http://game.example", "public")
    gm.pair()
    assert_explained(gm, "publicHttp", "put Foundry on https")


def test_a_bridge_with_tls(playwright, make_table, certificate):
    with (
        RunningBridge("--tls-cert", certificate) as bridge,
        launch(playwright, RESOLVE, "--ignore-certificate-errors") as browser,
    ):
        assert "https://" in bridge.output
        assert_a_fall_resolves(
            make_table(bridge, browser, origin=f"https://game.example:{bridge.port}", bundled=False).open()
        )


def test_a_bridge_that_stops_and_starts(make_table, own_bridge):
    gm = make_table(own_bridge).open()
    own_bridge.stop()
    assert_explained(gm, "down", "Start the bridge")
    own_bridge.start()
    assert_a_fall_resolves(gm)


def test_a_wrong_key(gm, table):
    gm.js("await set('link', value);", f"ws://127.0.0.1:{table.bridge.port}/#stale")
    assert_explained(gm, "wrongKey", "hard-landing key")


def test_another_tab_in_charge(gm, table):
    assert_explained(table.open("gm2"), "standby", "A tab of Gamemaster's")


@pytest.mark.parametrize(
    ("behind", "state", "remedy"),
    [("module", "oldModule", "hard-landing install"), ("bridge", "oldBridge", "Update the bridge")],
)
def test_which_side_is_out_of_date(table, behind, state, remedy):
    step = -1 if behind == "module" else 1
    table.context.add_init_script(f"""
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (hello) {{
            const message = JSON.parse(hello);
            send.call(this, JSON.stringify({{ ...message, protocol: message.protocol + {step} }}));
        }};
    """)
    assert_explained(table.open(state=state), state, remedy)


@contextmanager
def reverse_proxy(folder, location):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    temporary = "".join(f"{name}_temp_path {folder};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    server = f"server {{ listen 127.0.0.1:{port}; {location} }}"
    config = (
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {temporary} {server} }}"
    )
    (folder / "nginx.conf").write_text(config)
    with subprocess.Popen([programs.nginx(), "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while process.poll() is None and not (folder / "pid").exists():
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/hard-landing"
        finally:
            process.terminate()


@pytest.fixture
def recipe(shared_bridge):
    (block,) = blocks("nginx")
    return block.replace("29180", str(shared_bridge.port))


def test_the_documented_reverse_proxy_under_a_sub_path(make_table, recipe, tmp_path):
    with reverse_proxy(tmp_path, recipe) as origin:
        assert_a_fall_resolves(make_table(origin=origin, bundled=False).open())


def test_a_proxy_that_drops_the_upgrade_header(make_table, recipe, tmp_path):
    with reverse_proxy(tmp_path, re.sub(r".*Upgrade.*", "", recipe)) as origin:
        assert_explained(make_table(origin=origin).open(state="blocked"), "blocked", "Upgrade header")
