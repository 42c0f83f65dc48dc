"""Distributes many runs among a round's possible outcomes, calling the rule set as few times as possible."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ..dice import Dice
from ..events import Event
from ..outcomes import Damage, Move, Ongoing, Outcome
from ..rulebook import Rulebook
from .tally import MAX_STEPS
from .totals import ChosenDice, Total, above_lowest

_GOLDEN_RATIO = (1 + 5**0.5) / 2

_Share = tuple[Total, int]


class NotByTotalsError(Exception):
    """The rule set uses more of its dice than their totals, or has too many states."""


class Round(NamedTuple):
    """A round with its first rolls set to `chosen`. Events with the same `situation` resolve the same way."""

    event: Event
    situation: str
    chosen: tuple[Total, ...] = ()

    def with_total(self, total: Total) -> "Round":
        return Round(self.event, self.situation, (*self.chosen, total))


class _Result(NamedTuple):
    """A round's outcome, with each roll in `unchosen` at its lowest total."""

    outcome: Outcome
    unchosen: list[Total]

    @property
    def odds_key(self) -> object:
        """The parts of the result that affect the odds, for comparing results."""
        effects = [effect for effect in self.outcome.effects if not isinstance(effect, Move)]
        formulas = [roll.formula for roll in self.outcome.rolls if roll.is_damage]
        return effects, formulas, self.unchosen, self.outcome.crashed

    @property
    def only_damage_is_left(self) -> bool:
        effects, rolls = self.outcome.effects, self.outcome.rolls[-len(self.unchosen) :]
        has_ended = not any(isinstance(effect, Ongoing) for effect in effects)
        hurts = any(isinstance(effect, Damage) for effect in effects)
        return has_ended and hurts and all(roll.is_damage for roll in rolls)


class RoundResults:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        # Rounding offsets are evenly spread and deterministic, so that a dialog's odds do not flicker as it is edited.
        self._offsets = (step * _GOLDEN_RATIO % 1 for step in count(1))
        self._results: dict[tuple[str, tuple[Total, ...]], _Result] = {}
        self._endings: dict[str, Round] = {}

    def of(self, round_: Round, runs: int) -> Iterator[tuple[Outcome, int]]:
        """Yields each outcome of the round, with its share of `runs`."""
        result = self._result(round_)
        if not result.unchosen:
            yield result.outcome, runs
            return
        shares = list(self._shares(result.unchosen[0], runs))
        if result.only_damage_is_left:
            # A crash rolls the same damage dice whatever led to it, so reuse the first such round's cached results.
            round_ = self._endings.setdefault(repr(result.odds_key), round_)
        else:
            shares = self._merged(round_, shares)
        for total, share in shares:
            yield from self.of(round_.with_total(total), share)

    def _result(self, round_: Round) -> _Result:
        key = (round_.situation, round_.chosen)
        if key not in self._results:
            dice = ChosenDice(round_.chosen)
            outcome = self._book.resolve(round_.event, "", dice)
            if not dice.is_countable or len(self._results) > MAX_STEPS:
                raise NotByTotalsError
            unchosen = dice.totals[len(round_.chosen) :]
            for lowest in range(len(unchosen) + 1):
                same = (round_.situation, (*round_.chosen, *unchosen[:lowest]))
                self._results[same] = _Result(outcome, unchosen[lowest:])
        return self._results[key]

    def _shares(self, lowest: Total, runs: int) -> Iterator[_Share]:
        """Splits `runs` among a roll's totals in proportion to their chances. One offset decides all the rounding."""
        reached, given = next(self._offsets), 0
        for total in (lowest, *_higher(lowest.dice)):
            reached += total.chance * runs
            if share := min(int(reached), runs) - given:
                given += share
                yield total, share

    def _merged(self, round_: Round, shares: list[_Share]) -> list[_Share]:
        """Merges ranges of a check's totals. A range whose two ends give the same result is assumed to be uniform."""
        if len(shares) < 2:
            return shares
        low, high = (self._result(round_.with_total(total)) for total, _ in (shares[0], shares[-1]))
        if low.odds_key == high.odds_key and (not low.unchosen or low.only_damage_is_left):
            return [(shares[0][0], sum(share for _, share in shares))]
        middle = len(shares) // 2
        return self._merged(round_, shares[:middle]) + self._merged(round_, shares[middle:])


@lru_cache(maxsize=64)
def _higher(dice: Dice) -> tuple[Total, ...]:
    return tuple(above_lowest(dice))
