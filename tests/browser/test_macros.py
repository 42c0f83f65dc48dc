"""The manual's macros and recipes, and the practice table's map, tried as a newcomer would."""

from playwright.sync_api import expect

from tests.docs import blocks

FIRST, SECOND, PIT, TRAPDOOR, CRACK = blocks("js", ["docs/macros.md"])

# Monk's Active Tiles 14.01 runs code as an async function, with these among its variables.
RUN_CODE = """
    const AsyncFunction = (async () => {}).constructor;
    await new AsyncFunction('{ token, tile }', value.code)({ token: token(value.name), tile: { parent: scene() } });
"""
SEQUENCER = """
    globalThis.played = [];
    globalThis.Sequence = class {
      effect() {
        const [effect, section] = [{}, {}];
        for (const step of ['file', 'atLocation', 'scaleToObject'])
          section[step] = (given) => ((effect[step] = given), section);
        return Object.assign(section, { play: async () => played.push(effect) });
      }
    };
"""


def test_the_manuals_first_macro(gm):
    assert gm.js(f"select('Scout', 'Knight'); {{ {FIRST} return findings; }}") == []
    assert gm.js("cards().map(kindOf)") == ["fall", "ram", "ram", "ram", "burn", "burn", "parachute"]
    assert gm.js("['Scout', 'Knight'].every((name) => at(name)[2] < 5000 - 600)")
    expect(gm.page.locator("#chat-log")).to_contain_text("A cart rams Knight")


def test_the_manuals_second_macro(gm):
    assert gm.js(f"select('Scout', 'Knight'); {{ {SECOND} return [height, region.name]; }}") == [30, "Cliff"]
    for text in ("Scout is pushed 5 ft", "Scout is pulled 5 ft", "A boulder", "piercing", "The bridge gives way"):
        expect(gm.page.locator("#chat-log")).to_contain_text(text)


def test_the_recipes(gm):
    gm.js(SEQUENCER + CRACK)
    gm.js(RUN_CODE, {"code": PIT, "name": "Knight"})
    assert gm.js("cards()[0].rolls.map(({ formula }) => formula)") == ["2d6", "2d10"]
    gm.js("await walk('Scout', [[5, 2]]); await idle();")
    assert gm.js("played.map(({ atLocation }) => atLocation.name)") == ["Knight", "Scout"]
    closed = {"disabled": True, "system": {"saveDc": None}}
    gm.js("await scene().regions.getName('Trap').behaviors.contents[0].update(value);", closed)
    gm.js("await walk('Horse', [[8, 5]]); await idle();")
    gm.js(RUN_CODE, {"code": TRAPDOOR, "name": "Horse"})
    assert gm.js("at('Horse')") == [8, 5, -10]


def test_a_push_by_mouse_and_a_bridge_that_is_cut(gm):
    gm.js("await set('askSeconds', 0); await walk('Knight', [[2, 6]]); select('Knight');")
    gm.front.locator(".token", has_text="Goblin").hover()
    gm.page.keyboard.press("t")
    gm.tool("Push")
    gm.page.keyboard.type("10")
    expect(gm.dialog).to_contain_text("Goblin: 10 ft to the edge, then falls 30 ft")
    expect(gm.page.locator(".hl-push circle")).to_have_count(1)
    gm.page.keyboard.press("Enter")
    expect(gm.card).to_contain_text("Goblin is pushed 10 ft and falls 30 ft")
    expect(gm.page.locator(".hl-push")).to_have_count(0)

    gm.js("await walk('Scout', [[6, 9]]); await idle();")
    gm.tool("Select a region")
    gm.drag((8.5, 9.5), (8.5, 9.5))
    gm.tool("Collapse")
    expect(gm.card).to_contain_text("Scout falls 30 ft")
    gm.click_on_card("Undo all")
    expect(gm.card).to_contain_text("the ground is as it was")
    gm.idle()
    assert gm.js("[at('Scout'), hp('Scout'), offers()]") == [[6, 9, 30], 30, []]


def test_a_player_leaps_the_gap_and_sees_no_trap_until_it_opens(gm, player):
    gm.js("await set('askSeconds', 0); await walk('Knight', [[0, 9]]); await idle();")
    player.until("at('Knight')[1] === 9")
    player.js("await walk('Knight', [[0, 8]]); await walk('Knight', [[0, 9]]);")
    player.drag((0.5, 9.5), (3.5, 9.5))
    player.submit("Leap")
    gm.until("at('Knight')[0] === 3")
    gm.idle()
    assert gm.js("[at('Knight'), cards().length]") == [[3, 9, 30], 0]
    expect(player.page.locator("#map")).not_to_contain_text("Trap")
    gm.js("await walk('Horse', [[8, 5]]);")
    expect(player.page.locator("#map")).to_contain_text("Trap")
