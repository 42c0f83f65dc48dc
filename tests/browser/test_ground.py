"""Stairs, a cliff face and an edge, by a player's own keys and mouse."""

from playwright.sync_api import expect


def test_a_player_takes_the_ramp_by_keys_and_climbs_back_up_the_cliff(gm, player):
    gm.js("await walk('Scout', [[4, 7]]); await idle();")
    player.until("at('Scout')[1] === 7")
    player.front.locator(".token", has_text="Scout").click()
    for place in ([5, 7, 23], [6, 7, 8], [7, 7, 0]):
        player.page.keyboard.press("ArrowRight")
        player.until(f"at('Scout').join() === {place}.join()")

    player.drag((7.5, 7.5), (7.5, 3.5))
    player.until("at('Scout')[1] === 3")
    player.drag((7.5, 3.5), (2.5, 3.5))
    expect(player.dialog).to_contain_text("It is 30 ft up.")
    assert player.js("at('Scout')") == [5, 3, 0]
    player.submit("Climb up")
    gm.until("at('Scout').join() === '4,3,30'")
    assert gm.js("cards().length") == 0


def test_an_arrow_key_at_an_edge_asks_and_leaves_the_keys_to_the_map(gm, player):
    player.front.locator(".token", has_text="Scout").click()
    for _ in range(4):
        player.page.keyboard.press("ArrowRight")
        player.js("await roundTrip();")
    expect(player.dialog).to_contain_text("It is 30 ft down.")
    player.page.keyboard.press("ArrowLeft")
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    assert player.js("[at('Scout'), cards().length]") == [[3, 2, 30], 0]
