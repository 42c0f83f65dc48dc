"""A fall can be seen, by those who can see its token and want to."""

import pytest
from playwright.sync_api import expect

STAGE = """
    await makeScene([ground(box(0, 0, 5, 20), 30), ground(box(5, 8, 4, 4), 0, { surface: 'water' }),
        ground(box(2, 14, 1, 1), 0, { hidden: true })]);
    await addToken('A', 3, 2, 30, { actor: { system: { health: { value: 900, max: 900 } } } });
    await addToken('Sneak', 3, 9, 30, { owner: null, hidden: true });
    await set('askSeconds', 0);
    await set('landingSound', 'thud.ogg');
"""
WATCH = """
    globalThis.seen = { effects: [], sounds: [], shakes: 0, least: 1, furthest: 0 };
    globalThis.Audio = class { constructor(src) { seen.sounds.push(src); } async play() {} };
    const { animate } = canvas.app.view;
    canvas.app.view.animate = (...args) => (seen.shakes++, animate.apply(canvas.app.view, args));
    const note = (records) => seen.effects.push(
        ...records.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.classList[1]))
            .filter((name) => ['hl-dust', 'hl-splash'].includes(name)));
    new MutationObserver(note).observe(canvas.hud.element, { childList: true });
    const { mesh } = token('A').object;
    setInterval(() => {
        seen.least = Math.min(seen.least, mesh.scale.x);
        seen.furthest = Math.max(seen.furthest, token('A').getCenterPoint().x - mesh.position.x);
    }, 10);
"""
PUSH = "await api().push({ tokens: [token(value)], from: { x: -1e6, y: 0 }, distance: 10 });"
AT_REST = "token('A').object.mesh.scale.x === 1 && token('A').object.mesh.position.x === token('A').getCenterPoint().x"
LONGER_THAN_A_FALL_MS = 1300


@pytest.fixture
def tabs(table):
    gm, player = table.open("gm"), table.open("player")
    gm.js(STAGE)
    for tab in (gm, player):
        tab.js(WATCH)
    return gm, player


def test_a_push_slides_drops_and_lands_once(tabs):
    gm, player = tabs
    player.front.wait_for_timeout(50)
    gm.js(PUSH, "A")
    player.until(f"seen.effects.length && {AT_REST}")
    seen = player.js("seen")
    assert (seen["effects"], seen["sounds"], seen["shakes"]) == (["hl-dust"], ["thud.ogg"], 1)
    assert seen["least"] < 0.9 and seen["furthest"] > 0

    for button in ("Reroll", "Undo", "Apply again"):
        gm.click_on_card(button)
        gm.idle()
    player.front.wait_for_timeout(LONGER_THAN_A_FALL_MS)
    assert player.js("seen.effects") == ["hl-dust"]


def test_only_the_gm_sees_a_hidden_token_splash(tabs):
    gm, player = tabs
    gm.front.wait_for_timeout(50)
    gm.js(PUSH, "Sneak")
    gm.until("seen.effects.includes('hl-splash')")
    assert player.js("[seen.effects, seen.sounds]") == [[], []]
    assert gm.js("seen.shakes") == 0


def test_nothing_moves_for_those_who_ask_for_that(tabs):
    gm, player = tabs
    player.page.emulate_media(reduced_motion="reduce")
    gm.js("canvas.photosensitiveMode = true;" + PUSH, "A")
    for tab in tabs:
        tab.until("seen.sounds.length")
        assert tab.js("[seen.effects, seen.shakes, seen.least]") == [[], 0, 1]

    gm.js("canvas.photosensitiveMode = false; await set('showFalls', false); seen.sounds = [];")
    gm.js("await api().fall({ token: token('A'), distance: 30 });")
    gm.front.wait_for_timeout(LONGER_THAN_A_FALL_MS)
    assert gm.js("[seen.effects, seen.sounds]") == [[], []]


def test_a_player_sees_the_drop_while_dragging_but_not_a_hidden_pit(tabs):
    _, player = tabs
    label = player.page.locator(".hl-drop-ahead text")
    player.hold((3.5, 2.5), (4.5, 2.5))
    expect(label).to_have_count(0)
    player.move_to((7.5, 2.5))
    expect(label).to_have_text("↓ 30 ft")
    player.move_to((5.5, 9.5))
    expect(label).to_have_text("↓ 30 ft into water")
    player.move_to((2.5, 14.5))
    expect(label).to_have_count(0)
    player.move_to((3.5, 2.5))
    player.page.mouse.up()
    expect(player.page.locator(".hl-drop-ahead")).to_have_count(0)


def test_the_drop_is_looked_for_along_a_drags_waypoints(tabs):
    _, player = tabs
    player.hold((3.5, 2.5), (4.5, 2.5))
    player.js("""const foundPath = [[3, 2, false], [7, 2, true], [3, 3, true]]
        .map(([x, y, explicit]) => ({ x: x * 100, y: y * 100, explicit }));
      token('A').object._plannedMovement = { [game.user.id]: { foundPath } };""")
    player.move_to((3.5, 3.5))
    expect(player.page.locator(".hl-drop-ahead text")).to_have_text("↓ 30 ft")


def test_next_round_stays_under_the_pointer(tabs):
    gm, _ = tabs
    gm.js("await ChatMessage.createDocuments(Array.from({ length: 20 }, () => ({ content: 'Hello' })));")
    gm.js("await api().jump({ tokens: [token('A')], distance: 2500 });")
    spot = gm.card.get_by_role("button", name="Next round").bounding_box()
    point = [spot["x"] + 10, spot["y"] + spot["height"] / 2]
    under = "document.elementFromPoint(...value).textContent"
    while gm.js(under, point) == "Next round":
        gm.page.mouse.click(*point)
        gm.idle()
    assert gm.js(under, point) == "No more rounds"
