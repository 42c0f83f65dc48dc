"""Draw ground, Fill from walls and Check scene."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def core():
    return 14


@pytest.fixture
def table(make_table, core):
    return make_table(core=core)


on_both_versions = pytest.mark.parametrize("core", [13, 14])


def draw(gm, kind, start, end, height):
    gm.tool("Draw ground")
    gm.drag(start, end)
    gm.dialog.get_by_label("Kind").select_option(kind)
    gm.dialog.get_by_role("textbox").first.fill(height)
    gm.submit("Save")


@on_both_versions
def test_drawing_ground_settles_tokens_unharmed_and_makes_real_ledges(gm, player):
    gm.js(
        "await makeScene(); for (const [name, x, y] of value) await addToken(name, x, y);",
        [["A", 3, 8], ["B", 6, 11], ["C", 14, 9], ["D", 20, 8]],
    )
    gm.js("await token('D').update({ elevation: 90 });")
    draw(gm, "Ledge", (2, 6), (10, 14), "9 m")
    draw(gm, "Pit", (5, 10), (8, 13), "10")
    draw(gm, "Pit", (12, 6), (22, 14), "-20")
    draw(gm, "Bridge", (11, 9), (23, 10), "0")
    gm.idle()
    assert gm.js("[game.messages.size, ...[...'ABCD'].map((name) => at(name)[2])]") == [0, 30, 20, -20, 90]
    gm.js("await token('C').update({ elevation: 0 });")
    player.js("await press('A', -1, 0, 2); await press('C', 0, 1, 1);")
    gm.idle()
    assert gm.js("formulas()") == ["3d6", "2d6"]


@on_both_versions
def test_a_selected_region_becomes_ground(gm):
    gm.js("await makeScene([{ name: 'Roof', shapes: [box(2, 8, 6, 6)] }]); canvas.regions.activate();")
    for height in ("15", "25"):
        gm.drag((4, 10), (4, 10))
        gm.tool("Draw ground")
        gm.dialog.get_by_label("How high").fill(height)
        gm.submit("Save")
    assert gm.js("scene().regions.contents[0].behaviors.map(({ system }) => system.height)") == [25]


@on_both_versions
def test_check_scene_draws_the_drops_for_the_gm_alone(gm, player):
    gm.tool("Check scene")
    expect(gm.dialog).to_contain_text("Nothing is amiss")
    labels = set(gm.page.locator(".hl-ledges text").all_text_contents())
    assert labels == {"10 ft", "20 ft", "30 ft", "0 to 30 ft", "0 to 20 ft"}
    expect(player.page.locator(".hl-ledges")).to_have_count(0)
    gm.dialog.get_by_label("Usual surface").select_option("Rocky ground")
    gm.submit("Save")
    expect(gm.page.locator(".hl-ledges")).to_have_count(0)
    player.js("await stepOff('Scout', [5, 2]);")
    expect(gm.card).to_contain_text("onto rocky ground")


@on_both_versions
def test_the_walled_cliff_is_filled_in_three_clicks_and_taken_back_in_one(gm):
    gm.js("await set('askSeconds', 0); await addToken('A', 12, 9);")
    gm.tool("Fill from walls")
    gm.drag((12.5, 7.5), (12.5, 7.5))
    expect(gm.dialog.get_by_label("Open the walls on its rim (3)")).to_be_checked()
    expect(gm.page.locator(".hl-preview .hl-outline")).to_be_visible()
    gm.page.keyboard.type("25")
    gm.submit("Save")
    gm.js("await api().push({ tokens: [token('A')], from: { x: 1350, y: 950 }, distance: 5 });")
    expect(gm.card).to_contain_text("falls 25 ft")
    gm.page.locator(".hl-card", has_text="Ledge at 25 ft").get_by_role("button", name="Undo").click()
    gm.until("!scene().regions.getName('Ledge at 25 ft') && !scene().walls.some(({ move }) => !move)")


def test_a_closing_line_snaps_to_the_ends_of_the_walls(gm):
    corners = [[1000, 800, 400, 800], [400, 800, 400, 1400], [400, 1400, 1000, 1400]]
    gm.js("await makeScene([], { walls: value.map((c) => ({ c, sight: 10 })) });", corners)
    gm.tool("Fill from walls")
    gm.drag((6, 11), (6, 11))
    expect(gm.page.locator("#notifications")).to_contain_text("The walls do not close")
    gm.drag((10.3, 8.3), (9.7, 13.6))
    gm.dialog.get_by_label("Elevation").fill("20")
    gm.submit("Save")
    assert gm.js("scene().regions.contents[0].bounds") == {"x": 400, "y": 800, "width": 600, "height": 600}
    assert gm.js("scene().walls.map(({ move }) => move)") == [0, 0, 0]


def test_a_closing_line_crosses_one_space_to_the_border(gm):
    corners = [[100, 800, 600, 800], [600, 800, 600, 1400], [600, 1400, 0, 1400]]
    gm.js("await makeScene([], { walls: value.map((c) => ({ c, sight: 10 })) });", corners)
    gm.tool("Fill from walls")
    gm.drag((0.1, 8), (0.9, 8))
    gm.drag((3, 11), (3, 11))
    gm.dialog.get_by_label("Elevation").fill("20")
    gm.submit("Save")
    assert gm.js("scene().regions.contents[0].bounds") == {"x": 0, "y": 800, "width": 600, "height": 600}


def test_draw_ground_ends_a_fill(gm):
    gm.tool("Fill from walls")
    draw(gm, "Pit", (6, 3), (7, 4), "10")
    assert gm.js("scene().regions.contents.at(-1).name") == "Pit at -10 ft"
