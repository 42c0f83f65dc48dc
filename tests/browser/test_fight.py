"""A D&D 5e fight at a cliff, played by mouse as the GM and a player, with no sheet opened."""

from playwright.sync_api import expect

STAGE = """
    await makeScene([ground(box(0, 0, 5, 20), 30, { climbDc: 15 })], { asks: true });
    const sheet = (type, system = {}, items = []) => ({
        type,
        items,
        system: { ...system, attributes: { hp: { value: 40, max: 40 } } },
    });
    const spell = (name) => ({ name, type: 'spell', system: { level: 1, method: 'spell', prepared: 1 } });
    const spells = { spell1: { value: 2, max: 2 } };
    const known = ['Thunderwave', 'Feather Fall'].map(spell);
    await addToken('Mage', 2, 3, 30, { actor: sheet('character', { spells }, known) });
    await addToken('Knight', 4, 7, 30, { actor: sheet('character', {}, [{ name: 'Unarmed Strike', type: 'weapon' }]) });
    for (const [name, x, y] of [['Goblin 1', 3, 2], ['Goblin 2', 4, 3], ['Goblin 3', 3, 4]])
        await addToken(name, x, y, 30, { owner: null, actor: sheet('npc') });
    await addToken('Imp', 7, 2, 0, { owner: null, actor: sheet('npc') });
    await token('Imp').actor.update({ 'system.attributes.movement.fly': 60 });
    await walk('Imp', [[7, 2, 40]], { action: 'fly' });
    await set('askSeconds', 20);
"""
SAVES = """
    const card = game.messages.contents.at(-1);
    for (const [name, total] of Object.entries(value)) await dnd5eRolls.save(card, token(name), total);
"""
SLOTS = "token('Mage').actor.system.spells.spell1.value"


def use(player, gm, script, saves):
    player.js(f"await dnd5eRolls.use({script});")
    gm.js(f"await roundTrip(); {SAVES}", saves)


def play_the_fight(gm, player, look=lambda name: None):
    gm.js(STAGE)

    use(player, gm, "token('Mage'), 'Thunderwave'", {"Goblin 1": 4, "Goblin 2": 6, "Goblin 3": 9})
    gm.card.get_by_label("Goblin 3").uncheck()
    expect(gm.card).to_contain_text("Goblin 2: 5 ft to the edge, then falls 30 ft")
    look("thunderwave")
    gm.click_on_card("Push")
    expect(player.card).to_contain_text("falls 30 ft")
    gm.idle()
    assert gm.js("['Goblin 2', 'Goblin 3'].map(at)") == [[5, 3, 0], [3, 4, 30]]
    look("pushed")

    gm.js("await walk('Goblin 3', [[4, 8]]);")
    use(player, gm, "token('Knight'), 'Unarmed Strike'", {"Goblin 3": 3})
    gm.click_on_card("Push")
    gm.until("at('Goblin 3')[1] === 9")

    # The knight slips on the way down, and the mage catches them.
    player.drag((4.5, 7.5), (5.5, 7.5))
    player.submit("Climb down")
    player.dialog.get_by_label("total that you rolled").fill("4")
    look("climb")
    player.submit("Confirm")
    expect(player.dialog).to_contain_text("Feather Fall")
    player.dialog.get_by_label("Knight").check()
    look("feather")
    player.submit("Confirm")
    expect(player.card).to_contain_text("cast by Mage: a level 1 slot spent")
    gm.idle()
    assert gm.js(f"[at('Knight'), {SLOTS}]") == [[5, 7, 0], 1]
    look("caught")

    # A Fly spell that ends takes the fly speed with it.
    gm.js("await token('Imp').actor.update({ 'system.attributes.movement.fly': 0 });")
    expect(gm.card).to_contain_text("Imp falls 40 ft")
    look("flier")


def test_a_fight_at_a_cliff(make_table):
    table = make_table(system="dnd5e@5", core=13)
    play_the_fight(table.open("gm"), table.open("player"))
