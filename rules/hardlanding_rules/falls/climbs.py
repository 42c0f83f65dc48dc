"""A climb with a DC: how far each check takes the climber, and when they fall."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..case import Case
from ..checks import Result, make_check, offer_roll
from ..events import Climb
from ..model import Bonus, Check, Model, Points, rare
from ..outcomes import Answer
from ..text import public, say, term, words_for
from ..units import Length

_CLIMB = term("climb", "Climb")
_MOST_CHECKS = 100
_USUAL_SPEED_FEET = 30


class ClimbTraits(Model):
    climb_bonus: Bonus | None = rare(None, "Climbing bonus", "Athletics, or the Climb skill.")
    speed: Points | None = rare(None, "Speed (ft)", "For climbs.")
    has_climb_speed: bool = rare(False, "Has a climb speed", "Climbs with no check.", role="climb_speed")


class ClimbInputs(Model):
    climb_check: Check = rare(None, "Climb check", when="start", role="climb")
    climbs_on: bool | None = rare(
        None, "Climbs all the way", "If not, one check. By default, yes outside combat.", when="start", role="climb"
    )


@dataclass(frozen=True)
class Climbing:
    """A game's climbing rule.

    `skill` is a term. `feet` returns the distance that one check gains, given its result and the Speed. `house_rule` is
    a note for the GM when a climber falls, in a game whose own rules have no such fall.
    """

    skill: str
    feet: Callable[[Result, int], Fraction | int]
    falls: Callable[[Any, Result], bool]
    slip_knocks_prone: bool = False
    house_rule: str = ""


def climb_avoids_fall(case: Case[Any, Any, Any], climb: Climb) -> bool:
    """Plays a climb, and returns False if a fall follows. The event's distance is then the height reached."""
    rule = case.rules.climbing
    if rule is None or case.subject.traits.has_climb_speed:
        _describe(case, climb, climb.end.feet)
        return True
    height, falls = _roll_checks(case, rule, climb)
    if not falls:
        _describe(case, climb, height)
        return True
    case.climbed_to = height
    if not height:
        case.stays = True
        case.title = say("climb.slips", "{name} slips at the start of the climb", name=case.subject.name)
        if rule.slip_knocks_prone:
            case.status(case.subject, "prone")
        return True
    case.opening.append(say("climb.losesGrip", "They lose their grip while climbing."))
    if rule.house_rule:
        case.notes.append(rule.house_rule)
    case.event = case.event.model_copy(update={"distance": Length(value=case.scaled(height), unit=case.unit)})
    return False


def _roll_checks(case: Case[Any, Any, Any], rule: Climbing, climb: Climb) -> tuple[Fraction, bool]:
    """Rolls the climb's checks. Returns the height reached, and whether the last check caused a fall."""
    traits, height, end = case.subject.traits, climb.start.feet, climb.end.feet
    speed = traits.speed or _USUAL_SPEED_FEET
    given: Check = "roll" if case.inputs.climb_check is None else case.inputs.climb_check
    climbs_on = _choose(case, rule, climb, speed)
    for number in range(1, _MOST_CHECKS + 1):
        if given == "skip":
            break
        result = make_check(case, f"{_CLIMB} {number}", given, traits.climb_bonus, climb.dc, shown_as=rule.skill)
        if rule.falls(case.options, result):
            return height, True
        step = rule.feet(result, speed)
        # A total that the player rolled is reused for every check, so any progress completes the climb.
        if climbs_on and step and isinstance(given, int):
            return end, False
        height = min(end, height + step) if end > height else max(end, height - step)
        if height == end or not climbs_on or isinstance(given, int):
            break
    return height, False


def _choose(case: Case[Any, Any, Any], rule: Climbing, climb: Climb, speed: int) -> bool:
    """Opens the climber's choices. Returns whether to keep rolling checks until the climb ends."""
    prompt = say("climb.ask", "{skill} check to climb, DC {dc}", skill=words_for(rule.skill), dc=climb.dc)
    offer_roll(case, "climb_check", prompt, case.subject.traits.climb_bonus, climb.dc)
    by_default = case.event.round_seconds is None
    step, way = rule.feet(Result(0, None), speed), abs(climb.end.feet - climb.start.feet)
    if step < way:
        labels: dict[Answer, str] = {
            False: say("climb.once", "One check: {length} on a success", length=case.length(step)),
            True: say("climb.allTheWay", "All {length}, with as many checks as it takes", length=case.length(way)),
        }
        options: dict[Answer, str] = {by_default: labels[by_default], **labels}
        case.ask(case.subject, "climbs_on", say("climb.askHowFar", "How far?"), options)
    return by_default if case.inputs.climbs_on is None else bool(case.inputs.climbs_on)


def _describe(case: Case[Any, Any, Any], climb: Climb, height: Fraction) -> None:
    name, start, end = case.subject.name, climb.start.feet, climb.end.feet
    length = case.length(abs(height - start))
    case.stays = True
    if height == start:
        case.title = say("climb.noProgress", "{name} makes no progress on the climb", name=name)
    elif height > start:
        case.title = public(say("climb.up", "{name} climbs up {length}", name=name, length=length))
    else:
        case.title = public(say("climb.down", "{name} climbs down {length}", name=name, length=length))
    if height != end:
        case.climbed_to = height
        case.lead = public(say("climb.toGo", "{length} to go.", length=case.length(abs(end - height))))
