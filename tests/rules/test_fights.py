"""Reactions, the helpless, climbs, Long Jumps and a book's own dice."""

import pytest

from hardlanding_rules import RulesError
from tests.rules.helpers import FALLING, amounts, below, damage, measure, resolve

SEED = "a-seed-for-tests"


def climb(rules, total, start=0, end=30, dc=15, traits=None, **fields):
    way = {"dc": dc, "start": measure(start, "ft"), "end": measure(end, "ft")}
    return resolve(rules, "fall", start, traits=traits or {}, climb=way, inputs={"climb_check": total}, **fields)


@pytest.mark.parametrize(
    ("rules", "speed", "total", "reached", "hurt"),
    [
        ("dnd5e", 30, 15, 35, False),
        ("dnd5e", 30, 11, 20, False),
        ("dnd5e", 30, 10, 20, True),
        ("d20", 20, 15, 25, False),
        ("d20", 20, 11, 20, False),
        ("d20", 20, 10, 20, True),
        ("pf2e", 25, 25, 30, False),
        ("pf2e", 40, 15, 30, False),
        ("pf2e", 15, 15, 25, False),
        ("pf2e", 25, 6, 20, False),
        ("pf2e", 25, 5, 20, True),
    ],
)
def test_one_check_in_combat(rules, speed, total, reached, hurt):
    outcome = climb(rules, total, start=20, end=60, traits={"speed": speed}, round_seconds=6)
    assert (outcome.climbed_to, bool(damage(outcome)), bool(outcome.stays)) == (reached, hurt, not hurt)


def test_a_climb_speed_or_a_game_with_no_rule_needs_no_check():
    way = {"dc": 99, "start": measure(0, "ft"), "end": measure(30, "ft")}
    for outcome in (climb("pf2e", 1, traits={"has_climb_speed": True}), resolve("ose", "fall", 0, climb=way)):
        assert (outcome.stays, outcome.climbed_to, outcome.rolls) == (True, None, [])


def test_the_fall_of_a_5e_climber_can_be_turned_off():
    assert climb("dnd5e", -20, start=20, options={"climb_falls_from": 0}).stays


def test_rolled_checks_go_on_to_the_top_or_to_a_fall_from_where_they_ended():
    outcomes = [climb("pf2e", "roll", traits={"climb_bonus": 3}, seed=f"{SEED} {number}") for number in range(60)]
    assert {outcome.climbed_to is None for outcome in outcomes} == {True, False}
    for outcome in outcomes:
        height = outcome.climbed_to or 0
        assert damage(outcome) == (height // 2 if height > 5 else 0)


@pytest.mark.parametrize(
    ("gap", "total", "clears"), [(10, 15, True), (10, 14, False), (15, 19, False), (15, 20, True), (25, 40, False)]
)
def test_a_long_jump_goes_as_far_as_its_total_and_the_speed_allow(gap, total, clears):
    fields = {"gap": measure(gap, "ft"), "long_jump": True, "inputs": {"long_jump_check": total}}
    assert bool(resolve("pf2e", "fall", 30, traits={"speed": 25}, **fields).stays) == clears


def test_the_first_seed_settles_the_save_and_not_the_damage():
    fields = {"save_dc": 30, "first_seed": SEED}
    outcomes = [resolve("dnd5e", "fall", 200, seed=f"{SEED} {number}", **fields) for number in range(8)]
    saves, falls = ({outcome.rolls[index].total for outcome in outcomes} for index in (0, 1))
    assert len(saves) == 1 < len(falls)
    assert [choice.first for choice in outcomes[0].choices] == [True]


@pytest.mark.parametrize("rules", FALLING)
def test_the_helpless_are_asked_nothing_and_never_stay_on_the_edge(rules):
    outcome = resolve(rules, "fall", 40, traits={"helpless": True}, save_dc=0)
    assert (outcome.choices, outcome.stays) == ([], None)


@pytest.mark.parametrize(("rules", "rolls"), [("dnd5e", False), ("pf2e", True), ("d20", True)])
def test_whether_the_helpless_save_against_a_falling_object(rules, rolls):
    outcome = resolve(rules, "drop", 30, other=below(traits={"helpless": True}), extra="10", save_dc=0)
    assert bool(outcome.rolls) == rolls


def test_one_who_cannot_react_is_offered_no_reaction_but_can_be_given_one():
    traits = {"monk_level": 5, "feather_fall": "spell", "cannot_react": True}
    assert resolve("dnd5e", "fall", 40, traits=traits, surface="water").choices == []
    assert resolve("dnd5e", "fall", 40, traits=traits, inputs={"slow_fall": True}).reactions == ["slow_fall"]


def test_only_a_reaction_that_counts_is_used():
    both = {"slow_fall": True, "feather_fall": True}
    assert resolve("dnd5e", "fall", 40, traits={"monk_level": 5}, inputs=both).reactions == ["feather_fall"]
    assert resolve("dnd5e", "fall", 40, traits={"feather_fall": "ring"}, inputs=both).reactions is None


@pytest.mark.parametrize(
    ("rules", "total", "taken"), [("dnd5e", 15, 10), ("dnd5e", 14, 21), ("pf2e", 5, 42), ("pf2e", 25, 0)]
)
def test_a_books_own_damage_and_save(rules, total, taken):
    outcome = resolve(rules, "drop", None, other=below(), extra="21", save_dc=15, inputs={"other_save": total})
    assert sum(effect.amount for effect in outcome.effects) == taken


def test_a_dc_without_damage_is_refused():
    with pytest.raises(RulesError, match="Give the damage too"):
        resolve("dnd5e", "drop", 30, other=below(), save_dc=15)


@pytest.mark.parametrize(("kg", "inputs", "hp"), [(20, {}, 15), (20_000, {}, 142), (20, {"object_hp": 60}, 60)])
def test_a_gurps_cart_has_hp_by_its_weight(kg, inputs, hp):
    cart = {"id": "cart", "name": "Cart", "mass_kg": kg}
    outcome = resolve("gurps", "ram", subject=cart, other=below(traits={"hp": 10}), speed=30, inputs=inputs)
    assert outcome.card.working[0].startswith(f"{hp} HP")


def test_cyberpunk_armour_stops_spikes_and_not_fire():
    assert amounts(
        resolve("cyberpunk-red", "hazard", None, traits={"body_armour": 7}, extra="10 piercing, 5 fire")
    ) == [3, 5]


def test_the_helpless_do_not_tumble_unless_it_is_given():
    traits = {"helpless": True, "tumble_bonus": 30, "shock": 4}
    fall = resolve("chaos-fantasy", "fall", 60, traits=traits, surface="rocky")
    ram = resolve("chaos-fantasy", "ram", speed=60, other=below(traits=traits))
    for outcome in (fall, ram):
        assert (outcome.choices, "Tumble" in outcome.card.summary) == ([], False)
    given = resolve("chaos-fantasy", "fall", 60, traits=traits, surface="rocky", inputs={"tumble": "roll"})
    assert "The Tumble succeeds." in given.card.summary


@pytest.mark.parametrize("helpless", [False, True])
def test_catfall_does_not_help_the_helpless(helpless):
    outcome = resolve("gurps", "fall", 15, traits={"helpless": helpless, "catfall": True, "hp": 10})
    assert (bool(outcome.rolls), outcome.card.warnings) == (helpless, None)


def test_a_climb_may_be_measured_in_spaces():
    way = {"dc": 15, "start": measure(1, "sq"), "end": measure(4, "sq")}
    assert resolve("draw-steel", "fall", 0, climb=way).effects == resolve("draw-steel", "fall", 0).effects
