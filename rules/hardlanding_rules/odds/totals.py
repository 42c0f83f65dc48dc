"""A roll's possible totals, and a dice source that returns chosen totals."""

from collections.abc import Iterator
from typing import NamedTuple

from ..dice import Dice, DiceSource

# Totals rarer than one in this many are skipped, except the lowest and highest. They change no figure that is shown,
# and most totals of a large roll are that rare.
_ONE_IN = 10**12


class Total(NamedTuple):
    """One possible total of a roll, and its probability."""

    dice: Dice
    value: int
    chance: float


class ChosenDice(DiceSource):
    """A dice source that returns the chosen totals in order, and then the lowest total of each further roll."""

    def __init__(self, chosen: tuple[Total, ...]) -> None:
        super().__init__("", "")
        self.totals = list(chosen)
        self.is_countable = True
        self._places: dict[tuple[str, str], int] = {}

    def roll(self, body: str, label: str, number: int, sides: int) -> list[int]:
        # Real dice give the same faces for a label that is used again.
        dice, place = Dice(number, sides), self._places.setdefault((body, label), len(self._places))
        if place == len(self.totals):
            self.totals.append(Total(dice, number, float(sides) ** -number))
        self.is_countable &= self.totals[place].dice == dice
        face, higher = divmod(self.totals[place].value, number)
        return [face + 1] * higher + [face] * (number - higher)

    def draws(self, body: str, label: str, number: int, *, changes_damage: bool = True) -> tuple[int, ...]:
        self.is_countable &= not changes_damage
        return super().draws(body, label, number)


def above_lowest(dice: Dice) -> Iterator[Total]:
    """Yields each total above the lowest, with its probability.

    The ways to roll each total are the coefficients of (1 + x + ... + x^(sides-1))^number. Differentiating that
    polynomial gives each coefficient from three earlier ones, so 1,000 dice need no table of partial sums.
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
        if following * _ONE_IN >= all_ways or extra == spread - 1:
            yield Total(dice, number + extra + 1, following / all_ways)
