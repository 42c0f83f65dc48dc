from playwright.sync_api import expect

from tests.running import RunningBridge


def test_options_are_edited_in_the_settings_with_no_file(gm):
    gm.open_menu("Rules and options")
    gm.dialog.get_by_label("Falls", exact=True).select_option("Dice table")
    dice = gm.dialog.get_by_label("Dice", exact=True).nth(2)
    dice.fill("2x4")
    dice.press("Enter")
    expect(gm.dialog.get_by_role("alert")).to_contain_text('"2x4" is not dice')
    dice.fill("2D4 + 1")
    gm.submit("Save")
    gm.js("await walk('Scout', [[5, 2]]); await idle();")
    assert gm.js("[formulas(), cards()[0].rolls[0].formula, hp('Scout') + rolled()]") == [["2d4+1"], "2d4 + 1", 30]


def test_files_appear_in_the_list_and_a_bad_one_is_named(make_table, tmp_path):
    (tmp_path / "gritty.toml").write_text('base = "dnd5e"\n[options]\ndie = 12\n')
    (tmp_path / "broken.toml").write_text('base = "dnd5e"\n[options]\ndice = 12\n')
    with RunningBridge("--house-rules", tmp_path) as bridge:
        gm = make_table(bridge).open()
        expect(gm.page.locator(".notification")).to_contain_text("broken.toml was left out. options.dice")
        gm.page.get_by_label("Fall rules").select_option("gritty")
        gm.js("await idle(); await walk('Scout', [[5, 2]]); await idle();")
        assert gm.js("formulas()") == ["3d12"]


def test_a_house_rule_follows_the_game_system_in_what_it_does_not_set(make_table, tmp_path):
    (tmp_path / "mine.toml").write_text('base = "dnd5e"\n[options]\ndie = 12\n')
    (tmp_path / "modern.toml").write_text('base = "dnd5e"\n[options]\nedition = "2024"\n')
    with RunningBridge("--house-rules", tmp_path) as bridge:
        gm = make_table(bridge, system="dnd5e@5").open()
        gm.js("await game.settings.set('dnd5e', 'rulesVersion', 'legacy'); watchEvents();")
        gm.js(
            "for (const rules of ['mine', 'modern']) await api().fall({ token: token('Horse'), distance: 5, rules });"
        )
        # Each fall is sent twice: once to check it, and once to roll it.
        assert gm.js("events.map(({ options = {} }) => options)") == [{"edition": "2014"}] * 2 + [{}] * 2
