"""How wide a gap a body can clear."""

from fractions import Fraction
from typing import Any, NamedTuple

from ..case import Case
from ..text import public, say


class Reach(NamedTuple):
    """The widest gaps that a body can leap, in feet. None means unknown.

    `running` needs a run of `run_up`. `with_check` is the widest gap that the game's `long_jump` check can clear, and
    the run-up for that check.
    """

    standing: Fraction | int | None = None
    running: Fraction | int | None = None
    run_up: Fraction | int = 0
    with_check: tuple[int, int] | None = None


def falls_short(case: Case[Any, Any, Any], gap_feet: Fraction) -> str:
    gap, leap = case.length(gap_feet), case.rules.leap
    standing, running, run_up, _ = leap(case.options, case.subject.traits) if leap else Reach()
    if standing is None or running is None:
        return public(say("leap.short", "The leap falls short of a gap of {gap}.", gap=gap))
    if standing == running:
        most = case.length(running)
        return say("leap.shortOf", "The leap falls short: the gap is {gap}, and they clear {most}.", gap=gap, most=most)
    return say(
        "leap.shortOfRun",
        "The leap falls short: the gap is {gap}, and they clear {standing}, or {running} after a run of {run}.",
        gap=gap,
        standing=case.length(standing),
        running=case.length(running),
        run=case.length(run_up),
    )


def clears_gap(case: Case[Any, Any, Any], gap_feet: Fraction) -> bool:
    """Tries the game's check for a gap that is too wide for a plain leap."""
    if not (case.event.long_jump and case.rules.long_jump):
        case.opening.append(falls_short(case, gap_feet))
        return False
    gap = case.length(gap_feet)
    if not case.rules.long_jump(case, gap_feet):
        case.opening.append(public(say("leap.jumpShort", "The Long Jump falls short of a gap of {gap}.", gap=gap)))
        return False
    case.stays = True
    case.title = public(say("leap.clears", "{name} clears a gap of {gap}", name=case.subject.name, gap=gap))
    case.lead = say("leap.jumpSucceeds", "The Long Jump succeeds.")
    return True
