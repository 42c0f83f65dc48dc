"""Estimates odds by playing an event to its end many times, with different dice each time."""

from collections.abc import Iterator

from ..dice import DiceSource, derive_seed
from ..events import Event
from ..outcomes import Outcome
from ..playout import play_out
from ..rulebook import Rulebook
from ..ruleset import RuleSet
from .tally import MAX_RUNS, MAX_STEPS, Run, Tally

_MAX_CACHED = 2000


class _WatchedDice(DiceSource):
    were_used = False

    def draws(self, body: str, label: str, number: int, *, changes_damage: bool = True) -> tuple[int, ...]:
        self.were_used = True
        return super().draws(body, label, number)


class _CachingBook(Rulebook):
    """A rulebook that caches the outcomes of rounds that roll no dice. Most rounds of a jump roll none."""

    def __init__(self, rules: RuleSet, first: Event) -> None:
        super().__init__([rules])
        self._first = first
        self._without_dice: dict[tuple[str, str], Outcome] = {}

    def resolve(self, event: Event, key: str, dice: DiceSource | None = None) -> Outcome:
        if event.id == self._first.id or event.state is None:
            return super().resolve(event, key)  # Not cached: its inputs and height may differ from later rounds'.
        situation = (event.subject.id, event.state.model_dump_json())
        if outcome := self._without_dice.get(situation):
            return outcome
        watched = _WatchedDice(key, event.id, event.seed)
        outcome = super().resolve(event, key, watched)
        if not watched.were_used and len(self._without_dice) < _MAX_CACHED:
            self._without_dice[situation] = outcome
        return outcome


def simulate(book: Rulebook, event: Event, key: str, pulses: int, runs: int | None, tally: Tally) -> Iterator[float]:
    """Adds simulated runs to `tally`, yielding progress.

    Unless `runs` is given, no run starts after MAX_RUNS runs or MAX_STEPS steps. A run that has started always
    finishes.
    """
    book, steps, done = _CachingBook(book[event.rules], event), 0, 0.0
    while done < 1:
        # Another key and seed for each run, so that runs differ and none shows the event's real dice.
        name, run = f"odds {tally.runs}", Run()
        played = event if event.seed is None else event.model_copy(update={"seed": derive_seed(event.seed, name)})
        for step in play_out(book, played, f"{name} {key}", pulses):
            run = run.after(step.event, step.outcome)
            steps += 1
            yield done
        tally.add(run)
        done = tally.runs / runs if runs else max(tally.runs / MAX_RUNS, steps / MAX_STEPS)
