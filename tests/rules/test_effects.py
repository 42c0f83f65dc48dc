"""Effects that any rule set can have."""

import pytest

from hardlanding_rules import Counter, Kind, RuleSet
from hardlanding_rules.sets.harnmaster.injuries import injury_band
from tests.rules.helpers import event, resolve, rolling

STRESS = Counter("stress", "Stress")


def outcome_of(fall, **settings):
    return RuleSet("mine", "Mine", {"fall": Kind(fall)}, **settings).resolve(event("mine"), "key")


@pytest.mark.parametrize(
    ("add", "fields", "words"),
    [
        (lambda case: case.count(case.subject, STRESS, 2), ("stress", "Stress", ""), "2 Stress"),
        (lambda case: case.count(case.subject, STRESS, 2, "Head"), ("stress", "Stress", "Head"), "2 Stress (Head)"),
    ],
    ids=["whole-body", "located"],
)
def test_a_counter_is_a_wound_effect_worded_with_its_label(add, fields, words):
    outcome = outcome_of(add)
    (wound,) = outcome.effects
    assert (wound.type, wound.target, wound.amount) == ("wound", "a", 2)
    assert (wound.counter, wound.label, wound.location) == fields
    assert outcome.card.summary == f"Scout: {words}."


@pytest.mark.parametrize("amount", [0, -1])
def test_a_counter_only_goes_up(amount):
    assert outcome_of(lambda case: case.count(case.subject, STRESS, amount)).effects == []


@pytest.mark.parametrize("fields", [("", "Stress"), ("stress", "")])
def test_a_counter_needs_an_id_and_a_label(fields):
    with pytest.raises(ValueError, match="needs an id and a label"):
        Counter(*fields)


@pytest.mark.parametrize(
    ("amount", "band"), [(1, 1), (4, 1), (5, 5), (8, 5), (9, 9), (12, 9), (13, 13), (16, 13), (17, 17), (222, 17)]
)
def test_located_damage_has_its_injury_band(amount, band):
    (damage,) = outcome_of(
        lambda case: case.damage(case.subject, amount, "fire", location="Skull"), band=injury_band
    ).effects
    assert damage.band == band


def test_damage_with_no_location_has_no_band():
    (damage,) = outcome_of(lambda case: case.damage(case.subject, 9), band=injury_band).effects
    assert damage.band is None


def test_a_game_with_no_injury_table_has_no_bands():
    (damage,) = outcome_of(lambda case: case.damage(case.subject, 9, location="Skull")).effects
    assert (damage.location, damage.band) == ("Skull", None)


@pytest.mark.parametrize("rules", ["harnmaster", "d100-locations"])
@pytest.mark.parametrize("takes_half", [False, True])
def test_the_band_is_that_of_the_damage_dealt(rules, takes_half):
    outcome = resolve(rules, "fall", 90, traits={"takes_half": takes_half}, extra="9 fire")
    hits = [effect for effect in outcome.effects if effect.type == "damage"]
    assert len(hits) > 1
    assert [hit.band for hit in hits] == [injury_band(hit.amount) for hit in hits]


def test_each_location_of_a_harnmaster_fall_has_the_band_of_its_own_share():
    outcome = rolling({"damage": 18, "locations": 3}, "harnmaster", "fall", 30)
    assert [(damage.amount, damage.band) for damage in outcome.effects] == [(18, 17), (9, 9), (4, 1)]
