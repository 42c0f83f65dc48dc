"""Estimates odds by playing an event to its end many times, with other dice."""

from collections.abc import Iterator

from ..dice import derive_seed
from ..events import Event
from ..playout import play_out
from ..rulebook import Rulebook
from .tally import MAX_RUNS, MAX_STEPS, Run, Tally


def simulate(book: Rulebook, event: Event, key: str, pulses: int, runs: int | None, tally: Tally) -> Iterator[float]:
    """Unless `runs` is given, it starts no run past the limit of steps. It always finishes one that it has begun."""
    steps, done = 0, 0.0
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
