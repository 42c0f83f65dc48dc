"""What every GURPS collision shares: its dice, DR, and success rolls."""

import math
from fractions import Fraction
from typing import Any

from ...case import Case, Party
from ...checks import is_attempted, make_check, offer_check
from ...dice import MAX_DICE, Dice
from ...model import Check
from ...outcomes import DamageType
from ...rolling import CheckDice
from ...text import say, term
from ...units import KG_PER_POUND
from .models import Options, Traits

AnyCase = Case[Options, Traits, Any]

DX = term("DX", "DX")
_HALF = Fraction(1, 2)
_USUAL_HP = 10
_HP_PER_CUBE_ROOT = 4
_DAMAGE_PER_TRAUMA = 5
_SOFT = ("soft", "mud", "water", "cushioned")
_STOPPED_BY_DR = ("blunt", "slashing", "piercing", "fire")
_SUCCESS_ROLL = CheckDice(Dice(3), under=True)
_ALWAYS_PASSES, _BEST_TARGET = 4, 16


def nearest(value: Fraction) -> int:
    return math.floor(value + _HALF)


def hp_of(case: AnyCase, who: Party[Traits]) -> int:
    if who.traits.hp is None:
        case.warn(
            say(
                "gurps.say.noHp",
                "{name} has no GURPS HP under Traits, so the dice are those for {hp} HP.",
                name=who.name,
                hp=_USUAL_HP,
            )
        )
    return who.traits.hp or _USUAL_HP


def object_hp(case: AnyCase, given: int | None) -> int:
    """Returns the HP of a subject that may be an object with no sheet. B483 gives a machine's HP from its weight.

    A rammer that has a size is a creature's token, so its weight is not used.
    """
    subject = case.subject
    if given or subject.traits.hp or not subject.mass_kg or (subject.size and case.event.kind == "ram"):
        return given or hp_of(case, subject)
    hp = math.ceil(round(_HP_PER_CUBE_ROOT * (subject.mass_kg / KG_PER_POUND) ** (1 / 3), 6))
    case.notes.append(
        say(
            "gurps.say.hpByWeight",
            "{name} has {hp} HP by its weight. Double that if it is solid.",
            name=subject.name,
            hp=hp,
        )
    )
    return int(hp)


def collision_dice(case: AnyCase, hp: int, velocity: int) -> Dice:
    """B430: HP times yards a second, over 100."""
    count = Fraction(hp * velocity, 100)
    if not count:
        return Dice(0)
    if count < 1:
        dice = Dice(1, plus=-3 if count <= _HALF / 2 else -2 if count <= _HALF else -1)
    else:
        dice = Dice(min(MAX_DICE, nearest(count)))
    case.working.append(
        say("gurps.say.dice", "{hp} HP at velocity {velocity} deals {dice}.", hp=hp, velocity=velocity, dice=str(dice))
    )
    return dice


def immovable_dice(case: AnyCase, velocity: int, *, hard: bool) -> Dice:
    """Returns the damage dice for the subject hitting an immovable object."""
    if hard and velocity:
        case.working.append(say("gurps.say.hard", "Against something hard, HP count double."))
    return collision_dice(case, hp_of(case, case.subject) * (2 if hard else 1), velocity)


def is_hard(case: AnyCase) -> bool:
    return case.surface not in _SOFT


def rolled(case: AnyCase, label: str, dice: Dice, who: Party[Traits], *, is_damage: bool = True) -> int:
    return max(0, case.roll(label, dice, who, is_damage=is_damage))


def injure(
    case: AnyCase, who: Party[Traits], amount: int, damage_type: DamageType = "blunt", *, from_fall: bool = False
) -> int:
    """Deals the damage that gets through DR, and returns that amount."""
    injury, dr = max(0, amount - who.traits.dr), who.traits.dr
    if amount and dr:
        case.add_to_lead(say("gurps.say.dr", "{name}'s DR stops {amount}.", name=who.name, amount=min(amount, dr)))
    # B431: all armour is flexible in a fall. B379: there is no blunt trauma if anything penetrates.
    if from_fall and not injury and not who.traits.innate_dr and (injury := amount // _DAMAGE_PER_TRAUMA):
        case.add_to_lead(say("gurps.say.trauma", "Blunt trauma gets through."))
    case.damage(who, injury, damage_type)
    return injury


def harm(case: AnyCase, who: Party[Traits], amount: int, damage_type: DamageType, _label: str) -> None:
    if damage_type in _STOPPED_BY_DR:
        injure(case, who, amount, damage_type)
    else:
        case.damage(who, amount, damage_type)


def succeeds(case: AnyCase, who: Party[Traits], label: str, level: int, name: str, prompt: str) -> bool:
    """Offers the success roll that the input `name` answers, and rolls it unless it is declined."""
    given: Check = getattr(case.inputs, name)
    target = min(_BEST_TARGET, max(_ALWAYS_PASSES, level))
    offer_check(case, name, prompt, None, target, by_default=True, who=who, dice=_SUCCESS_ROLL)
    if not is_attempted(given, by_default=True):
        return False
    return make_check(case, label, given, None, target, who=who, dice=_SUCCESS_ROLL).passed
