"""Works out exact odds, by playing an event once for each total of each of its rolls."""

from collections.abc import Generator, Iterator
from math import prod
from typing import NamedTuple

from ..dice import Dice, DiceSource
from ..events import Event
from ..outcomes import Ongoing
from ..playout import next_round
from ..rulebook import Rulebook
from .tally import MAX_RUNS, MAX_STEPS, Run, Tally


class _Total(NamedTuple):
    """What one roll comes to, and how likely that is."""

    dice: Dice
    value: int
    chance: float


class _Position(NamedTuple):
    """A point between two steps. `waiting` are this round's events still to resolve, and `rolled` is all so far."""

    round: int
    waiting: tuple[Event, ...]
    going_on: tuple[Ongoing, ...]
    rolled: tuple[_Total, ...]
    run: Run


class _Branch(NamedTuple):
    """The next step from `position`, with its first rolls set to `chosen`."""

    position: _Position
    chosen: tuple[_Total, ...] = ()


class _ChosenDice(DiceSource):
    """Gives the chosen totals in turn, and then each further roll's lowest."""

    def __init__(self, chosen: tuple[_Total, ...]) -> None:
        super().__init__("", "")
        self.totals = list(chosen)
        self.is_countable = True
        self._places: dict[tuple[str, str], int] = {}

    def roll(self, body: str, label: str, number: int, sides: int) -> list[int]:
        # Real dice give the same faces for a label that is used again.
        dice, place = Dice(number, sides), self._places.setdefault((body, label), len(self._places))
        if place == len(self.totals):
            self.totals.append(_Total(dice, number, float(sides) ** -number))
        self.is_countable &= self.totals[place].dice == dice
        face, higher = divmod(self.totals[place].value, number)
        return [face + 1] * higher + [face] * (number - higher)

    def draws(self, body: str, label: str, number: int, *, changes_damage: bool = True) -> tuple[int, ...]:
        self.is_countable &= not changes_damage
        return super().draws(body, label, number)


def count(book: Rulebook, event: Event, pulses: int, tally: Tally) -> Generator[float, None, bool]:
    """Gives up, with False, once it is clear that there are too many ways or that totals are not all that counts."""
    pending = [iter([_Branch(_Position(0, (event,), (), (), Run()))])]
    steps = 0
    while pending:
        branch = next(pending[-1], None)
        if branch is None:
            pending.pop()
            continue
        position, dice = branch.position, _ChosenDice(branch.chosen)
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


def _are_too_many(rolled: tuple[_Total, ...]) -> bool:
    """If no path's rolls can go more than so many ways, neither can the whole event."""
    ways = prod(dice.number * (dice.sides - 1) + 1 for dice, _, _ in rolled)
    return ways > (MAX_STEPS if len(rolled) == 1 else MAX_RUNS)


def _other_totals(branch: _Branch, totals: tuple[_Total, ...]) -> Iterator[_Branch]:
    """For each roll that the branch left at its lowest, the same step with each higher total."""
    for place in range(len(branch.chosen), len(totals)):
        for total in _above_lowest(totals[place].dice):
            yield _Branch(branch.position, (*totals[:place], total))


def _above_lowest(dice: Dice) -> Iterator[_Total]:
    """The ways to roll each total are the coefficients of (1 + x + ... + x^(sides-1))^number.

    Differentiating that gives each from three earlier ones, so 1,000 dice need no table of partial sums.
    """
    number, sides, _ = dice
    spread, all_ways = number * (sides - 1), sides**number
    ways = [0] * sides + [1]
    for extra in range(spread):
        following = (
            (extra + number) * ways[-1]
            + (extra + 1 - sides * (number + 1)) * ways[-sides]
            + (spread - extra + sides) * ways[-sides - 1]
        ) // (extra + 1)
        ways.append(following)
        yield _Total(dice, number + extra + 1, following / all_ways)
