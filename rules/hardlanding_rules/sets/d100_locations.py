"""Falls and falling objects, based on Mythras Imperative."""

import math
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from ..case import Case, Party
from ..checks import is_attempted, make_check, offer_check
from ..descent import Descent
from ..dice import Dice
from ..falls.drops import struck
from ..model import Check, Model, common, rare
from ..outcomes import DamageType
from ..rolling import PERCENTILE, numbered
from ..ruleset import Kind, RuleSet
from ..text import say, term, words_for
from ..units import METRES_PER_FOOT
from .harnmaster.injuries import injury_band

_ACROBATICS = term("acrobatics", "Acrobatics")
_MODIFIER = term("damage modifier", "Damage Modifier")
_METRES_PER_DIE = 5
_LEAST_METRES = 2
_SIZ_PER_DIE = 6
_MOST_LOCATIONS = 4
_ALWAYS_PASSES, _BEST_TARGET = 5, 95
# By the face of a d20.
_LOCATIONS = (
    *[term("Right Leg", "Right Leg")] * 3,
    *[term("Left Leg", "Left Leg")] * 3,
    *[term("Abdomen", "Abdomen")] * 3,
    *[term("Chest", "Chest")] * 3,
    *[term("Right Arm", "Right Arm")] * 3,
    *[term("Left Arm", "Left Arm")] * 3,
    *[term("Head", "Head")] * 2,
)
# Each row is the highest STR + SIZ, the modifier's sign, and its dice.
_MODIFIERS = (
    (5, -1, "1d8"), (10, -1, "1d6"), (15, -1, "1d4"), (20, -1, "1d2"), (25, 1, ""), (30, 1, "1d2"), (35, 1, "1d4"),
    (40, 1, "1d6"), (45, 1, "1d8"), (50, 1, "1d10"), (60, 1, "1d12"), (70, 1, "2d6"), (80, 1, "1d8 1d6"),
    (90, 1, "2d8"), (100, 1, "1d10 1d8"), (110, 1, "2d10"), (120, 1, "2d10 1d2"),
)  # fmt: skip


class Options(Model):
    most_dice: Annotated[int, Field(ge=0, le=500)] = rare(100, "Most dice for the distance")


class Traits(Model):
    acrobatics: Annotated[int, Field(ge=0, le=500)] | None = common(
        None, "Acrobatics (%)", "With it, a fall is rolled for unasked."
    )
    str_plus_siz: Annotated[int, Field(ge=1, le=120)] | None = common(None, "STR + SIZ", "For the Damage Modifier.")


class FallInputs(Model):
    acrobatics_check: Check = rare(None, "Acrobatics roll", "A success halves the damage.")


class DropInputs(Model):
    object_siz: Annotated[int, Field(ge=1, le=600)] = common(6, "The object's SIZ")


_AnyCase = Case[Options, Traits, Any]


def _distance_dice(case: _AnyCase, feet: Fraction) -> int:
    metres = math.floor(feet * METRES_PER_FOOT)
    return 0 if metres < _LEAST_METRES else min(case.options.most_dice, math.ceil(metres / _METRES_PER_DIE))


def _locations(case: _AnyCase, who: Party[Traits], label: str, number: int) -> list[str]:
    """Picks `number` different hit locations, by rolling far more d20s than are needed and skipping repeats."""
    faces = case.dice.faces(who.id, f"{label} locations", 64, len(_LOCATIONS), changes_damage=False)
    return list(dict.fromkeys(_LOCATIONS[face - 1] for face in faces))[:number]


def fall(case: Case[Options, Traits, FallInputs]) -> None:
    faller, dice = case.subject, Dice(_distance_dice(case, Descent(case).land()))
    if not dice.number:
        case.working.append(say("d100-locations.say.tooShort", "Too short a fall to do damage."))
        return
    locations = _locations(case, faller, "damage", min(_MOST_LOCATIONS, dice.number))
    case.working.append(
        say("d100-locations.say.dice", "{dice} to each location. Armour does not count.", dice=str(dice))
    )
    tumbles, labels = _tumbles(case), numbered("damage")
    modifier = _damage_modifier(case)
    for location in locations:
        amount = max(0, case.roll(next(labels), dice) + modifier)
        case.damage(faller, math.ceil(amount / 2) if tumbles else amount, location=location)
    if tumbles:
        case.lead = say("d100-locations.say.halved", "Acrobatics halves the damage.")
        case.notes.append(say("d100-locations.say.upright", "They stay upright unless a wound is Serious or Major."))
    else:
        case.status(faller, "prone")
    if case.other:
        case.notes.append(
            say(
                "d100-locations.say.below",
                "For harm to {name}, drop an object of the faller's SIZ.",
                name=case.other.name,
            )
        )


def _tumbles(case: Case[Options, Traits, FallInputs]) -> bool:
    given, skill, name = case.inputs.acrobatics_check, case.subject.traits.acrobatics, case.subject.name
    if skill is None:
        if is_attempted(given, by_default=False):
            case.warn(say("d100-locations.say.noAcrobatics", "Give {name} Acrobatics in Traits to roll it.", name=name))
        return False
    target = min(_BEST_TARGET, max(_ALWAYS_PASSES, skill))
    prompt = say("d100-locations.say.askAcrobatics", "Roll Acrobatics to halve the damage?")
    offer_check(case, "acrobatics_check", prompt, None, target, by_default=True, dice=PERCENTILE)
    return (
        is_attempted(given, by_default=True)
        and make_check(case, _ACROBATICS, given, None, target, dice=PERCENTILE).passed
    )


def _damage_modifier(case: _AnyCase) -> int:
    total = case.subject.traits.str_plus_siz
    if total is None:
        return 0
    sign, formulas = next((sign, formulas) for most, sign, formulas in _MODIFIERS if total <= most)
    labels = numbered(_MODIFIER)
    # A negative modifier takes damage off, so a card must not show its dice among those that add up.
    amount = sign * sum(
        case.roll(next(labels), Dice.parse(formula), is_damage=sign > 0) for formula in formulas.split()
    )
    if amount:
        line = say(
            "d100-locations.say.modifier",
            "{name}: {amount} at each location.",
            name=words_for(_MODIFIER),
            amount=amount,
        )
        case.working.append(line)
    return amount


def drop(case: Case[Options, Traits, DropInputs]) -> None:
    other = struck(case)
    if not case.feet:
        return
    for_size, for_distance = math.ceil(case.inputs.object_siz / _SIZ_PER_DIE), _distance_dice(case, case.feet)
    case.working.append(
        say(
            "d100-locations.say.objectDice",
            "{size} for SIZ {siz}, and {distance} for the distance.",
            size=str(Dice(for_size)),
            siz=case.inputs.object_siz,
            distance=str(Dice(for_distance)),
        )
    )
    harm(case, other, case.roll("damage", Dice(for_size + for_distance), other), "blunt", "damage")


def harm(case: _AnyCase, who: Party[Traits], amount: int, damage_type: DamageType, label: str) -> None:
    case.damage(who, amount, damage_type, location=_locations(case, who, label, 1)[0])


RULES = RuleSet(
    name="d100-locations",
    title="d100 hit locations",
    unit="m",
    costs_hit_points=False,
    about="1d6 for each 5 m, to as many as four hit locations.",
    options=Options,
    traits=Traits,
    kinds={"fall": Kind(fall, FallInputs), "drop": Kind(drop, DropInputs)},
    surfaces=(),
    harm=harm,
    # A HârnMaster sheet needs the band to record a hit from these rules as an injury.
    band=injury_band,
)
