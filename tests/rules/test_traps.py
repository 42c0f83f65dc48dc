"""Damage from the ground, the save at the edge, checks, and the traits that every fall has."""

import json
import re

import pytest

from hardlanding_rules import Kind, Model, RulesError, RuleSet, common
from hardlanding_rules.describe import Cast, describe
from hardlanding_rules.falls.extra import parse_extra
from hardlanding_rules.playout import play_out
from hardlanding_rules.replies import Replier
from tests.rules.helpers import (
    BOOK,
    FALLING,
    amounts,
    choices,
    damage,
    effects,
    event,
    formula,
    measure,
    notes,
    resolve,
    roll,
    rolling,
    state,
    statuses,
)


def typed(outcome):
    return [(effect.amount, effect.damage_type) for effect in effects(outcome, "damage")]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("2d10 piercing", "2d10 piercing"),
        ("  7   FIRE ", "7 fire"),
        ("1d6+2 acid, 2d6 poison", "1d6+2 acid|2d6 poison"),
        ("2D6 + 1 Bludgeoning damage and d4 lightning.", "2d6+1 blunt|1d4 electricity"),
        ("2d6 + 1d4 fire + 3 thunder", "2d6 fire|1d4 fire|3 sonic"),
        ("2d6+10d4", "2d6 blunt|10d4 blunt"),
        ("2d6[cold];3force 4 void", "2d6 cold|3 force|4 necrotic"),
        ("3d6 damage", "3d6 blunt"),
        ("2d6, 5 fire,", "2d6 blunt|5 fire"),
        (" ", ""),
    ],
)
def test_extra_damage_as_people_type_it(text, parts):
    assert "|".join(f"{dice} {kind}" for dice, kind in parse_extra(text, BOOK["pf2e"].damage_names)) == parts


@pytest.mark.parametrize(
    "text", ["lava", "2d6 lava", "2d", "-3", "1,000 fire", "1.5", "2 3", "2000d6", "1d0", "1 fire " * 9]
)
@pytest.mark.parametrize("message_type", ["event", "odds"])
def test_bad_extra_damage_is_refused_even_if_nobody_lands_yet(text, message_type):
    message = event("pf2e", "fall", 900, extra=text, round_seconds=6, type=message_type).model_dump_json()
    reply = json.loads(Replier(BOOK, "key").whole_reply(message))
    assert (reply["code"], [problem["field"] for problem in reply["problems"]]) == ("invalid", ["extra"])


@pytest.mark.parametrize("rules", FALLING)
def test_extra_damage_is_added_to_any_fall(rules):
    plain, outcome = resolve(rules, "fall", 30), resolve(rules, "fall", 30, extra="7 fire, 2d6 poison")
    assert typed(outcome) == [*typed(plain), (7, "fire"), (roll(outcome, "extra 2").total, "poison")]
    assert (
        typed(resolve(rules, "fall", 0, extra="7 fire"))
        == typed(resolve(rules, "hazard", extra="7 fire"))
        == [(7, "fire")]
    )


def test_a_push_into_lava_with_no_fall():
    push = {"distance": measure(5, "ft"), "moved": measure(5, "ft")}
    assert typed(resolve("dnd5e", "fall", 0, push=push, extra="7 fire")) == [(7, "fire")]


def test_each_game_takes_extra_damage_in_its_own_way():
    (hit,) = resolve("harnmaster", "hazard", extra="9 piercing").effects
    assert (bool(hit.location), hit.band) == (True, 9)
    outcome = resolve("chaos-fantasy", "hazard", extra="11 cold", traits={"natural_pfb": 3, "shock": 4})
    assert (amounts(outcome), [wound.amount for wound in effects(outcome, "wound")]) == ([8], [2])


def test_extra_damage_waits_in_the_state_for_the_landing():
    first = resolve("pf2e", "fall", 600, extra="7 fire", round_seconds=6)
    assert typed(first) == []
    assert typed(resolve("pf2e", state=state(first), round_seconds=6)) == [(300, "blunt"), (7, "fire")]
    assert typed(resolve("pf2e", state=state(first), round_seconds=6, extra="")) == [(300, "blunt")]


def test_grabbing_an_edge_avoids_the_ground():
    assert typed(resolve("pf2e", "fall", 30, extra="7 fire", inputs={"grab_edge": 20})) == []


@pytest.mark.parametrize(
    ("rules", "inputs"),
    [("dnd5e", {"feather_fall": True}), ("pf2e", {"gentle_landing": True}), ("pf2e", {"arrest_fall": 20})],
)
def test_a_gentle_landing_is_spared_spikes_and_not_fire(rules, inputs):
    fields = {"extra": "9 piercing, 7 fire", "inputs": inputs, "round_seconds": 6}
    steps = play_out(BOOK, event(rules, "fall", 100, **fields), "key")
    assert [hit for step in steps for hit in typed(step.outcome)] == [(7, "fire")]


@pytest.mark.parametrize(
    ("kind", "fields", "field"),
    [
        ("hazard", {}, "extra"),
        ("ram", {"extra": "7"}, "extra"),
        ("ram", {"save_dc": 0}, "save_dc"),
        ("drop", {}, "other"),
        ("fall", {"gap": measure(2, "sq")}, "gap"),
    ],
)
def test_a_field_that_is_missing_or_out_of_place(kind, fields, field):
    with pytest.raises(RulesError, match=f"^{field}: "):
        resolve("chaos-fantasy", kind, 30, speed=30, **fields)


@pytest.mark.parametrize("rules", FALLING)
def test_the_save_at_the_edge(rules):
    saved, failed = (resolve(rules, "fall", 30, save_dc=15, extra="7", inputs={"edge_save": n}) for n in (15, 14))
    assert (saved.stays, saved.effects, saved.choices, saved.card.title) == (True, [], [], "Scout stays on the edge")
    assert (failed.stays, failed.effects) == (None, resolve(rules, "fall", 30, extra="7").effects)
    assert re.search(r"Scout's own roll \(\w+\): 14", failed.card.lead)
    assert ("House rule" in notes(saved)) == (BOOK[rules].save is None)


@pytest.mark.parametrize("rules", FALLING)
def test_the_save_is_a_choice_and_uses_the_trait_with_its_role(rules):
    (trait,) = [field.name for field in describe(BOOK[rules]).traits if field.role == "save"]
    outcome = resolve(rules, "fall", 30, save_dc=15, traits={trait: 4})
    choice = outcome.choices[0]
    assert (choice.input, choice.options[0].value, choice.takes_total) == ("edge_save", "roll", True)
    assert formula(outcome, "edge save") == "1d20+4"
    assert ("advantage" in choices(outcome)["edge_save"]) == BOOK[rules].advantage
    assert not resolve(rules, "fall", 30, save_dc=0, inputs={"edge_save": "skip"}).stays


def test_a_natural_20_lifts_a_pathfinder_save():
    assert rolling({"edge save": 20}, "pf2e", "fall", 30, save_dc=25).stays
    assert not rolling({"edge save": 20}, "dnd5e", "fall", 30, save_dc=25).stays


@pytest.mark.parametrize(("answer", "pick"), [("advantage", max), ("disadvantage", min)])
def test_a_second_die_keeps_the_first(answer, pick):
    for key in map(str, range(30)):
        outcome = resolve("dnd5e", "fall", 30, save_dc=11, inputs={"edge_save": answer}, key=key)
        first, second = roll(outcome, "edge save"), roll(outcome, "edge save 2")
        assert first == roll(resolve("dnd5e", "fall", 30, save_dc=11, key=key), "edge save")
        assert bool(outcome.stays) == (pick(first.total, second.total) >= 11)


@pytest.mark.parametrize("rules", FALLING)
@pytest.mark.parametrize("shorter", [20, "6 m"])
def test_a_fall_that_counts_shorter(rules, shorter):
    outcome = resolve(rules, "fall", 50, traits={"counts_shorter": shorter})
    assert outcome.effects == resolve(rules, "fall", 30).effects
    assert (outcome.card.title, outcome.card.lead[:33]) == ("Scout falls 50 ft", "The fall counts as 20 ft shorter.")
    assert damage(resolve(rules, "fall", 15, traits={"counts_shorter": shorter})) == 0


def test_counting_shorter_does_not_shorten_the_way_down():
    steps = list(play_out(BOOK, event("pf2e", "fall", 510, traits={"counts_shorter": 20}, round_seconds=6), "key"))
    assert ([effects(step.outcome, "move")[0].down for step in steps], damage(steps[-1].outcome)) == ([500, 10], 245)


@pytest.mark.parametrize("rules", FALLING)
def test_taking_half_of_the_fall_and_all_of_the_extra(rules):
    outcome, plain = resolve(rules, "fall", 90, traits={"takes_half": True}, extra="7"), resolve(rules, "fall", 90)
    assert (amounts(outcome), statuses(outcome)) == ([*(amount // 2 for amount in amounts(plain)), 7], statuses(plain))
    assert outcome.card.lead.count("Scout takes half from falls.") == 1


def test_red_follows_the_halved_damage():
    outcome = resolve("chaos-fantasy", "fall", "23 m", traits={"takes_half": True, "shock": 5})
    assert (amounts(outcome), [wound.amount for wound in effects(outcome, "wound")]) == ([10], [2])


def test_a_plug_in_gets_the_shared_traits_but_keeps_its_own():
    class Traits(Model):
        takes_half: int = common(0, "Its own meaning")

    rules = RuleSet(
        "mine", "Mine", {"fall": Kind(lambda case: case.damage(case.subject, int(case.feet)))}, traits=Traits
    )
    given = event("mine", "fall", 30, traits={"takes_half": 3, "counts_shorter": 10}, surface="spikes")
    outcome = rules.resolve(given, "key")
    assert (amounts(outcome), notes(outcome), list(rules.kinds)) == ([20], "", ["fall", "drop", "hazard"])


@pytest.mark.parametrize(
    ("rules", "fields", "is_noted"),
    [
        ("dnd5e", {"surface": "spikes"}, True),
        ("dice-table", {"surface": "water"}, True),
        ("dnd5e", {"surface": "spikes", "extra": "2d10"}, False),
        ("dnd5e", {"surface": "water"}, False),
        ("dnd5e", {"surface": "hard"}, False),
        ("harnmaster", {"surface": "spikes"}, False),
    ],
)
def test_a_surface_that_is_ignored(rules, fields, is_noted):
    assert ("Change… can add damage" in notes(resolve(rules, "fall", 30, **fields))) == is_noted


def test_spells_that_someone_else_can_cast():
    fields = [field for rules in map(describe, BOOK) for kind in rules.kinds for field in kind.inputs]
    assert {field.name: field.cast for field in fields if field.cast} == {
        "feather_fall": Cast("feather_fall", "spell", 60, 5),
        "gentle_landing": Cast("knows_gentle_landing", True, 60, 1),
    }


def test_every_preset_for_spikes_and_lava_is_damage_that_its_own_rules_deal():
    presets = {
        (rules.name, of): text for rules in map(describe, BOOK) for of, text in (rules.ground_damage or {}).items()
    }
    assert presets == {
        ("dnd5e", "spikes"): "2d10 piercing",
        ("dnd5e", "lava"): "10d10 fire",
        ("d20", "lava"): "2d6 fire",
    }
    for (rules, _), text in presets.items():
        assert [roll.formula for roll in resolve(rules, "fall", 1, extra=text).rolls] == [text.split()[0]]
