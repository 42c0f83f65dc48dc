"""The odds of an event: exact where every dice total can be enumerated, and simulated otherwise."""

from collections.abc import Generator
from contextlib import suppress

from ..events import Event
from ..playout import BURN_PULSES
from ..rulebook import Rulebook
from .counting import count
from .crowding import play_as_crowds
from .reply import Odds, TargetOdds
from .round_results import NotByTotalsError
from .simulating import simulate
from .tally import Tally

__all__ = ["Odds", "TargetOdds", "work_out_odds"]


def work_out_odds(
    book: Rulebook, event: Event, key: str, pulses: int = BURN_PULSES, runs: int | None = None
) -> Generator[float, None, Odds]:
    """Computes an event's odds, yielding progress from 0 to 1. Given `runs`, simulates that many runs."""
    tally = Tally(event, pulses)
    if runs is None and (yield from count(book, event, pulses, tally)):
        return tally.odds(simulated=False)
    if runs is None and event.kind in ("jump", "burn") and not event.state:
        tally = Tally(event, pulses)
        with suppress(NotByTotalsError):
            yield from play_as_crowds(book, event, pulses, tally)
            return tally.odds(simulated=True)
    tally = Tally(event, pulses)
    yield from simulate(book, event, key, pulses, runs, tally)
    return tally.odds(simulated=True)
