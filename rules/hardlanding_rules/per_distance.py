"""Dice for each step of height: the fall rule shared by games that differ only in their numbers."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from types import SimpleNamespace
from typing import Annotated, Any, Literal, cast

from pydantic import Field, create_model

from .case import Case
from .checks import is_attempted, make_check, offer_check
from .descent import Descent
from .dice import MAX_DICE, MAX_PLUS, Dice
from .events import Surface
from .falls.fields import marked_shared
from .model import Check, DiceCount, Model, Points, PointsOrDice, common, rare
from .outcomes import DamageType
from .rolling import CheckDice, roll_exploding
from .text import measure, public, say, term, words_for
from .units import FEET_PER_SQUARE, MAX_FEET, exact
from .wording import ONTO

_Height = Annotated[float, Field(ge=0, le=MAX_FEET)]
_Case = Case[Any, Any, Any]
_SKILL = term("skill", "Skill")
_PROTECTION = term("protection", "Protection")
_ADDED = term("added damage", "added damage")
_SOFT: tuple[Surface, ...] = ("soft", "mud", "cushioned")
_HARD: tuple[Surface, ...] = ("hard", "rocky", "spikes")
_UNITS = {"ft": "Feet", "m": "Metres", "yd": "Yards", "sq": "Grid spaces"}
_PRONE = {"never": "Never", "damaged": "If hurt", "always": "After any fall that counts"}
_CHECKS = {"none": "No check", "halves": "Halves the damage", "halves-dice": "Halves the dice"}
_ROLLS = {"over": "The target or more", "under": "The target or less"}


class Numbers(Model):
    """Every number of the rule. Heights are in `unit`."""

    dice: PointsOrDice = common("1d6", "Damage for each step", "Such as 1d6, 1d6+1 or a plain 2.")
    per: Annotated[float, Field(ge=0.01, le=MAX_FEET)] = common(10, "Height of a step", "Only whole steps count.")
    unit: Literal["ft", "m", "yd", "sq"] = common("ft", "Unit of these heights", labels=_UNITS)
    most_steps: DiceCount = common(0, "Most steps", "Type 20 to limit 1d6 a step to 20d6. 0 is no limit.")
    prone: Literal["never", "damaged", "always"] = common("never", "Lands prone", labels=_PRONE)
    least: _Height = rare(0, "Least height that hurts")
    flat: PointsOrDice = rare(0, "Damage added once", "For any fall that hurts.")
    explodes: bool = rare(False, "Damage dice explode", "Each highest face adds another die.")
    damage_type: DamageType = rare("blunt", "Damage type")
    soft_dice: PointsOrDice | None = rare(None, "Each step onto soft ground", "Also mud and cushions.")
    hard_dice: PointsOrDice | None = rare(None, "Each step onto hard ground", "Also rocks and spikes.")
    water_dice: PointsOrDice | None = rare(None, "Each step into water")
    water_less: _Height = rare(0, "Height that water takes off")
    check: Literal["none", "halves", "halves-dice", "shortens"] = rare(
        "none", "A successful check", labels={**_CHECKS, "shortens": "Takes off some height"}
    )
    check_less: _Height = rare(0, "Height that the check takes off", "0 is one step.")
    check_dice: PointsOrDice = rare("1d20", "Dice of the check")
    check_roll: Literal["over", "under"] = rare("over", "The check must roll", labels=_ROLLS)
    check_target: Points = rare(15, "Target of the check", "Rolling under, the faller's skill is added to it.")


class CheckInputs(Model):
    check: Check = common(None, "Check", "To soften the landing.")


def numbers(base: type[Model] = Model, /, **game: object) -> type[Model]:
    """A game's options: those of `base`, and the named `Numbers` with the game's values as their defaults."""
    Numbers.model_validate(game)
    fields: dict[str, Any] = {}
    for name, field in Numbers.model_fields.items():
        if name in game:
            own = marked_shared(field)
            own.default = game[name]
            fields[name] = (field.annotation, own)
    return create_model("Options", __base__=base, __cls_kwargs__={"defer_build": True}, **fields)


@dataclass(frozen=True)
class PerDistance:
    """A fall rule for a `Kind`, configured by options from `numbers`. A check needs `CheckInputs` among the inputs.

    `armour` names the trait subtracted from the damage, and `skill` the trait that helps the check. `check` and
    `armour_name` are the terms for the roll and the armour. If the body has the skill, the check is rolled by default.
    """

    armour: str | None = None
    skill: str | None = None
    check: str = _SKILL
    least_through_armour: int = 0
    armour_name: str = _PROTECTION

    def __call__(self, case: _Case) -> None:
        self.hurt(case, Descent(case).land())

    def hurt(self, case: _Case, feet: Fraction) -> int | None:
        """Deals a landed fall's damage and returns the amount, or None if the fall was too short to count."""
        rule = _numbers_of(case)
        amount = self.rolled(case, feet)
        if amount is None:
            return None
        armour = getattr(case.subject.traits, self.armour) if self.armour else None
        if armour and amount > self.least_through_armour:
            stopped = min(armour, amount - self.least_through_armour)
            armour_name = words_for(self.armour_name)
            case.add_to_lead(
                say("perDistance.armourNamed", "{armour} takes off {amount}.", armour=armour_name, amount=stopped)
            )
            amount -= stopped
        amount = case.take_half(amount)
        case.damage(case.subject, amount, rule.damage_type)
        if rule.prone == "always" or (rule.prone == "damaged" and amount):
            case.status(case.subject, "prone", if_damaged=rule.prone == "damaged")
        return amount

    def rolled(self, case: _Case, feet: Fraction) -> int | None:
        """Rolls the damage before armour, without dealing it. Returns None if the fall was too short to count."""
        rule = _numbers_of(case)
        unit = unit_feet(case, rule.unit)
        step, least = _in_feet(rule.per, unit), _in_feet(max(rule.per, rule.least), unit)
        if feet < least:
            case.working.append(say("perDistance.tooShort", "Under {length}: no damage.", length=case.length(least)))
            return None
        each = _dice_for_surface(case, rule)
        _explain(case, rule, each, step)
        if rule.water_less and case.surface == "water" and not case.other:
            less = _in_feet(rule.water_less, unit)
            case.add_to_lead(public(say("perDistance.water", "Water takes off {length}.", length=case.length(less))))
            feet -= less
        passed = feet >= least and self._passes(case, rule)
        if passed and rule.check == "shortens":
            less = _in_feet(rule.check_less, unit) or step
            case.add_to_lead(say("perDistance.shortens", "The check takes off {length}.", length=case.length(less)))
            feet -= less
        return _roll(case, rule, each, feet // step, passed=passed) if feet >= least else None

    def _passes(self, case: _Case, rule: Numbers) -> bool:
        if rule.check == "none":
            return False
        given, skill = case.inputs.check, getattr(case.subject.traits, self.skill) if self.skill else None
        dice = CheckDice(_as_dice(rule.check_dice), under=rule.check_roll == "under")
        by_default, prompt = skill is not None, say("perDistance.ask", "Try to soften the landing?")
        if dice.target(rule.check_target, skill) > 0 or not dice.under:
            offer_check(case, "check", prompt, skill, rule.check_target, by_default=by_default, dice=dice)
        if not is_attempted(given, by_default=by_default):
            return False
        if dice.under and dice.target(rule.check_target, skill) <= 0:
            case.warn(
                say(
                    "perDistance.noSkill",
                    "Give {name} the skill in Traits, or the check cannot pass.",
                    name=case.subject.name,
                )
            )
        return make_check(case, self.check, given, skill, rule.check_target, dice=dice).passed


_DEFAULTS = {name: field.default for name, field in Numbers.model_fields.items()}


def _numbers_of(case: _Case) -> Numbers:
    """Returns the game's options, with defaults for the `Numbers` fields that the game does not declare."""
    return cast("Numbers", SimpleNamespace(**_DEFAULTS | vars(case.options)))


def dice_for(case: _Case, feet: Fraction) -> Dice:
    """Returns the unmodified dice for a height, for a game whose falling objects use the same steps as falls."""
    rule = _numbers_of(case)
    each = _as_dice(rule.dice)
    return each.times(_capped_steps(case, rule, each, feet // _in_feet(rule.per, unit_feet(case, rule.unit))))


def unit_feet(case: _Case, unit: str) -> Fraction:
    """Returns the feet in one `unit`. In a game that does not count spaces, `sq` is 5 ft."""
    if unit == "sq" and not case.rules.counts_spaces:
        return Fraction(FEET_PER_SQUARE)
    return case.feet_per(unit)


@lru_cache(maxsize=256)
def _in_feet(height: float, unit: Fraction) -> Fraction:
    return exact(height) * unit


def _capped_steps(case: _Case, rule: Numbers, each: Dice, steps: int) -> int:
    """Caps the steps at the game's limit, and at the largest single roll that a client accepts."""
    steps = min(steps, rule.most_steps or steps)
    dice_left = MAX_DICE - _as_dice(rule.flat).number
    most = min(dice_left // max(1, each.number), MAX_PLUS // max(1, abs(each.plus)))
    if steps > most:
        case.notes.append(
            say("perDistance.tooFar", "Only {most} steps fit in one roll. The rest is left out.", most=most)
        )
    return min(steps, most)


def _as_dice(given: int | str) -> Dice:
    return Dice(0, plus=given) if isinstance(given, int) else Dice.parse(given)


def _dice_for_surface(case: _Case, rule: Numbers) -> Dice:
    by_surface = dict.fromkeys(_SOFT, rule.soft_dice) | dict.fromkeys(_HARD, rule.hard_dice)
    own = rule.water_dice if case.surface == "water" else by_surface.get(case.surface)
    if own is None or case.other:
        return _as_dice(rule.dice)
    case.working.append(say("perDistance.surface", "A fall {onto} has its own dice.", onto=ONTO[case.surface]))
    return _as_dice(own)


def _step_length(case: _Case, rule: Numbers, step: Fraction) -> str:
    """Formats a step in the scene's unit if it is a round number there (3 m for 10 ft), or else in the game's unit."""
    is_round = (case.scaled(step) * 2).is_integer()
    return case.length(step) if is_round else measure(rule.per, rule.unit)


def _explain(case: _Case, rule: Numbers, each: Dice, step: Fraction) -> None:
    dice, length = str(each), _step_length(case, rule, step)
    if rule.most_steps:
        most = str(each.times(rule.most_steps))
        line = say("perDistance.upTo", "{dice} for each {length}, up to {most}.", dice=dice, length=length, most=most)
    else:
        line = say("perDistance.each", "{dice} for each {length}.", dice=dice, length=length)
    case.working.append(line)
    if rule.flat:
        case.working.append(say("perDistance.flat", "{dice} is added once.", dice=str(rule.flat)))


def _roll(case: _Case, rule: Numbers, each: Dice, steps: int, *, passed: bool) -> int:
    steps = _capped_steps(case, rule, each, steps)
    if passed and rule.check == "halves-dice":
        case.add_to_lead(say("perDistance.halvesDice", "The check halves the dice."))
        steps = -(-steps // 2)
    dice, flat = each.times(steps), _as_dice(rule.flat)
    # Use a single roll, such as 1d10+12, unless the two sets of dice have different sides.
    if dice.number and flat.number and dice.sides != flat.sides:
        rolls = {"damage": dice, _ADDED: flat}
    else:
        rolls = {
            "damage": Dice(dice.number + flat.number, (dice if dice.number else flat).sides, dice.plus + flat.plus)
        }
    roll = roll_exploding if rule.explodes else Case.roll
    amount = max(0, sum(roll(case, label, dice) for label, dice in rolls.items()))
    if passed and rule.check == "halves":
        case.add_to_lead(say("perDistance.halves", "The check halves the damage."))
        return amount // 2
    return amount
