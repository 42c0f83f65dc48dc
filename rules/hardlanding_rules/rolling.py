"""Exploding dice, and the ways that games roll a check."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any, Literal

from .case import Case, Party
from .dice import Dice

# A d2 gets this far once in a million rolls. A d1 would never stop.
_MAX_EXPLOSIONS = 20


@dataclass(frozen=True)
class CheckDice:
    """How a game rolls a check.

    With `under`, the check passes at or below its target, and a bonus raises the target. With `explodes="highest"`,
    each highest face adds another die, repeatedly. With `"both-ends"`, the highest total adds a second roll, and the
    lowest subtracts a second roll. A `wild` die is rolled as well, and the better result counts.
    """

    dice: Dice
    under: bool = False
    explodes: Literal["highest", "both-ends"] | None = None
    wild: Dice | None = None

    def with_bonus(self, bonus: int | None) -> Dice:
        return self.dice if self.under else self.dice._replace(plus=self.dice.plus + (bonus or 0))

    def target(self, dc: int, bonus: int | None) -> int:
        return dc + (bonus or 0) if self.under else dc

    def roll(self, case: Case[Any, Any, Any], labels: Iterator[str], bonus: int | None, who: Party[Any]) -> int:
        total = self._total(case, labels, self.with_bonus(bonus), who)
        if self.wild is None:
            return total
        wild_total = replace(self, dice=self.wild, wild=None).roll(case, labels, bonus, who)
        return min(total, wild_total) if self.under else max(total, wild_total)

    def _total(self, case: Case[Any, Any, Any], labels: Iterator[str], dice: Dice, who: Party[Any]) -> int:
        if self.explodes == "highest":
            return _exploded(case, labels, dice, who, is_damage=False)
        total = case.roll(next(labels), dice, who, is_damage=False)
        shown = total - dice.plus
        if self.explodes and shown in (dice.number, dice.number * dice.sides):
            again = case.roll(next(labels), dice._replace(plus=0), who, is_damage=False)
            return total - again if shown == dice.number else total + again
        return total


D20 = CheckDice(Dice(1, 20))
PERCENTILE = CheckDice(Dice(1, 100), under=True)


def numbered(label: str) -> Iterator[str]:
    """Yields `label`, `label 2`, `label 3` and so on, for a roll's extra dice. All share one translated term."""
    yield label
    yield from (f"{label} {number}" for number in count(2))


def roll_exploding(
    case: Case[Any, Any, Any], label: str, dice: Dice, who: Party[Any] | None = None, *, is_damage: bool = True
) -> int:
    """Rolls dice where each highest face adds a die. The added dice are separate rolls, so faces match formulas."""
    return _exploded(case, numbered(label), dice, who or case.subject, is_damage=is_damage)


def _exploded(case: Case[Any, Any, Any], labels: Iterator[str], dice: Dice, who: Party[Any], *, is_damage: bool) -> int:
    total = 0
    for label in islice(labels, _MAX_EXPLOSIONS + 1):
        total += case.roll(label, dice, who, is_damage=is_damage)
        dice = Dice(case.dice.faces(who.id, label, dice.number, dice.sides).count(dice.sides), dice.sides)
        if not dice.number:
            break
    return total
