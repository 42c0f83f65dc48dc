"""Something falls on someone. The subject is the object, which is never given an effect."""

from fractions import Fraction
from typing import Any

from ..case import Case, Party
from ..checks import Result
from ..dice import Dice
from ..errors import RulesError
from ..events import Size
from ..model import Check, Model, rare
from ..text import measure, public, say, words_for
from ..units import KG_PER_POUND
from .extra import parse_extra
from .fields import shared
from .saves import HOUSE_SAVE, has_passed, offered_save

_FEET_PER_DIE = 10
_MOST_DICE = 20
_SIDES: dict[Size, int] = {
    "fine": 2, "diminutive": 2, "tiny": 2, "small": 4, "medium": 6,
    "large": 8, "huge": 10, "gargantuan": 12, "colossal": 12,
}  # fmt: skip
# The least kilograms of each size, for an object that has only a weight.
_SIZE_FROM_KG: tuple[tuple[int, Size], ...] = (
    (15_000, "gargantuan"), (2000, "huge"), (250, "large"), (30, "medium"), (4, "small"), (0, "tiny"),
)  # fmt: skip


class DropInputs(Model):
    other_save: Check = rare(None, "Save of the one below")


def struck(case: Case[Any, Any, Any]) -> Party[Any]:
    if case.other is None:
        raise RulesError(say("drop.noOther", "Say who it falls on."), field="other")
    return case.other


def _say_weight(case: Case[Any, Any, Any], kg: float) -> None:
    """States the object's weight: in pounds if the unit is feet, yards or miles, and otherwise in kilograms."""
    is_imperial = case.feet_per(case.unit).denominator == 1
    weight = measure(round(kg / KG_PER_POUND), "lb") if is_imperial else measure(kg, "kg")
    case.opening.append(public(say("drop.weighs", "It weighs {weight}.", weight=weight)))


def title_drop(case: Case[Any, Any, Any]) -> None:
    if case.subject.mass_kg and not case.extra:
        _say_weight(case, case.subject.mass_kg)
    name = case.subject.name
    if case.event.distance is None and case.extra:
        case.title = say("drop.titleWithoutHeight", "{name} falls onto {other}", name=name, other=struck(case).name)
        case.brief = say("drop.briefWithoutHeight", "{name} falls onto them", name=name)
        return
    length = case.length(case.feet)
    case.title = public(
        say("drop.title", "{name} falls {length} onto {other}", name=name, length=length, other=struck(case).name)
    )
    case.brief = public(say("drop.brief", "{name} falls {length} onto them", name=name, length=length))


def object_size(case: Case[Any, Any, Any]) -> Size:
    size, kg = case.subject.size, case.subject.mass_kg
    return size or ("medium" if kg is None else next(size for least, size in _SIZE_FROM_KG if kg >= least))


def save_below(case: Case[Any, Any, Any], dc: int) -> Result | None:
    """Offers and rolls the save of the creature under the object. Returns None if the save was declined."""
    prompt = say(
        "drop.askNamedSave",
        "{save}: save against the falling object?",
        save=words_for((case.rules.save or HOUSE_SAVE).name),
    )
    return offered_save(case, struck(case), "other_save", case.inputs.other_save, dc, prompt)


def halved_by(case: Case[Any, Any, Any], save: Result | None, amount: int) -> int:
    if not has_passed(case, save):
        return amount
    case.add_to_lead(say("drop.saved", "{name} saves, and takes half.", name=struck(case).name))
    return amount // 2


def house_drop(case: Case[Any, Any, Any]) -> None:
    """Resolves a falling object in a game that has no rule for falling objects."""
    other, sides = struck(case), _SIDES[object_size(case)]
    case.notes.append(
        say(
            "drop.houseRule",
            "House rule: an object of this size deals {die} for each {length}, up to {most}. A save halves it.",
            die=str(Dice(1, sides)),
            length=case.length(_FEET_PER_DIE),
            most=str(Dice(_MOST_DICE, sides)),
        )
    )
    if amount := case.roll("damage", Dice(min(_MOST_DICE, case.feet // _FEET_PER_DIE), sides), other):
        save = save_below(case, shared(case.options, "drop_dc"))
        case.harm(other, halved_by(case, save, amount), "blunt", "damage")


def drop_with_given_damage(case: Case[Any, Any, Any]) -> None:
    """Resolves a falling object with the event's `extra` damage and optional save DC, in place of the game's rule."""
    other, dc = struck(case), case.event.save_dc
    parts = parse_extra(case.extra or "", case.rules.damage_names)
    save = None if dc is None else save_below(case, dc)
    share = (case.rules.save or HOUSE_SAVE).share(save) if save else Fraction(1)
    if save:
        case.lead = {
            Fraction(0): say(
                "drop.takesNone", "{name} critically succeeds at the save, and is unhurt.", name=other.name
            ),
            Fraction(1, 2): say("drop.saved", "{name} saves, and takes half.", name=other.name),
            Fraction(1): say("drop.fails", "{name} fails the save.", name=other.name),
            Fraction(2): say(
                "drop.takesDouble", "{name} critically fails the save, and takes double.", name=other.name
            ),
        }.get(share, "")
    for index, part in enumerate(parts):
        label = f"damage {index + 1}" if index else "damage"
        case.harm(other, int(case.roll(label, part.dice, other) * share), part.damage_type, label)
