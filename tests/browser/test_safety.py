"""Text stays text in a real page, and the bridge is not trusted."""

import json
import threading

import pytest
from playwright.sync_api import expect
from websockets.sync.server import serve

MARKUP = '<img src=x onerror="globalThis.ran=1"><b>[[/r 1d20]] @UUID[Actor.x]{y} &Reference[prone] $& {name}'


def assert_only_text(tab):
    expect(
        tab.page.locator(":is(.chat-message, .application, .notification) :is(b, script, .enriched, img[src=x])")
    ).to_have_count(0)
    assert tab.js("globalThis.ran") is None


def test_names_stay_text_everywhere(gm, player):
    gm.js("await token('Scout').update({ name: value }); select(value);", MARKUP)
    gm.tool("Fall")
    gm.page.keyboard.press("Enter")
    expect(gm.dialog.get_by_role("alert")).to_contain_text(MARKUP)
    gm.js("await walk(value, [[5, 2]]);", MARKUP)
    for tab in (gm, player):
        expect(tab.card).to_contain_text(f"{MARKUP} falls 30 ft")
        assert_only_text(tab)
    stored = gm.js("new DOMParser().parseFromString(cards()[0].content, 'text/html').body.textContent")
    assert stored.replace("\u2060", "").startswith(MARKUP)
    assert not any(syntax in stored for syntax in ("[[", "@UUID[", "&Reference["))


@pytest.fixture
def hostile(gm):
    """Pairs the GM with a bridge that answers every event with whatever `hostile.reply` holds."""

    def attend(connection):
        connection.recv()
        connection.send(
            json.dumps({"type": "welcome", "protocol": 1, "writer": True, "units": {"ft": 1}, "problems": [MARKUP]})
        )
        for message in connection:
            card = {"title": MARKUP, "summary": MARKUP, "working": [MARKUP], "notes": [MARKUP], "tags": [MARKUP]}
            card["lead"] = MARKUP
            connection.send(
                json.dumps({"type": "outcome", "id": json.loads(message)["id"], "card": card} | server.reply)
            )

    with serve(attend, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        gm.js("await set('link', value);", f"ws://127.0.0.1:{server.socket.getsockname()[1]}/#key")
        gm.link_is("connected")
        yield server
        gm.js("await set('link', '');")


def test_a_hostile_bridges_text_stays_text(gm, hostile):
    scout = gm.js("token('Scout').id")
    blow = {"type": "damage", "target": scout, "amount": 3, "damage_type": "blunt", "location": MARKUP, "path": "name"}
    statuses = [{"type": "status", "target": scout, "status": status} for status in (MARKUP, "__proto__")]
    hostile.reply = {
        "effects": [blow, *statuses],
        "rolls": [{"label": MARKUP, "body": scout, "formula": "1d6", "faces": [3], "total": 3}],
    }
    gm.js("await api().fall({ token: token('Scout'), distance: 30 });")
    expect(gm.card).to_contain_text(MARKUP)
    assert gm.js("[hp('Scout'), statuses('Scout')]") == [27, []]
    assert_only_text(gm)


def test_a_hostile_bridge_touches_nothing_else(gm, hostile):
    scout, horse = gm.js("[token('Scout').id, token('Horse').id]")
    blow = {"type": "damage", "target": scout, "amount": 3, "damage_type": "blunt"}
    world = """JSON.stringify([game.actors, game.messages, game.macros, scene().tokens]
        .map((all) => all.map((each) => each.toObject())))"""
    before = gm.js(world)
    for reply in (
        {"effects": [blow, blow | {"target": horse}]},
        {"effects": [blow | {"amount": -50}]},
        {"effects": [blow | {"amount": "3"}]},
        {"effects": [blow | {"damage_type": "healing"}]},
        {"effects": [{"type": "macro", "target": scout, "command": "globalThis.ran = 1"}]},
        {"effects": [{"type": "move", "target": scout, "down": 1, "east": 0, "north": 0, "unit": "constructor"}]},
        {"rolls": [{"label": "x", "body": scout, "formula": "1d6+eval(1)", "faces": [1], "total": 1}]},
        {"card": None},
    ):
        hostile.reply = reply
        error = gm.js(
            "api().fall({ token: token('Scout'), distance: 30 }).then(() => 'applied', (error) => error.message)"
        )
        assert "nothing was changed" in error, reply
    assert gm.js(f"[{world}, openEntries()]") == [before, []]
