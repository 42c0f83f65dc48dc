import pytest

from tests.rules.helpers import choices, damage, formula, resolve, roll, rolling, statuses

RULES = "call-of-cthulhu"


@pytest.mark.parametrize(
    ("height", "surface", "dice"),
    [
        (9, "hard", None),
        (10, "soft", "1d3"),
        (10, "medium", "1d6"),
        (10, "hard", "1d10"),
        (29, "rocky", "2d10"),
        ("9 m", "water", "3d3"),
    ],
)
def test_the_ground_picks_the_dice(height, surface, dice):
    outcome = resolve(RULES, distance=height, surface=surface)
    assert formula(outcome) == dice
    assert not statuses(outcome)


@pytest.mark.parametrize(("die", "taken"), [(40, 5), (41, 11)])
def test_a_jump_roll_at_or_under_the_skill_halves_the_damage(die, taken):
    assert damage(rolling({"damage": 11}, RULES, distance=30, traits={"jump": 40}, inputs={"check": die})) == taken


def test_jump_is_rolled_only_with_a_known_skill():
    known = resolve(RULES, distance=30, traits={"jump": 40})
    assert formula(known, "jump skill") == "1d100"
    assert choices(known) == {"check": ["roll", "skip"]}
    assert roll(resolve(RULES, distance=30), "jump skill") is None


def test_the_longest_falls_stop_at_a_thousand_dice():
    assert formula(resolve(RULES, distance="5000 m")) == "1000d6"


def test_a_jump_roll_with_no_skill_warns_the_gm():
    asked = {"inputs": {"check": 3}}
    assert "cannot pass" in resolve("call-of-cthulhu", **asked, distance=30).card.warnings[0]
    assert resolve("call-of-cthulhu", **asked, distance=30, traits={"jump": 20}).card.warnings is None
