"""Draw Steel falls and forced movement."""

import pytest

from hardlanding_rules.events import LeapQuery
from hardlanding_rules.playout import play_out
from tests.rules.helpers import BOOK, amounts, below, damage, effects, event, measure, notes, resolve, state, statuses

PRONE = {"prone": True}


def fall(squares, **fields):
    return resolve("draw-steel", "fall", f"{squares} sq", **fields)


def push(asked, moved, obstacle, squares=0, **fields):
    moves = {"distance": measure(asked, "sq"), "moved": measure(moved, "sq"), "obstacle": obstacle}
    return fall(squares, push=moves, **fields)


@pytest.mark.parametrize(
    ("squares", "agility", "amount"),
    [
        (1, 0, 0),
        (1.9, 0, 0),
        (2, 0, 4),
        (5, 2, 6),
        (3, 2, 0),
        (4, 2, 4),
        (5, -1, 10),
        (24, 0, 48),
        (26, 0, 50),
        (27, 2, 50),
    ],
)
def test_a_fall_deals_two_a_square_less_agility(squares, agility, amount):
    outcome = fall(squares, traits={"agility": agility})
    assert (damage(outcome), statuses(outcome), outcome.rolls) == (amount, PRONE if amount else {}, [])


def test_agility_does_not_help_one_who_is_forced_down():
    assert damage(fall(5, traits={"agility": 2}, inputs={"forced_down": True})) == 10


@pytest.mark.parametrize(("depth", "amount"), [(None, 12), ("1 sq", 12), ("0.5 sq", 20)])
def test_liquid_a_square_deep_takes_off_four(depth, amount):
    assert damage(fall(10, surface="water", depth=depth)) == amount


def test_a_scene_in_feet_is_counted_in_squares():
    assert damage(resolve("draw-steel", "fall", 25)) == 10
    assert fall(5).card.title == "Scout falls 5 sq"


@pytest.mark.parametrize(
    ("faller", "might", "is_prone"),
    [({}, 0, True), ({}, 1, False), ({"body": {"size": "large"}}, 1, True), ({"traits": {"size": 3}}, 3, False)],
)
def test_the_one_below_takes_the_same_and_is_floored_by_size(faller, might, is_prone):
    outcome = fall(4, other=below(traits={"might": might}), surface="water", **faller)
    assert (damage(outcome), damage(outcome, "b"), statuses(outcome)) == (8, 8, PRONE)
    assert statuses(outcome, "b") == (PRONE if is_prone else {})


def test_a_fallers_own_half_does_not_help_the_one_below():
    outcome = fall(4, other=below(), traits={"takes_half": True})
    assert (damage(outcome), damage(outcome, "b")) == (4, 8)


def test_a_long_fall_covers_a_hundred_squares_a_round():
    steps = list(play_out(BOOK, event("draw-steel", "fall", "250 sq", round_seconds=6), "key"))
    assert [effects(step.outcome, "move")[0].down for step in steps] == [100, 100, 50]
    assert [damage(step.outcome) for step in steps] == [0, 0, 50]


def test_a_height_in_squares_beside_state_keeps_the_card_in_squares():
    going = state(fall(250, round_seconds=6))
    assert fall(120, state=going, round_seconds=6).card.lead == "200 sq fallen, 20 sq to go."


@pytest.mark.parametrize(
    ("obstacle", "stability", "amount"),
    [("wall", 0, 5), ("cliff", 0, 5), ("creature", 0, 3), (None, 0, 0), ("wall", 2, 3), ("wall", 3, 0), ("wall", 9, 0)],
)
def test_a_collision_deals_the_squares_left(obstacle, stability, amount):
    outcome = push(5, 2, obstacle, traits={"stability": stability})
    assert (damage(outcome), statuses(outcome)) == (amount, {})


def test_stability_can_be_waived_and_says_where_the_push_would_end():
    assert damage(push(5, 2, "wall", traits={"stability": 2}, inputs={"uses_stability": False})) == 5
    assert notes(push(5, 2, "wall", traits={"stability": 4})) == "Stability ends the push 1 sq sooner."


def test_the_creature_that_is_hit_takes_the_same():
    assert "also takes 3" in notes(push(5, 2, "creature"))
    assert damage(push(5, 2, "creature", other=below()), "b") == 3


def test_whoever_is_landed_on_after_a_collision_takes_only_the_fall():
    outcome = push(5, 2, "creature", 4, other=below())
    assert (amounts(outcome), amounts(outcome, "b")) == ([3, 8], [8])


@pytest.mark.parametrize(("traits", "squares"), [({}, None), ({"might": -1}, 1), ({"might": 2, "agility": 3}, 3)])
def test_a_jump_is_the_better_of_might_and_agility(traits, squares):
    query = {"id": "q", "rules": "draw-steel", "scene_unit": "sq", "subject": {"id": "a", "traits": traits}}
    leap = BOOK["draw-steel"].reach(LeapQuery.model_validate(query))
    assert (leap.standing, leap.running) == (squares, squares)
