"""Cyberpunk RED falls."""

from typing import Any

from ..case import Case, Party
from ..checks import is_attempted, make_check, offer_check
from ..descent import Descent
from ..dice import Dice
from ..model import Bonus, Check, Model, Points, common, rare
from ..outcomes import DamageType
from ..per_distance import PerDistance, numbers
from ..rolling import CheckDice
from ..ruleset import Kind, RuleSet
from ..text import say, term
from ..units import METRES_PER_FOOT

_RULE = PerDistance(armour="body_armour", armour_name=term("SP", "Body armour (SP)"))
_D10 = CheckDice(Dice(1, 10), explodes="both-ends")
_ATHLETICS = term("Athletics", "Athletics")
_LEAST_TOTAL = 16  # DV 15, which must be beaten.
_CYBERLEG_FEET = 30 / METRES_PER_FOOT


class Traits(Model):
    body_armour: Points = common(0, "Body armour (SP)")
    athletics: Bonus | None = common(None, "DEX + Athletics", "With it, the check is rolled unasked.")
    cyberlegs: bool = rare(False, "Two cyberlegs", "No harm from a fall of up to 30 m.")


class Inputs(Model):
    check: Check = rare(None, "Athletics check", "Beat DV 15, or break a leg.")


def fall(case: Case[Model, Traits, Inputs]) -> None:
    feet, traits = Descent(case).land(), case.subject.traits
    if traits.cyberlegs and feet <= _CYBERLEG_FEET:
        case.lead = say("cyberpunk-red.say.cyberlegs", "Cyberlegs take the landing: no damage.")
        return
    amount = _RULE.hurt(case, feet)
    if amount is None:
        return
    if amount and traits.body_armour:
        case.notes.append(say("cyberpunk-red.say.ablate", "Damage got through, so the body armour loses 1 SP."))
    _land_on_feet(case)


def _land_on_feet(case: Case[Model, Traits, Inputs]) -> None:
    given, bonus = case.inputs.check, case.subject.traits.athletics
    if bonus is not None:
        prompt = say("cyberpunk-red.say.ask", "Roll Athletics to beat DV 15, and avoid a broken leg?")
        offer_check(case, "check", prompt, bonus, _LEAST_TOTAL, by_default=True, dice=_D10)
    elif given is None:
        case.notes.append(say("cyberpunk-red.say.callForCheck", "Call for Athletics, DV 15: failure is a Broken Leg."))
        return
    attempted = is_attempted(given, by_default=True)
    if not (attempted and make_check(case, _ATHLETICS, given, bonus, _LEAST_TOTAL, dice=_D10).passed):
        case.add_to_lead(say("cyberpunk-red.say.brokenLeg", "The landing breaks a leg."))
        case.notes.append(
            say("cyberpunk-red.say.addInjury", "Add the Broken Leg injury and its bonus damage yourself.")
        )


def _through_armour(case: Case[Any, Any, Any], who: Party[Traits], amount: int, of: DamageType, _label: str) -> None:
    """Deals added damage. Armour stops spikes and falling objects as it stops a weapon, but not fire or poison."""
    stopped = min(amount, who.traits.body_armour) if of in ("blunt", "slashing", "piercing") else 0
    if stopped:
        case.add_to_lead(say("cyberpunk-red.say.armour", "Body armour takes off {amount}.", amount=stopped))
    case.damage(who, amount - stopped, of)


RULES = RuleSet(
    name="cyberpunk-red",
    title="Cyberpunk RED",
    about="2d6 per 10 m less body armour, and Athletics to avoid a broken leg.",
    options=numbers(dice="2d6", per=10, unit="m", most_steps=0, prone="never"),
    kinds={"fall": Kind(fall, Inputs)},
    traits=Traits,
    surfaces=(),
    harm=_through_armour,
)
