"""Estimates the odds of a jump or burn by simulating all runs together. Runs in the same state share a round's work.

Jumpers do not affect one another here, so each is simulated alone, and identical jumpers are simulated once.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..events import Event
from ..outcomes import Ongoing
from ..playout import next_round
from ..rulebook import Rulebook
from .round_results import NotByTotalsError, Round, RoundResults
from .tally import MAX_RUNS, Run, Tally

# Every jumper is simulated under the same id, so that cached results can be reused between jumpers.
_JUMPER = "jumper"


class _Crowd(NamedTuple):
    """A number of runs with the same history. `ongoing` is their state for the next round, or None before the start."""

    runs: int
    run: Run
    ongoing: Ongoing | None


def play_as_crowds(book: Rulebook, event: Event, pulses: int, tally: Tally) -> Iterator[float]:
    """Simulates the event into `tally`, yielding progress. Raises NotByTotalsError if this method does not apply."""
    if event.kind == "jump":
        yield from _play_stick(book, event, tally)
    else:
        for ending in _endings(RoundResults(book), event, _Crowd(MAX_RUNS, Run(), None), pulses):
            if ending:
                tally.add_for(event.subject.id, *ending)
            yield 0
    tally.runs, tally.weight = MAX_RUNS, MAX_RUNS


def _play_stick(book: Rulebook, event: Event, tally: Tally) -> Iterator[float]:
    """Simulates each jumper in a stick. The exit from the aircraft must deal no damage and give fixed states."""
    exit_, again = (book.resolve(event.model_copy(update={"seed": None}), key) for key in ("one", "another"))
    start = Run().after(event, exit_)
    going_on = [effect for effect in exit_.effects if isinstance(effect, Ongoing)]
    is_fixed = going_on == [effect for effect in again.effects if isinstance(effect, Ongoing)]
    if not is_fixed or start.harm or start.rolls or len(going_on) != len(event.bodies):
        raise NotByTotalsError
    results, bodies = RoundResults(book), {body.id: body for body in event.bodies}
    played: dict[str, str] = {}
    for index, ongoing in enumerate(going_on):
        jumper = bodies[ongoing.target].model_copy(update={"id": _JUMPER, "name": _JUMPER})
        likeness = jumper.model_dump_json() + ongoing.state.model_dump_json()
        if likeness in played:
            tally.repeat(played[likeness], ongoing.target)
            continue
        played[likeness] = ongoing.target
        alone = event.model_copy(update={"subject": jumper, "stick": None})
        for ending in _endings(results, alone, _Crowd(MAX_RUNS, start, replace(ongoing, target=_JUMPER))):
            if ending:
                tally.add_for(ongoing.target, *ending, played_as=_JUMPER)
            yield index / len(going_on)


def _endings(
    results: RoundResults, first: Event, everyone: _Crowd, pulses: int = 0
) -> Iterator[tuple[Run, int] | None]:
    """Yields each way that one body's rounds end, with its number of runs. Yields None for a step that ends no run."""
    crowds, number, body = [everyone], 1 if everyone.ongoing else 0, first.subject.model_dump_json()
    while crowds:
        merged: dict[tuple[str, int], _Crowd] = {}
        for crowd in crowds:
            events = next_round(first, number, [crowd.ongoing], pulses) if crowd.ongoing else [first]
            if not events:
                yield crowd.run, crowd.runs
                continue
            situation = body + (crowd.ongoing.state.model_dump_json() if crowd.ongoing else "")
            for outcome, runs in results.of(Round(events[0], situation), crowd.runs):
                run = crowd.run.after(events[0], outcome)
                later = next((effect for effect in outcome.effects if isinstance(effect, Ongoing)), None)
                if later:
                    key = (later.state.model_dump_json(), id(run))
                    merged[key] = _Crowd(runs + (merged[key].runs if key in merged else 0), run, later)
                yield None if later else (run, runs)
        crowds, number = list(merged.values()), number + 1
