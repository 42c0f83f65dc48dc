"""The reply to an event whose `type` is `odds`."""

from dataclasses import dataclass, field
from typing import Literal

from ..outcomes import DamageType
from ..text import Phrase


@dataclass(slots=True)
class Bar:
    """The chance of damage from `low` to `high`."""

    low: int
    high: int
    share: float


@dataclass(slots=True)
class AtLeast:
    """The chance of this much damage or more. It is 1 only if nothing less came up."""

    amount: int
    share: float


@dataclass(slots=True)
class TargetOdds:
    """One body's total damage. `formula` is its likeliest damage dice, such as `3d6 + 2d10`; `crash` is for jumps.

    For any amount, the first of `at_least` that is no smaller holds.
    """

    target: str
    name: str
    average: float
    min: int
    max: int
    histogram: list[Bar]
    at_least: list[AtLeast]
    damage_types: list[DamageType]
    formula: str | None = None
    crash: float | None = None

    def chance_of(self, amount: int) -> float:
        """Returns the chance of `amount` damage or more."""
        return next((entry.share for entry in self.at_least if entry.amount >= amount), 0)


@dataclass(slots=True)
class Odds:
    """The reply to an event sent as `odds`. `warnings` are what the GM should know first.

    `runs` is how often the event was played: with other dice if `simulated`, and else once for each way that it can go.
    `note` says which, and ends with `scope`: what the totals add up, if that is more than one hit.
    """

    id: str
    runs: int
    note: str
    targets: list[TargetOdds]
    simulated: bool
    warnings: list[str] = field(default_factory=list)
    texts: list[Phrase] = field(default_factory=list)
    type: Literal["odds"] = "odds"
    scope: str | None = None
