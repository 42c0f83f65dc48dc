"""Works out exact odds, by playing an event once for each total of each of its rolls."""

from collections.abc import Generator, Iterator
from math import prod
from typing import NamedTuple

from ..events import Event
from ..outcomes import Ongoing
from ..playout import next_round
from ..rulebook import Rulebook
from .tally import MAX_RUNS, MAX_STEPS, Run, Tally
from .totals import ChosenDice, Total, above_lowest


class _Position(NamedTuple):
    """The state between two steps. `waiting` is this round's unresolved events, and `rolled` is every total so far."""

    round: int
    waiting: tuple[Event, ...]
    going_on: tuple[Ongoing, ...]
    rolled: tuple[Total, ...]
    run: Run


class _Branch(NamedTuple):
    """The next step from `position`, with its first rolls set to `chosen`."""

    position: _Position
    chosen: tuple[Total, ...] = ()


def count(book: Rulebook, event: Event, pulses: int, tally: Tally) -> Generator[float, None, bool]:
    """Adds every way that the event can go to `tally`.

    Returns False if there are too many ways, or if the rule set uses more of a roll than its total.
    """
    pending = [iter([_Branch(_Position(0, (event,), (), (), Run()))])]
    steps = 0
    while pending:
        branch = next(pending[-1], None)
        if branch is None:
            pending.pop()
            continue
        position, dice = branch.position, ChosenDice(branch.chosen)
        current, *waiting = position.waiting
        outcome = book.resolve(current, "", dice)
        rolled = (*position.rolled, *dice.totals)
        steps += 1
        if not dice.is_countable or steps > MAX_STEPS or _are_too_many(rolled):
            return False
        pending.append(_other_totals(branch, tuple(dice.totals)))
        going_on = (*position.going_on, *(effect for effect in outcome.effects if isinstance(effect, Ongoing)))
        after = _Position(position.round, tuple(waiting), going_on, rolled, position.run.after(current, outcome))
        if not waiting:
            events = next_round(event, after.round + 1, going_on, pulses)
            after = after._replace(round=after.round + 1, waiting=tuple(events), going_on=())
        if after.waiting:
            pending.append(iter([_Branch(after)]))
        else:
            tally.add(after.run, prod(total.chance for total in rolled))
        yield tally.weight
    return True


def _are_too_many(rolled: tuple[Total, ...]) -> bool:
    """Whether these rolls have too many combinations of totals. If no path has too many, neither has the event."""
    ways = prod(dice.number * (dice.sides - 1) + 1 for dice, _, _ in rolled)
    return ways > (MAX_STEPS if len(rolled) == 1 else MAX_RUNS)


def _other_totals(branch: _Branch, totals: tuple[Total, ...]) -> Iterator[_Branch]:
    """Yields the step's other branches: each higher total of each roll that `branch` left at its lowest."""
    for place in range(len(branch.chosen), len(totals)):
        for total in above_lowest(totals[place].dice):
            yield _Branch(branch.position, (*totals[:place], total))
