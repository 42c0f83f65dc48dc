"""Adds up the runs of an event, each with its weight, into odds."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..events import Body, Event
from ..outcomes import Damage, DamageType, Outcome, Roll
from ..text import phrases_in, say, sentences
from .reply import AtLeast, Bar, Odds, TargetOdds

# How much work one request may cause. A step is one resolved event, and a run is all the steps to its end.
MAX_RUNS = 2000
MAX_STEPS = 20_000
_MAX_BARS = 12
_DECIMALS = 4


class Run(NamedTuple):
    """One playthrough of an event so far, reduced to the parts that affect the odds."""

    harm: tuple[Damage, ...] = ()
    rolls: tuple[Roll, ...] = ()
    crashed: tuple[str, ...] = ()
    warnings: list[str] | None = None

    def after(self, event: Event, outcome: Outcome) -> "Run":
        """Returns the run extended by `outcome`, or the same object if the outcome adds nothing."""
        harm = [effect for effect in outcome.effects if isinstance(effect, Damage)]
        rolls = [roll for roll in outcome.rolls if roll.is_damage]
        if not (harm or rolls or outcome.crashed or self.warnings is None):
            return self
        return Run(
            (*self.harm, *harm),
            (*self.rolls, *rolls),
            (*self.crashed, event.subject.id) if outcome.crashed else self.crashed,
            (outcome.card.warnings or []) if self.warnings is None else self.warnings,
        )


@dataclass
class _BodyTally:
    body: Body
    totals: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    formulas: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    damage_types: set[DamageType] = field(default_factory=set)
    crashes: float = 0


class Tally:
    def __init__(self, event: Event, pulses: int) -> None:
        self._event, self._pulses = event, pulses
        self._bodies = {body.id: _BodyTally(body) for body in event.bodies}
        self._warnings: dict[str, None] = {}
        self._sums_locations = False
        self.runs = 0
        self.weight = 0.0

    def add(self, run: Run, weight: float = 1) -> None:
        for body in self._bodies:
            self.add_for(body, run, weight)
        self.runs += 1
        self.weight += weight

    def add_for(self, body: str, run: Run, weight: float, *, played_as: str | None = None) -> None:
        """Adds one body's part of a run. The caller must update `runs` and `weight`."""
        tally, body = self._bodies[body], played_as or body
        harm = [damage for damage in run.harm if damage.target == body]
        tally.totals[sum(damage.amount for damage in harm)] += weight
        tally.damage_types.update(damage.damage_type for damage in harm)
        if formula := " + ".join(roll.formula for roll in run.rolls if roll.body == body):
            tally.formulas[formula] += weight
        if body in run.crashed:
            tally.crashes += weight
        self._sums_locations |= len({damage.location for damage in harm} - {None}) > 1
        self._warnings |= dict.fromkeys(run.warnings or ())

    def repeat(self, played: str, alike: str) -> None:
        """Copies the odds of the body `played` to the identical body `alike`."""
        self._bodies[alike] = replace(self._bodies[played], body=self._bodies[alike].body)

    def odds(self, *, simulated: bool) -> Odds:
        scope, warnings = self._scope(), list(self._warnings)
        note = sentences(self._method(simulated=simulated), scope)
        targets = [self._of(tally) for tally in self._bodies.values()]
        if self._event.kind == "drop":
            del targets[0]  # The object itself.
        texts = phrases_in([note, scope, *warnings])
        return Odds(self._event.id, self.runs, note, targets, simulated, warnings, texts, scope=scope or None)

    def _method(self, *, simulated: bool) -> str:
        if not simulated:
            return say("odds.exact", "These odds are exact.")
        if self.runs == 1:
            return say("odds.oneRun", "Simulated from 1 run.")
        return say("odds.runs", "Simulated from {runs} runs.", runs=self.runs)

    def _scope(self) -> str:
        if self._event.kind != "burn":
            return say("odds.locations", "That is all locations together.") if self._sums_locations else ""
        if self._pulses == 1:
            return say("odds.onePulse", "That counts 1 more pulse.")
        return say("odds.pulses", "That counts {pulses} more pulses.", pulses=self._pulses)

    def _of(self, tally: _BodyTally) -> TargetOdds:
        shares = {total: weight / self.weight for total, weight in sorted(tally.totals.items())}
        # A burn has no formula, because its dice depend on how many pulses are counted.
        likeliest = max(tally.formulas, key=tally.formulas.__getitem__, default=None)
        return TargetOdds(
            target=tally.body.id,
            name=tally.body.name,
            average=round(sum(total * share for total, share in shares.items()), 2),
            min=min(shares),
            max=max(shares),
            histogram=_histogram(shares),
            at_least=_at_least(shares),
            damage_types=sorted(tally.damage_types),
            formula=None if self._event.kind == "burn" else likeliest,
            crash=round(tally.crashes / self.weight, _DECIMALS) if self._event.kind == "jump" else None,
        )


def _histogram(shares: dict[int, float]) -> list[Bar]:
    low, high = min(shares), max(shares)
    width = (high - low) // _MAX_BARS + 1
    bars = [Bar(start, min(start + width - 1, high), 0) for start in range(low, high + 1, width)]
    for total, share in shares.items():
        bars[(total - low) // width].share += share
    return [Bar(bar.low, bar.high, round(bar.share, _DECIMALS)) for bar in bars]


def _at_least(shares: dict[int, float]) -> list[AtLeast]:
    """Lists the chance of each total or more.

    Where several totals round to the same chance only the highest is kept, so that 1,000 dice still give a short list.
    """
    least, smallest_share = min(shares), 10**-_DECIMALS
    entries: list[AtLeast] = []
    chance = 0.0
    for total, share in reversed(shares.items()):
        chance += share
        # Rounding must not turn a small chance into 0, or a large chance into 1.
        rounded = 1 if total == least else min(max(round(chance, _DECIMALS), smallest_share), 1 - smallest_share)
        if not entries or rounded != entries[-1].share:
            entries.append(AtLeast(total, rounded))
    return entries[::-1]
