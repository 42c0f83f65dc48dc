import pytest

from tests.rules.helpers import amounts, choices, damage, formula, notes, resolve, rolling, statuses


@pytest.mark.parametrize(("height", "dice"), [("2 ft", None), ("1 yd", "1d10+3"), ("4 yd", "1d10+12")])
def test_a_d10_and_three_for_each_yard(height, dice):
    assert formula(resolve("wfrp", distance=height)) == dice


def test_a_table_that_plays_in_metres():
    assert formula(resolve("wfrp", distance="10 m", options={"unit": "m"})) == "1d10+30"


@pytest.mark.parametrize(("total", "wounds", "prone"), [(4, 1, False), (8, 4, False), (9, 5, True)])
def test_losing_more_wounds_than_the_bonus_knocks_prone(total, wounds, prone):
    outcome = rolling({"damage": total}, "wfrp", distance="1 yd", traits={"toughness_bonus": 4})
    assert (damage(outcome), "prone" in statuses(outcome)) == (wounds, prone)


def test_an_unknown_bonus_is_said_and_knocks_nobody_prone():
    outcome = rolling({"damage": 17}, "wfrp", distance="4 yd")
    assert (damage(outcome), statuses(outcome)) == (17, {})
    assert "Toughness Bonus of Scout is not known" in notes(outcome)


def drop(yards, skill, **inputs):
    return resolve("wfrp", distance=f"{yards} yd", traits={"athletics": skill}, inputs={"deliberate": True, **inputs})


@pytest.mark.parametrize(
    ("yards", "skill", "die", "dice"),
    [
        (6, 35, 56, "1d10+18"),
        (6, 35, 55, "1d10+15"),
        (6, 35, 49, "1d10+12"),
        (6, 35, 11, "1d10+3"),
        (6, 35, 9, None),
        (6, 90, 95, "1d10+9"),
        (6, 90, 96, "1d10+18"),
    ],
)
def test_a_deliberate_drop_is_a_yard_shorter_and_one_more_for_each_level(yards, skill, die, dice):
    assert formula(drop(yards, skill, check=die)) == dice


def test_only_a_deliberate_drop_has_the_test():
    assert choices(drop(6, 35)) == {"check": ["roll", "skip"]}
    assert formula(drop(6, 35, check="skip")) == "1d10+18"
    assert formula(drop(6, 35, check=1, deliberate=False)) == "1d10+18"
    assert "Give the faller's Athletics" in notes(drop(6, None))


def test_the_bonus_also_comes_off_the_grounds_damage():
    assert amounts(resolve("wfrp", "hazard", extra="7 fire, 2 piercing", traits={"toughness_bonus": 3})) == [4, 1]
