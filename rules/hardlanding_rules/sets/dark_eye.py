"""The Dark Eye, 5th edition: 1d6 for each pace, changed by the ground and by a Body Control check."""

from typing import Annotated, Any

from pydantic import Field

from ..case import Case
from ..descent import Descent
from ..events import Surface
from ..model import Model, common
from ..outcomes import Answer
from ..per_distance import PerDistance, numbers
from ..ruleset import Kind, RuleSet
from ..text import public, say

_BEST_QUALITY = 6
_PER_QUALITY = 2
_RULE = PerDistance()
# The book gives 1 to 4 either way, and leaves the choice to the GM.
_GROUND: dict[Surface, int] = {"cushioned": -4, "water": -4, "mud": -2, "soft": -1, "hard": 1, "rocky": 2, "spikes": 4}


class Inputs(Model):
    quality: Annotated[int, Field(ge=0, le=_BEST_QUALITY)] | None = common(
        None, "Quality level of Body Control", "Each takes off 2 damage. 0 is a failure."
    )
    ground: Annotated[int, Field(ge=-4, le=4)] | None = common(
        None, "Ground modifier", "From -4 for soft to 4 for hard. Left empty, it follows the surface."
    )


_Case = Case[Any, Model, Inputs]


def fall(case: _Case) -> None:
    amount = _RULE.rolled(case, Descent(case).land())
    if amount is None:
        return
    amount += _ground(case) - _body_control(case)
    case.damage(case.subject, case.take_half(max(0, amount)))


def _ground(case: _Case) -> int:
    change = case.inputs.ground
    if change is None:
        change = 0 if case.other else _GROUND.get(case.surface, 0)
    if change > 0:
        case.add_to_lead(public(say("dark-eye.say.hard", "Hard ground adds {amount}.", amount=change)))
    elif change < 0:
        case.add_to_lead(public(say("dark-eye.say.soft", "A soft landing takes off {amount}.", amount=-change)))
    return change


def _body_control(case: _Case) -> int:
    """Asks for the Body Control quality level, and returns the damage that it prevents.

    The check needs three attributes and a skill, so the player rolls it on the sheet.
    """
    answers: dict[Answer, str] = {0: say("dark-eye.say.failed", "Failed, or no check")}
    for level in range(1, _BEST_QUALITY + 1):
        answers[level] = say("dark-eye.say.level", "QL {level}", level=level)
    prompt = say("dark-eye.say.ask", "Roll Body Control (Jumping). What is the quality level?")
    case.ask(case.subject, "quality", prompt, answers)
    less = _PER_QUALITY * (case.inputs.quality or 0)
    if less:
        case.add_to_lead(say("dark-eye.say.bodyControl", "Body Control takes off {amount}.", amount=less))
    return less


RULES = RuleSet(
    name="dark-eye",
    title="The Dark Eye 5e",
    about="1d6 for each pace, changed by the ground and by Body Control.",
    options=numbers(dice="1d6", per=1, most_steps=0, unit="m"),
    kinds={"fall": Kind(fall, Inputs)},
)
