from dataclasses import replace
from fractions import Fraction

import pytest
from pydantic import ValidationError

from hardlanding_rules import Dice, Length, Rulebook, RulesError, Speed
from tests.rules.helpers import below, event, resolve, roll, state


@pytest.mark.parametrize(
    ("value", "unit", "feet"),
    [
        (4.1 - 1.1, "m", 10),
        (4.5, "m", 15),
        (2, "Yards", 6),
        (30, " FT. ", 30),
        (30, "'", 30),
        (3, "Metres", 10),
        (3, "М", 10),  # noqa: RUF001
        (1, "mi", 5280),
        (0.3, "km", 1000),
        (200_000, "ft", 200_000),
    ],
)
def test_lengths_are_exact(value, unit, feet):
    assert Length(value=value, unit=unit).feet == feet


def test_miles_per_hour():
    assert Speed(value=1, unit="MPH").kmh == Fraction("1.609344")


@pytest.mark.parametrize("unit", ["", " ", "sq", '"', "hex"])
def test_an_unknown_unit_names_the_known_ones(unit):
    with pytest.raises(RulesError, match="ft, yd, m") as caught:
        resolve("dnd5e", distance=None, scene_unit=unit)
    assert caught.value.code == "unknown-unit"


@pytest.mark.parametrize(
    ("text", "dice"), [("3d6", (3, 6, 0)), (" D8 + 2", (1, 8, 2)), ("2d4-1", (2, 4, -1)), ("5", (0, 6, 5))]
)
def test_dice_are_read_as_typed(text, dice):
    assert Dice.parse(text) == dice


@pytest.mark.parametrize("text", ["", "d", "1001d6", "1d0", "1d1001", "3d6*2", "1 0d6"])
def test_bad_dice_are_refused(text):
    with pytest.raises(ValueError, match="dice"):
        Dice.parse(text)


def test_dice_follow_from_key_id_and_body():
    def faces(**changed):
        return roll(resolve("dnd5e", "fall", 200, **changed)).faces

    assert faces() == faces()
    assert len({tuple(f) for f in (faces(), faces(key="other"), faces(id="e2"), faces(body={"id": "z"}))}) == 4
    assert faces(key="ab", id="c") != faces(key="a", id="bc")


def test_dice_stay_the_same_from_release_to_release():
    assert roll(resolve("dnd5e", "fall", 60)).faces == [4, 6, 6, 3, 5, 5]


def test_an_amended_event_keeps_its_dice():
    assert (
        roll(resolve("harnmaster", "fall", 30)).faces
        == roll(resolve("harnmaster", "fall", 30, surface="rocky")).faces[:4]
    )


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"rules": "rolemaster"}, "unknown-rules", "harnmaster"),
        ({"kind": "jump"}, "unsupported", "only for: fall"),
        ({"distance": None}, "invalid", "needs a distance"),
        ({"distance": 200_001}, "invalid", "200,000 ft"),
        ({"depth": "1 zz"}, "unknown-unit", "zz"),
        ({"speed": 2001}, "invalid", "2,000 km/h"),
        ({"traits": {"armor": 1}}, "invalid", "traits.armor: Not a known name. Use one of: armour"),
        ({"traits": {"armour": "7"}}, "invalid", "traits.armour"),
        ({"inputs": {"landing": "good"}}, "invalid", "critical-success"),
        ({"options": {"strict": True}}, "invalid", "strict_armour"),
        ({"other": below(id="a")}, "invalid", "share an id"),
        ({"stick": [below()]}, "invalid", "Only a jump"),
    ],
)
def test_errors_name_cause_and_remedy(fields, code, words):
    with pytest.raises(RulesError, match=words) as caught:
        resolve(**{"rules": "harnmaster", "distance": 30} | fields)
    assert caught.value.code == code


@pytest.mark.parametrize("change", [{"rules": "dnd5e"}, {"kind": "burn"}, {"version": 2}, {"progress": {}}])
def test_foreign_state_is_invalid(change):
    going = state(resolve("harnmaster", "fall", 2000, round_seconds=6))
    with pytest.raises(RulesError, match="state") as caught:
        resolve("harnmaster", state=going | change)
    assert caught.value.code == "invalid"


@pytest.mark.parametrize("value", [-1, float("nan"), float("inf")])
def test_a_distance_is_a_finite_amount(value):
    with pytest.raises(ValidationError):
        event("dnd5e", "fall", value)


def test_a_bare_number_is_in_the_unit_that_each_game_counts_in():
    units = {rules.name: rules.own_unit({}) for rules in Rulebook()}
    assert {name: unit for name, unit in units.items() if unit != "ft"} == {
        **dict.fromkeys(
            ["chaos-fantasy", "cyberpunk-red", "dark-eye", "tormenta20", "dragonbane", "d100-locations"], "m"
        ),
        **dict.fromkeys(["wfrp", "gurps"], "yd"),
        **dict.fromkeys(["lancer", "draw-steel"], "sq"),
    }


def test_the_card_keeps_to_the_tables_unit():
    card = resolve("dnd5e", "fall", "15 m").card
    assert card.title == "Scout falls 15 m"
    assert "ft" not in " ".join(card.working)


@pytest.mark.parametrize("name", ["gurps", "dnd5e"])
def test_a_table_may_replace_a_built_in_rule_set_once(name):
    book = Rulebook()
    book.add(replace(book["pf2e"], name=name, title="Ours"))
    assert (book[name].title, book.added) == ("Ours", [name])
    with pytest.raises(RulesError, match="already a rule set"):
        book.add(replace(book["pf2e"], name=name))
