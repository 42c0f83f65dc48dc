"""d20 Modern falls and vehicle collisions."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from ..case import Case, Party
from ..checks import is_attempted, make_check, offer_check
from ..descent import Descent
from ..dice import Dice
from ..events import Size
from ..falls.drops import DropInputs
from ..falls.saves import REFLEX
from ..model import Bonus, Check, DiceCount, Model, Positive, common, rare
from ..ruleset import Kind, RuleSet
from ..text import say
from ..units import FEET_PER_SQUARE, MAX_KMH, exact, feet_per_round
from .d20_objects import modern_drop

Angle = Literal["side-on", "head-on", "from-behind", "sideswipe"]

_DC = 15
# The least squares a round for each speed, and its die.
_SPEEDS = (
    (151, say("d20-modern.say.allOut", "all-out speed"), 12),
    (51, say("d20-modern.say.highway", "highway speed"), 8),
    (21, say("d20-modern.say.street", "street speed"), 4),
    (1, say("d20-modern.say.alley", "alley speed"), 2),
)
_DICE_BY_SIZE: dict[Size, int] = {
    "fine": 0, "diminutive": 0, "tiny": 1, "small": 2, "medium": 4,
    "large": 8, "huge": 12, "gargantuan": 16, "colossal": 20,
}  # fmt: skip
_SIZE_NAMES: dict[Size, str] = {
    "fine": say("d20-modern.say.fine", "Fine"),
    "diminutive": say("d20-modern.say.diminutive", "Diminutive"),
    "tiny": say("d20-modern.say.tiny", "Tiny"),
    "small": say("d20-modern.say.small", "Small"),
    "medium": say("d20-modern.say.medium", "Medium"),
    "large": say("d20-modern.say.large", "Large"),
    "huge": say("d20-modern.say.huge", "Huge"),
    "gargantuan": say("d20-modern.say.gargantuan", "Gargantuan"),
    "colossal": say("d20-modern.say.colossal", "Colossal"),
}
# Each angle's damage multiplier, and the sentence for the card.
_ANGLES: dict[Angle, tuple[Fraction, str]] = {
    "side-on": (Fraction(1), ""),
    "head-on": (Fraction(2), say("d20-modern.say.headOn", "Head-on: double damage.")),
    "from-behind": (Fraction(1, 2), say("d20-modern.say.fromBehind", "From behind: half damage.")),
    "sideswipe": (Fraction(1, 4), say("d20-modern.say.sideswipe", "A sideswipe: a quarter of the damage.")),
}


class Options(Model):
    most_dice: DiceCount = rare(20, "Most dice for a fall")
    ram_from_kmh: Positive = rare(
        19, "Offer a collision from (km/h)", "Street speed begins at about 19.", role="ram_from_kmh"
    )


class Traits(Model):
    reflex: Bonus | None = common(None, "Reflex save", "With it, a body that is struck may dodge.", role="save")
    tumble: Bonus | None = common(None, "Tumble", "With it, the check is rolled unasked.")


class FallInputs(Model):
    save: Check = rare(None, "Reflex save", "DC 10, and 1 more for each 10 ft, halves the damage.")
    tumble_check: Check = rare(None, "Tumble check", "DC 15 takes off 10 ft.")


class RamInputs(Model):
    angle: Angle = common(
        "side-on",
        "Angle",
        "Side-on is also for anything that stands still.",
        labels={"side-on": "Side-on", "head-on": "Head-on"},
    )
    other_kmh: Annotated[float, Field(ge=0, le=MAX_KMH)] = common(0, "The other's speed (km/h)")
    size: Size | None = rare(None, "Rammer's size", "Its own, if left empty.")
    obstacle_size: Size | None = rare(
        None, "Obstacle's size", "For a wall or the like. As big as the rammer, if empty."
    )
    other_save: Check = rare(None, "Save of the one struck", "Reflex, DC 15, halves its damage.", needs_other=True)
    recoil: bool = rare(True, "Recoil", "Off for the second and later victims of one collision.", role="recoil")


_FallCase = Case[Options, Traits, FallInputs]


def fall(case: _FallCase) -> None:
    tens, ten, most = Descent(case).land() // 10, case.length(10), case.options.most_dice
    if tens and _tumbles(case):
        tens -= 1
        case.lead = say("d20-modern.say.tumbled", "Tumble takes off {length}.", length=ten)
    if not tens:
        case.working.append(say("d20-modern.say.tooShort", "Under {length} counts: no damage.", length=ten))
        return
    case.working.append(
        say("d20-modern.say.dice", "1d6 for each {length}, up to {most}.", length=ten, most=str(Dice(most)))
    )
    if not most:
        return
    amount, given = case.roll("damage", Dice(min(most, tens))), case.inputs.save
    if given != "skip" and make_check(case, "Reflex", given, case.subject.traits.reflex, 10 + tens).passed:
        amount //= 2
        case.add_to_lead(say("d20-modern.say.saved", "A Reflex save halves the damage."))
    case.damage(case.subject, amount)
    if case.other:
        case.notes.append(
            say(
                "d20-modern.say.harmBelow",
                "Any harm to {name} is your call: see the rules for falling objects.",
                name=case.other.name,
            )
        )


def _tumbles(case: _FallCase) -> bool:
    given, bonus = case.inputs.tumble_check, case.subject.traits.tumble
    if bonus is not None:
        prompt = say("d20-modern.say.askTumble", "Tumble to shorten the fall?")
        offer_check(case, "tumble_check", prompt, bonus, _DC, by_default=True)
    return is_attempted(given, by_default=bonus is not None) and make_check(case, "Tumble", given, bonus, _DC).passed


_RamCase = Case[Options, Traits, RamInputs]


def collide(case: _RamCase) -> None:
    inputs, subject, other = case.inputs, case.subject, case.other
    case.title = _collision_title(case)
    multiplier, words = _ANGLES[inputs.angle]
    rolled = case.roll("damage", _collision_dice(case), is_damage=other is not None or inputs.recoil)
    case.lead = words if rolled else ""
    amount = int(rolled * multiplier)
    if not amount:
        return
    if other and _dodges(case, other):
        dodged = say("d20-modern.say.dodged", "{name} makes a Reflex save, and takes half.", name=other.name)
        case.add_to_lead(dodged)
        case.damage(other, amount // 2)
    elif other:
        case.damage(other, amount)
    if inputs.recoil:
        case.damage(subject, amount)
    case.notes += [
        say(
            "d20-modern.say.control",
            "Each vehicle drops two speed bands, and its driver needs Drive DC 15 to keep control.",
        ),
        say(
            "d20-modern.say.occupants",
            "Occupants take {all} with no cover, {half} with a quarter, {quarter} with half, and nothing with more. "
            "Reflex DC 15 halves that.",
            all=amount,
            half=amount // 2,
            quarter=amount // 4,
        ),
    ]


def _collision_title(case: _RamCase) -> str:
    name, speed = case.subject.name, case.speed(case.kmh)
    if case.other:
        return say(
            "d20-modern.say.hits", "{name} hits {other} at {speed}", name=name, other=case.other.name, speed=speed
        )
    return say("d20-modern.say.hitsObstacle", "{name} hits an obstacle at {speed}", name=name, speed=speed)


def _collision_dice(case: _RamCase) -> Dice:
    inputs = case.inputs
    squares = feet_per_round(max(case.kmh, exact(inputs.other_kmh))) // FEET_PER_SQUARE
    band = next(((name, sides) for least, name, sides in _SPEEDS if squares >= least), None)
    if band is None:
        case.working.append(say("d20-modern.say.tooSlow", "Under one square a round: no collision."))
        return Dice(0)
    own = inputs.size or case.subject.size or "medium"
    struck = (case.other.size or "medium") if case.other else inputs.obstacle_size or own
    smaller = min(own, struck, key=_DICE_BY_SIZE.__getitem__)
    case.working += [
        say("d20-modern.say.band", "Squares a round: {squares}, which is {band}.", squares=squares, band=band[0]),
        say("d20-modern.say.smaller", "The smaller of the two is {size}.", size=_SIZE_NAMES[smaller]),
    ]
    return Dice(_DICE_BY_SIZE[smaller], band[1])


def _dodges(case: _RamCase, other: Party[Traits]) -> bool:
    given, bonus = case.inputs.other_save, other.traits.reflex
    if given is None and bonus is None:
        case.notes.append(
            say(
                "d20-modern.say.maySave",
                "If {name} is a creature or a moving vehicle, Reflex DC 15 halves its damage.",
                name=other.name,
            )
        )
    return (
        is_attempted(given, by_default=bonus is not None)
        and make_check(case, "Reflex", given, bonus, _DC, who=other).passed
    )


RULES = RuleSet(
    name="d20-modern",
    title="d20 Modern",
    about="Falls with a Reflex save for half, and vehicle collisions by speed and size.",
    options=Options,
    traits=Traits,
    kinds={"fall": Kind(fall, FallInputs), "ram": Kind(collide, RamInputs), "drop": Kind(modern_drop, DropInputs)},
    damage_names={"blunt": "lethal"},
    surfaces=(),
    save=REFLEX,
)
