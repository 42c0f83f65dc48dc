"""Daggerheart's optional rule: dice by the range fallen, and direct damage from a collision."""

from fractions import Fraction
from typing import Any, Self

from pydantic import model_validator

from ..case import Case, Party
from ..descent import Descent
from ..model import Model, Points, PointsOrDice, common, rare
from ..outcomes import DamageType
from ..ruleset import Kind, RuleSet
from ..text import say


class Options(Model):
    least_feet: Points = common(5, "Falls hurt from (ft)")
    very_close_feet: Points = common(10, "Very Close is up to (ft)")
    close_feet: Points = common(30, "Close is up to (ft)")
    massive_damage: bool = common(False, "Massive Damage", "The card says 4 Hit Points at twice the Severe threshold.")
    very_close_dice: PointsOrDice = rare("1d10+3", "A fall from Very Close range")
    close_dice: PointsOrDice = rare("1d20+5", "A fall from Close range")
    far_dice: PointsOrDice = rare("1d100+15", "A fall from Far or Very Far range")
    ram_dice: PointsOrDice = rare("1d20+5", "A collision at a dangerous speed")

    @model_validator(mode="after")
    def _ranges_in_order(self) -> Self:
        if self.close_feet < self.very_close_feet:
            raise ValueError(say("daggerheart.say.order", "Close ends before Very Close. Give Close more feet."))
        return self


class Traits(Model):
    major_threshold: Points | None = common(None, "Major threshold")
    severe_threshold: Points | None = common(None, "Severe threshold")


class RamInputs(Model):
    recoil: bool = rare(True, "Recoil", "Off for the second and later victims of one collision.", role="recoil")


def fall(case: Case[Options, Traits, Model]) -> None:
    feet, least = Descent(case).land(), case.options.least_feet
    if not feet or feet < least:
        case.working.append(say("daggerheart.say.tooShort", "Under {length}: no damage.", length=case.length(least)))
        return
    dice, case.lead = _range_of(case.options, feet)
    if feet > case.options.close_feet:
        case.notes.append(say("daggerheart.say.death", "You may rule that a fall from this far kills."))
    harm(case, case.subject, case.take_half(case.amount("damage", dice)))


def _range_of(options: Options, feet: Fraction) -> tuple[int | str, str]:
    if feet <= options.very_close_feet:
        return options.very_close_dice, say("daggerheart.say.veryClose", "A fall from Very Close range.")
    if feet <= options.close_feet:
        return options.close_dice, say("daggerheart.say.close", "A fall from Close range.")
    return options.far_dice, say("daggerheart.say.far", "A fall from Far range or beyond.")


def ram(case: Case[Options, Traits, RamInputs]) -> None:
    name, other = case.subject.name, case.other
    if other:
        case.title = say("daggerheart.say.collidesWith", "{name} collides with {other}", name=name, other=other.name)
    else:
        case.title = say("daggerheart.say.collides", "{name} collides with something", name=name)
    case.lead = say("daggerheart.say.direct", "The damage is direct: no Armor Slot reduces it.")
    for who in case.parties:
        if who is other or case.inputs.recoil:
            harm(case, who, case.amount("damage", case.options.ram_dice, who))


def harm(
    case: Case[Options, Any, Any], who: Party[Traits], amount: int, damage_type: DamageType = "blunt", _label: str = ""
) -> None:
    """Deals the damage as rolled. The sheet converts it to marked Hit Points, as only the sheet knows resistances."""
    case.damage(who, amount, damage_type)
    major, severe, name = who.traits.major_threshold, who.traits.severe_threshold, who.name
    # A sheet with no thresholds, such as a minion's, holds zeros.
    if not (amount and major):
        return
    if severe and case.options.massive_damage and amount >= 2 * severe:
        line = say("daggerheart.say.massive", "Massive damage to {name}: 4 Hit Points, unless reduced.", name=name)
    elif severe and amount >= severe:
        line = say("daggerheart.say.severe", "Severe damage to {name}: 3 Hit Points, unless reduced.", name=name)
    elif amount >= major:
        line = say("daggerheart.say.major", "Major damage to {name}: 2 Hit Points, unless reduced.", name=name)
    else:
        line = say("daggerheart.say.minor", "Minor damage to {name}: 1 Hit Point, unless reduced.", name=name)
    case.closing.append(line)


RULES = RuleSet(
    name="daggerheart",
    title="Daggerheart™ Compatible",
    costs_hit_points=False,
    about="Dice by the range fallen, and collisions at a dangerous speed.",
    options=Options,
    traits=Traits,
    kinds={"fall": Kind(fall), "ram": Kind(ram, RamInputs)},
    damage_names={"blunt": "physical"},
    surfaces=(),
    harm=harm,
)
