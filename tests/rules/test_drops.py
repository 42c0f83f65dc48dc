"""Falling objects."""

import pytest

from hardlanding_rules.falls.drops import house_drop
from tests.rules.helpers import BOOK, FALLING, below, damage, event, formula, notes, odds_of, resolve, roll


def drop(rules, feet, *, size=None, pounds=None, kg=None, **fields):
    body = {"name": "Rock", "size": size, "mass_kg": kg if pounds is None else pounds * 0.45359237}
    return resolve(rules, "drop", feet, body=body, other=below(), **fields)


@pytest.mark.parametrize("rules", FALLING)
def test_only_the_one_below_is_touched(rules):
    outcome = drop(rules, 60, size="large")
    assert outcome.card.title == "Rock falls 60 ft onto Guard"
    touched = [effect.target for effect in outcome.effects] + [each.body for each in (*outcome.rolls, *outcome.choices)]
    assert set(touched) == {"b"}
    assert ("House rule" in notes(outcome)) == (BOOK[rules].kinds["drop"].resolve is house_drop)


@pytest.mark.parametrize(
    ("feet", "fields", "dice"),
    [
        (9, {}, None),
        (30, {}, "3d6"),
        (30, {"size": "huge"}, "3d10"),
        (30, {"kg": 5}, "3d4"),
        (900, {"kg": 250}, "20d8"),
    ],
)
def test_the_house_rule(feet, fields, dice):
    assert formula(drop("dnd5e", feet, **fields)) == dice


def test_a_save_halves_the_house_rule():
    failed, saved = (drop("dnd5e", 50, inputs={"other_save": total}, options={"drop_dc": 12}) for total in (11, 12))
    assert (damage(failed, "b"), damage(saved, "b")) == (roll(failed).total, roll(failed).total // 2)


@pytest.mark.parametrize(("save", "amount"), [(25, 0), (15, 5), (14, 10), (5, 20), ("skip", 10)])
def test_pathfinder_second_edition(save, amount):
    assert damage(drop("pf2e", 40, inputs={"other_save": save}), "b") == amount


@pytest.mark.parametrize(
    ("pounds", "feet", "dice"),
    [
        (30, 150, "3d6"),
        (30, 49, None),
        (31, 40, "1d6"),
        (0.4, 900, None),
        (199, 20, "1d6"),
        (400, 9, None),
        (400, 30, "4d6"),
        (9000, 10, "20d6"),
    ],
)
def test_by_weight_in_third_edition(pounds, feet, dice):
    outcome = drop("d20", feet, pounds=pounds)
    assert (formula(outcome), outcome.choices) == (dice, [])


def test_a_huge_boulder_and_a_huge_wagon():
    assert formula(drop("d20", 50, size="huge")) == "6d6"
    assert (
        formula(drop("d20", 50, size="huge", kg=900, inputs={"light": True}, options={"objects_by_size": True}))
        == "3d6"
    )


@pytest.mark.parametrize(("feet", "save", "times"), [(29, 14, 0.5), (30, 14, 1), (150, 15, 0.5), (151, 14, 2)])
def test_pathfinders_heights_and_save(feet, save, times):
    outcome = drop("d20", feet, size="large", inputs={"other_save": save})
    assert damage(outcome, "b") == int(roll(outcome).total * times)


@pytest.mark.parametrize(
    ("size", "feet", "dice"),
    [
        ("fine", 90, []),
        ("tiny", 30, ["1d3", "2d6"]),
        ("huge", 5, ["4d6"]),
        ("huge", 20, ["5d6"]),
        ("huge", 900, ["20d6"]),
    ],
)
def test_by_size_in_d20_modern(size, feet, dice):
    outcome = drop("d20-modern", feet, size=size, inputs={"other_save": "skip"})
    assert [each.formula for each in outcome.rolls] == dice
    assert damage(outcome, "b") == sum(each.total for each in outcome.rolls)


@pytest.mark.parametrize(
    ("size", "save", "is_pinned"), [("gargantuan", 20, True), ("gargantuan", 21, False), ("huge", 1, False)]
)
def test_being_pinned_in_d20_modern(size, save, is_pinned):
    assert ("pinned" in drop("d20-modern", 20, size=size, inputs={"other_save": save}).card.lead) == is_pinned


def test_chaos_fantasy_counts_it_as_a_body():
    assert [damage(drop("chaos-fantasy", height, kg=120), "b") for height in ("3 m", "10 m")] == [0, 9]


def test_the_odds_leave_the_object_out():
    odds = odds_of(event("dnd5e", "drop", 30, other=below()))
    assert [(target.name, target.formula) for target in odds.targets] == [("Guard", "3d6")]
