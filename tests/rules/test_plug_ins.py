"""What the manual promises to those who write a rule set, where no built-in one uses it."""

from typing import Literal

import pytest

from hardlanding_rules import Dice, Kind, Model, Points, RuleSet, common
from hardlanding_rules.checks import make_check
from hardlanding_rules.describe import fields_of
from hardlanding_rules.per_distance import PerDistance, numbers
from hardlanding_rules.rolling import CheckDice
from tests.rules.helpers import damage, event

D4, D6 = Dice(1, 4), Dice(1, 6)


def checks(dice):
    """Many checks at +2, each as its total and its rolls."""
    totals = []

    def fall(case):
        totals.append(make_check(case, "skill", None, 2, 4, dice=dice).total)

    rules = RuleSet("mine", "Mine", {"fall": Kind(fall)})
    rolls = [rules.resolve(event("mine"), str(key)).rolls for key in range(200)]
    return list(zip(totals, rolls, strict=True))


def test_each_highest_face_of_a_check_adds_a_die():
    results = checks(CheckDice(D4, explodes="highest"))
    for total, rolls in results:
        *earlier, last = (roll.faces[0] for roll in rolls)
        assert (earlier, last < 4, total) == ([4] * len(earlier), True, sum(earlier) + last + 2)
    assert ["skill", "skill 2", "skill 3"] in [[roll.label for roll in rolls] for _, rolls in results]


@pytest.mark.parametrize(
    ("under", "formulas", "better"), [(False, ["1d4+2", "1d6+2"], max), (True, ["1d4", "1d6"], min)]
)
def test_the_better_of_a_check_and_its_wild_die_counts(under, formulas, better):
    for total, rolls in checks(CheckDice(D4, under=under, wild=D6)):
        assert ([roll.formula for roll in rolls], total) == (formulas, better(roll.total for roll in rolls))


def test_a_wild_die_explodes_by_itself():
    results = checks(CheckDice(D4, explodes="highest", wild=D6))
    for total, rolls in results:
        sums = [sum(roll.total for roll in rolls if roll.formula.startswith(die)) for die in ("1d4", "1d6")]
        assert (total, len({roll.label for roll in rolls})) == (max(sums), len(rolls))
    assert any(roll.formula == "1d6" for _, rolls in results for roll in rolls)


@pytest.mark.parametrize(("feet", "taken"), [(10, 1), (30, 3), (40, 3), (90, 4)])
def test_the_least_that_gets_through_armour_never_adds_damage(feet, taken):
    class Traits(Model):
        padding: Points = common(5, "Padding")

    fall = Kind(PerDistance(armour="padding", least_through_armour=3))
    rules = RuleSet("mine", "Mine", {"fall": fall}, options=numbers(dice=1), traits=Traits)
    outcome = rules.resolve(event("mine", "fall", feet), "key")
    assert (damage(outcome), "Protection" in outcome.card.lead) == (taken, feet > 30)


def test_a_games_own_hazard_replaces_the_house_rule():
    kinds = {"fall": Kind(lambda case: None), "hazard": Kind(lambda case: case.damage(case.subject, 3))}
    assert damage(RuleSet("mine", "Mine", kinds).resolve(event("mine", "hazard", extra="7 fire"), "key")) == 3


def test_a_choice_says_which_value_its_role_means():
    class Inputs(Model):
        how: Literal["slips", "jumps"] = common("slips", "How", role="deliberate", role_value="jumps")

    assert [(field.role, field.role_value) for field in fields_of(Inputs)] == [("deliberate", "jumps")]
