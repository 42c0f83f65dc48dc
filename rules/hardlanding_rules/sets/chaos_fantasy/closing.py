"""The speed at which a rammer and a moving target meet."""

from fractions import Fraction
from typing import Literal

from ...text import say
from ...units import kmh_in
from .harm import AnyCase

Direction = Literal["towards", "away", "across"]


def closing_kmh(case: AnyCase, other_speed: float | str, direction: Direction) -> Fraction:
    """Returns the closing speed, and describes it in the card's lead if the target is moving."""
    own, other = case.kmh, kmh_in(other_speed)
    if not other:
        return own
    speed = case.speed(other)
    if direction == "towards":
        closing = own + other
        case.add_to_lead(say("chaos-fantasy.say.towards", "The target comes on at {speed}.", speed=speed))
    elif direction == "away":
        closing = max(Fraction(0), own - other)
        case.add_to_lead(say("chaos-fantasy.say.away", "The target moves away at {speed}.", speed=speed))
    else:
        closing = own
        case.add_to_lead(say("chaos-fantasy.say.across", "The target crosses at {speed}.", speed=speed))
    case.add_to_lead(say("chaos-fantasy.say.closing", "The closing speed is {speed}.", speed=case.speed(closing)))
    return closing
