"""Warhammer Fantasy Roleplay, 4th edition: 1d10 and 3 for each yard, less the Toughness Bonus."""

from typing import Any

from ..case import Case, Party
from ..checks import is_attempted, make_check, offer_check
from ..descent import Descent
from ..model import Check, Model, Points, common, rare
from ..outcomes import DamageType
from ..per_distance import PerDistance, numbers, unit_feet
from ..rolling import PERCENTILE
from ..ruleset import Kind, RuleSet
from ..text import say, term

_ATHLETICS = term("athletics", "Athletics")
_AVERAGE = 20
_ALWAYS_FAILS = 96
# As in the Foundry system's own damage call.
_LEAST_WOUNDS = 1
_RULE = PerDistance(
    armour="toughness_bonus", least_through_armour=_LEAST_WOUNDS, armour_name=term("Toughness Bonus", "Toughness Bonus")
)


class Options(Model):
    success_steps: Points = rare(1, "Yards that a passed test takes off", "Each Success Level takes off one more.")


class Traits(Model):
    toughness_bonus: Points | None = common(None, "Toughness Bonus", "Taken off the damage.")
    athletics: Points | None = common(None, "Athletics", "The skill's total, for a deliberate drop.")


class Inputs(Model):
    deliberate: bool = common(False, "A deliberate drop", "Allows an Athletics test.", role="deliberate")
    check: Check = common(None, "Athletics test", "The d100 as it fell. Only for a deliberate drop.")


_Case = Case[Any, Traits, Inputs]


def fall(case: _Case) -> None:
    feet = Descent(case).land()
    unit = unit_feet(case, case.options.unit)
    levels = _success_levels(case) if case.inputs.deliberate and feet >= unit else None
    if levels is not None:
        less = min(feet, (case.options.success_steps + levels) * unit)
        case.add_to_lead(say("wfrp.say.shorter", "Athletics takes off {length}.", length=case.length(less)))
        feet -= less
    wounds, bonus = _RULE.hurt(case, feet), case.subject.traits.toughness_bonus
    if not wounds:
        return
    if bonus is None:
        _warn_of_no_bonus(case, case.subject)
    elif wounds > bonus:
        case.working.append(say("wfrp.say.prone", "More Wounds are lost than the Toughness Bonus: Prone."))
        case.status(case.subject, "prone", if_damaged=True)


def _success_levels(case: _Case) -> int | None:
    """Returns the Success Levels of an Average Athletics test, or None if the test is skipped or failed."""
    skill, given = case.subject.traits.athletics, case.inputs.check
    if skill is None:
        case.warn(say("wfrp.say.noAthletics", "Give the faller's Athletics to allow the test for a deliberate drop."))
        return None
    target = skill + _AVERAGE
    capped = min(target, _ALWAYS_FAILS - 1)
    prompt = say("wfrp.say.ask", "Test Athletics to shorten the drop?")
    offer_check(case, "check", prompt, None, capped, by_default=True, dice=PERCENTILE)
    if not is_attempted(given, by_default=True):
        return None
    result = make_check(case, _ATHLETICS, given, None, capped, dice=PERCENTILE)
    return target // 10 - max(0, result.total) // 10 if result.passed else None


def _warn_of_no_bonus(case: Case[Any, Any, Any], who: Party[Traits]) -> None:
    note = say("wfrp.say.noBonus", "The Toughness Bonus of {name} is not known, so none was taken off.", name=who.name)
    if note not in case.warnings:
        case.warn(note)


def harm(case: Case[Any, Any, Any], who: Party[Traits], amount: int, damage_type: DamageType, _label: str) -> None:
    """Deals damage from spikes or a falling object, less the Toughness Bonus, which the sheet does not subtract."""
    bonus = who.traits.toughness_bonus
    less = min(bonus or 0, amount - _LEAST_WOUNDS)
    if bonus is None:
        _warn_of_no_bonus(case, who)
    elif less:
        case.working.append(
            say("wfrp.say.bonus", "Toughness Bonus takes {less} off {amount}.", less=less, amount=amount)
        )
    case.damage(who, amount - less, damage_type)


RULES = RuleSet(
    name="wfrp",
    title="Warhammer Fantasy Roleplay 4e",
    about="1d10 and 3 for each yard, less the Toughness Bonus.",
    options=numbers(Options, dice=3, per=1, unit="yd", flat="1d10"),
    traits=Traits,
    kinds={"fall": Kind(fall, Inputs)},
    surfaces=(),
    harm=harm,
)
