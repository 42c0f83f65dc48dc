"""The practice table's own controls, and windows on a small screen."""

from playwright.sync_api import expect


def is_within(inner, outer):
    return all(
        outer[start] - 1 <= inner[start] and inner[start] + inner[span] <= outer[start] + outer[span] + 1
        for start, span in (("x", "width"), ("y", "height"))
    )


def test_a_window_that_grows_stays_on_the_screen(gm):
    gm.page.set_viewport_size({"width": 1366, "height": 600})
    gm.js("select('Scout');")
    gm.tool("Fall")
    small = gm.dialog.bounding_box()
    gm.dialog.get_by_text("More").click()
    gm.page.keyboard.type("30")
    assert gm.dialog.bounding_box()["height"] > small["height"]
    expect(gm.dialog).to_be_in_viewport(ratio=0.99)


def test_a_region_is_deleted_and_the_offer_waits_for_the_gm(gm):
    gm.tool("Select a region")
    gm.drag((0.5, 0.5), (0.5, 0.5))
    gm.tool("Delete selected region")
    expect(gm.card).to_contain_text("Nothing under them now")
    gm.click_on_card("Set down unharmed")
    gm.until("['Scout', 'Knight', 'Goblin'].every((name) => at(name)[2] === 0)")
    assert gm.js("hp('Scout')") == 30


def test_pause_hide_and_a_turn_back(gm, player):
    gm.button("Pause").click()
    gm.drag((3.5, 2.5), (5.5, 2.5))
    expect(gm.card).to_contain_text("set down unharmed")
    gm.button("Paused: resume").click()
    gm.front.locator(".token", has_text="Goblin").click(button="right")
    gm.button("hide").click()
    expect(player.front.locator(".token", has_text="Goblin")).to_have_count(0)
    gm.js("await fight('Scout', 'Knight'); await combat().nextTurn();")
    gm.button("Back").click()
    expect(gm.page.locator("#combat")).to_contain_text("Round 1: Scout")


def test_the_hud_is_whole_in_any_column_and_follows_a_fall(gm):
    gm.js("await walk('Horse', [[10, 7]]);")
    gm.front.locator(".token", has_text="Horse").click(button="right")
    assert is_within(gm.page.locator("#token-hud").bounding_box(), gm.page.locator("#map").bounding_box())
    gm.page.locator(".token", has_text="Scout").click(button="right")
    gm.js("await walk('Scout', [[5, 2]]);")
    expect(gm.page.get_by_label("Elevation")).to_have_value("0")


def test_a_faller_and_whoever_it_lands_on_can_both_be_picked(gm):
    gm.js("await walk('Horse', [[5, 2]]); await walk('Scout', [[5, 2]]); await idle();")
    for name in ("Scout", "Horse"):
        gm.front.locator(".token", has_text=name).click()
        assert gm.js("canvas.tokens.controlled.map(({ document }) => document.name)") == [name]


def test_a_phone_shows_the_map(gm):
    gm.page.set_viewport_size({"width": 390, "height": 800})
    gm.until("document.getElementById('map').getBoundingClientRect().width.toFixed() === '370'")
    gm.drag((3.5, 2.5), (5.5, 2.5))
    expect(gm.card).to_contain_text("Scout falls 30 ft")
    assert gm.js("document.documentElement.scrollWidth") == 390


def test_a_window_is_moved_and_a_region_edited_by_mouse(gm):
    gm.tool("Check scene")
    before = gm.dialog.bounding_box()
    gm.dialog.locator(".window-header h1").hover()
    gm.page.mouse.down()
    gm.page.mouse.move(before["x"], before["y"] - 100)
    gm.page.mouse.up()
    assert gm.dialog.bounding_box()["y"] < before["y"] - 100

    gm.tool("Select a region")
    gm.drag((8.5, 1.5), (8.5, 1.5))
    gm.tool("Edit selected region")
    for label, text in {"Height": "-45", "Spaces across": "3"}.items():
        gm.dialog.get_by_label(label, exact=True).fill(text)
        gm.page.keyboard.press("Tab")
    expect(gm.page.locator(".hl-ledges")).to_contain_text("45 ft")
    gm.until("scene().regions.getName('Pit').bounds.width === 300")


def test_a_token_is_added_resized_and_deleted_by_mouse(gm):
    gm.tool("Add a token")
    orc = gm.page.locator(".token", has_text="Orc 1")
    orc.click(button="right")
    gm.page.get_by_label("Size in spaces").fill("2")
    gm.page.keyboard.press("Tab")
    gm.until("token('Orc 1')._source.width === 2")
    gm.button("delete").click()
    expect(orc).to_have_count(0)
