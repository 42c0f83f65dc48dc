"""Two GMs and a player play one fight by mouse, and the bridge is pulled out in the middle of it."""

import re

from playwright.sync_api import expect

CAST = ["Scout", "Knight", "Goblin", "Horse"]
SET_UP = """
    for (const name of value) await token(name).actor.update({ 'system.health': { value: 300, max: 300 } });
    await addTraits('Scout', { dnd5e: { monk_level: 4 } });
"""


def play_round(*gms):
    """The GMs take turns at clicking Next turn."""
    for turn in range(len(CAST)):
        gm = gms[turn % len(gms)]
        before = gm.js("await roundTrip(); return [combat().round, combat().turn].join();")
        gm.button("Next turn").click()
        gm.until(f"[combat().round, combat().turn].join() !== '{before}'")


def cards_with(tab, text):
    return tab.front.locator(".hl-card", has_text=text)


def damage_on_cards(tab, name):
    rows = tab.front.locator(".hl-target.hl-applied", has=tab.page.locator(".hl-name", has_text=name))
    return [int(total) for total in rows.locator(".hl-total").all_inner_texts()]


def test_a_whole_fight(make_table, own_bridge):
    table = make_table(own_bridge, lag=20)
    gm, second, player = table.open("gm"), table.open("gm2"), table.open("player")
    gm.js(SET_UP, CAST)
    gm.js("await fight(...value);", CAST)

    # With the bridge: a fall that its player softens, and a fire.
    player.drag((3.5, 2.5), (5.5, 2.5))
    player.submit("Drop")
    expect(player.dialog).to_contain_text("Use Slow Fall?")
    player.dialog.get_by_role("radio").last.check()
    player.submit("Confirm")
    expect(second.card).to_contain_text("Scout falls 30 ft")
    second.js("await api().burn({ token: token('Knight'), inputs: { blast: 5, pulse: 10 } });")
    play_round(gm, second)
    expect(cards_with(gm, "goes on burning Knight")).to_have_count(1)

    # Without it: two falls, two rounds of fire, and the fire is put out.
    own_bridge.stop()
    gm.link_is("down")
    player.drag((2.5, 4.5), (5.5, 4.5))
    player.submit("Drop")
    second.drag((3.5, 6.5), (5.5, 6.5))
    play_round(second, gm)
    play_round(gm, second)
    expect(cards_with(gm, "Next round: Knight")).to_contain_text("1 more round")
    cards_with(second, "Next round: Knight").get_by_role("button", name="Put out: Knight").click()
    play_round(gm, second)
    assert gm.js("[hp('Goblin'), at('Goblin')[2], at('Knight')[2]]") == [300, 30, 30]

    own_bridge.start()
    expect(cards_with(player, "The fire on Knight is stopped")).to_have_count(1)
    expect(cards_with(player, "falls 30 ft")).to_have_count(3)
    gm.idle()
    expect(cards_with(gm, "goes on burning Knight")).to_have_count(3)

    # Corrections, and a jump that outlasts the combat and the tab that was leading.
    cards_with(second, "Goblin falls").get_by_role("button", name="Undo", exact=True).click()
    expect(cards_with(gm, "Goblin falls")).to_contain_text("Undone")
    dice = cards_with(gm, "Knight falls").locator(".hl-die").all_text_contents()
    cards_with(gm, "Knight falls").get_by_role("button", name="Change…").click()
    gm.dialog.get_by_label("Height").fill("50")
    gm.submit("Apply the difference")
    expect(cards_with(second, "Knight falls 50 ft").locator(".hl-die")).to_have_count(5)
    assert cards_with(second, "Knight falls").locator(".hl-die").all_text_contents()[:3] == dice
    second.js("await api().jump({ token: token('Horse'), distance: 4000, inputs: { heading: 90 } });")
    play_round(gm, second)
    gm.page.reload()
    gm.until("globalThis.game?.ready")
    second.button("End").click()
    gm.button("Finish the descent").click()
    gm.until("!leftOnScene().length")
    gm.idle()

    for tab in (gm, second, player):
        tab.js("await roundTrip();")
        lost = {name: 300 - tab.js("hp(value)", name) for name in CAST}
        assert lost == {name: sum(damage_on_cards(tab, name)) for name in CAST}
        expect(cards_with(tab, re.compile("Waiting|Not finished"))).to_have_count(0)
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert lost["Scout"] == lost["Goblin"] == 0
    assert gm.js("['Scout', 'Knight', 'Goblin'].map(at)") == [[5, 2, 0], [5, 4, 0], [3, 6, 30]]
    assert gm.js("['Scout', 'Knight', 'Goblin'].map(statuses)") == [[], ["prone"], []]
    assert len(damage_on_cards(gm, "Knight")) == 5
    expect(cards_with(gm, re.compile("Horse (lands|crashes)"))).to_have_count(1)
    expect(gm.page.get_by_role("button", name=re.compile("Rescue|Put out|Finish"))).to_have_count(0)
