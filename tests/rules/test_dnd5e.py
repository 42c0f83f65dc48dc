from functools import partial

import pytest

from tests.rules.helpers import below, choices, damage, effects, formula, notes, resolve, roll, rolling, state, statuses

fall = partial(resolve, "dnd5e", "fall")
CREATURES = {"land_on_creatures": True}


@pytest.mark.parametrize(
    ("distance", "dice"),
    [(9, None), (10, "1d6"), (19, "1d6"), ("3 m", "1d6"), (199, "19d6"), (200, "20d6"), (500, "20d6")],
)
def test_a_die_for_each_ten_feet(distance, dice):
    outcome = fall(distance)
    assert formula(outcome) == dice
    assert damage(outcome) == (roll(outcome).total if dice else 0)


def test_prone_only_if_damage_gets_through():
    assert [(effect.status, effect.if_damaged) for effect in effects(fall(30), "status")] == [("prone", True)]
    assert not fall(9).effects


def test_slow_fall_is_offered_but_never_taken_unasked():
    outcome = fall(60, traits={"monk_level": 4})
    assert choices(outcome) == {"slow_fall": [False, True]}
    assert damage(outcome) == roll(outcome).total
    assert not fall(60, traits={"monk_level": 3}).choices


def test_a_fifth_level_monk_shrugs_off_25():
    outcome = rolling({"damage": 25}, "dnd5e", "fall", 70, traits={"monk_level": 5}, inputs={"slow_fall": True})
    assert not outcome.effects


@pytest.mark.parametrize(("check", "taken"), [(14, 11), (15, 5), ("skip", 11)])
def test_a_dive_halves_after_slow_fall(check, taken):
    inputs = {"slow_fall": True, "dive_check": check}
    outcome = rolling({"damage": 31}, "dnd5e", "fall", 90, surface="water", traits={"monk_level": 4}, inputs=inputs)
    assert damage(outcome) == taken


def test_the_dive_is_offered_over_water_in_2024():
    outcome = fall(30, surface="water", traits={"dive_bonus": 5})
    assert (choices(outcome), outcome.choices[0].check.formula) == (
        {"dive_check": ["skip", "roll", "advantage", "disadvantage"]},
        "1d20+5",
    )
    assert not roll(outcome, "dive")
    assert not fall(30, surface="water", options={"edition": "2014"}).choices
    assert fall(30, inputs={"dive_check": 20}).effects == fall(30).effects


def test_a_dive_given_at_the_start_of_a_long_fall_is_not_offered_again():
    first = fall(600, surface="water", inputs={"dive_check": 15}, options={"long_falls": True}, round_seconds=6)
    last = fall(state=state(first), round_seconds=6)
    assert (damage(last), last.choices) == (roll(last).total // 2, [])


def test_feather_fall():
    assert choices(fall(30, traits={"feather_fall": "spell"})) == {"feather_fall": [False, True]}
    assert not fall(300, inputs={"feather_fall": True}).effects
    assert not fall(300, traits={"feather_fall": "ring"}).effects
    assert "600 ft" in notes(fall(601, inputs={"feather_fall": True}))


def test_feather_fall_descends_60_ft_a_round():
    first = fall(100, inputs={"feather_fall": True}, round_seconds=6)
    last = fall(state=state(first), round_seconds=6)
    assert [effect.down for effect in effects(first, "move") + last.effects] == [60, 40]


def test_500_ft_a_round_is_an_option():
    assert formula(fall(501, round_seconds=6)) == "20d6"
    assert formula(fall(500, round_seconds=6, options={"long_falls": True})) == "20d6"
    outcome = fall(1001, round_seconds=6, options={"long_falls": True})
    second = fall(state=state(outcome), round_seconds=6)
    assert effects(second, "ongoing")[0].height == 1
    assert formula(fall(state=state(second), round_seconds=6)) == "20d6"


@pytest.mark.parametrize(
    ("size", "save", "faller", "victim", "prone"),
    [
        ("medium", 15, 11, 0, False),
        ("medium", 14, 5, 5, True),
        ("large", 14, 5, 5, True),
        ("huge", 14, 5, 5, False),
        ("tiny", 1, 11, 0, False),
    ],
)
def test_landing_on_a_creature(size, save, faller, victim, prone):
    fields = {"other": below(size=size), "options": CREATURES, "inputs": {"other_save": save}}
    outcome = rolling({"damage": 11}, "dnd5e", "fall", 30, **fields)
    assert (damage(outcome), damage(outcome, "b"), "prone" in statuses(outcome, "b")) == (faller, victim, prone)


def test_the_one_below_is_unhurt_without_the_option_and_must_save_with_it():
    assert not effects(fall(30, other=below(), inputs={"other_save": 1}), "damage", "b")
    assert formula(fall(30, other=below(traits={"dex_save": 2}), options=CREATURES), "Dexterity") == "1d20+2"
