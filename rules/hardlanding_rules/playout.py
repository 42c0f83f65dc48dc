"""Plays an event and all its later rounds, taking the default for every choice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .dice import derive_seed
from .errors import RulesError
from .events import Event
from .outcomes import Ongoing, Outcome
from .rulebook import Rulebook
from .text import say

# A burn lasts until someone stops it, so it is played for a fixed number of pulses.
BURN_PULSES = 3
MAX_PULSES = 1000
_MAX_ROUNDS = 5000


class Step(NamedTuple):
    """One resolved event. Round 0 is the original event."""

    round: int
    event: Event
    outcome: Outcome


def play_out(book: Rulebook, event: Event, key: str, pulses: int = BURN_PULSES) -> Iterator[Step]:
    number, events = 0, [event]
    while events:
        going_on: list[Ongoing] = []
        for current in events:
            outcome = book.resolve(current, key)
            yield Step(number, current, outcome)
            going_on += [effect for effect in outcome.effects if isinstance(effect, Ongoing)]
        number += 1
        events = next_round(event, number, going_on, pulses)


def next_round(first: Event, number: int, going_on: Sequence[Ongoing], pulses: int) -> list[Event]:
    """Builds the events of round `number`.

    The inputs of `first` are repeated each round, unless `first` is itself a later round, with a `state`.
    """
    if not going_on or (first.kind == "burn" and number > pulses):
        return []
    if number > _MAX_ROUNDS:
        raise RulesError(
            say(
                "error.tooManyRounds",
                "That would take over {most} rounds. Give a longer round or a shorter distance.",
                most=_MAX_ROUNDS,
            )
        )
    bodies = {body.id: body for body in first.bodies}
    inputs = {} if first.state else first.inputs
    shared = {"id": f"{first.id}/{number}", "inputs": inputs, "stick": None, "distance": None}
    if first.seed is not None:
        shared["seed"] = derive_seed(first.seed, f"round {number}")
    return [
        first.model_copy(update={**shared, "subject": bodies[effect.target], "state": effect.state})
        for effect in going_on
    ]
