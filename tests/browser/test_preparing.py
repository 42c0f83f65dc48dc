"""Draw ledge, pit and bridge, and Check scene."""

import pytest
from playwright.sync_api import expect


@pytest.fixture(params=[13, 14])
def table(make_table, request):
    return make_table(core=request.param)


def draw(gm, tool, start, end, height):
    gm.tool(tool)
    gm.drag(start, end)
    gm.dialog.get_by_role("textbox").first.fill(height)
    gm.submit("Save")


def test_drawing_ground_settles_tokens_unharmed_and_makes_real_ledges(gm, player):
    gm.js(
        "await makeScene(); for (const [name, x, y] of value) await addToken(name, x, y);",
        [["A", 3, 8], ["B", 6, 11], ["C", 14, 9], ["D", 20, 8]],
    )
    gm.js("await token('D').update({ elevation: 90 });")
    draw(gm, "Draw ledge", (2, 6), (10, 14), "9 m")
    draw(gm, "Draw pit", (5, 10), (8, 13), "10")
    draw(gm, "Draw pit", (12, 6), (22, 14), "-20")
    draw(gm, "Draw bridge", (11, 9), (23, 10), "0")
    gm.idle()
    assert gm.js("[game.messages.size, ...[...'ABCD'].map((name) => at(name)[2])]") == [0, 30, 20, -20, 90]
    gm.js("await token('C').update({ elevation: 0 });")
    player.js("await press('A', -1, 0, 2); await press('C', 0, 1, 1);")
    gm.idle()
    assert gm.js("formulas()") == ["3d6", "2d6"]


def test_a_selected_region_becomes_ground(gm):
    gm.js("await makeScene([{ name: 'Roof', shapes: [box(2, 8, 6, 6)] }]); canvas.regions.activate();")
    for height in ("15", "25"):
        gm.drag((4, 10), (4, 10))
        gm.tool("Draw ledge")
        gm.dialog.get_by_label("How high").fill(height)
        gm.submit("Save")
    assert gm.js("scene().regions.contents[0].behaviors.map(({ system }) => system.height)") == [25]


def test_check_scene_draws_the_drops_for_the_gm_alone(gm, player):
    gm.tool("Check scene")
    expect(gm.dialog).to_contain_text("Nothing is amiss")
    drops = [f"{feet} ft" for feet in (30, 20, 30, 30, 30, 10, 30)]
    expect(gm.page.locator(".hl-ledges text")).to_have_text([*drops, "0 to 30 ft"])
    expect(player.page.locator(".hl-ledges")).to_have_count(0)
    gm.dialog.get_by_label("Usual surface").select_option("Rocky ground")
    gm.submit("Save")
    expect(gm.page.locator(".hl-ledges")).to_have_count(0)
    player.js("await stepOff('Scout', [5, 2]);")
    expect(gm.card).to_contain_text("onto rocky ground")
