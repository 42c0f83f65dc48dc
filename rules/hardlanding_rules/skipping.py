"""Merges "quiet" rounds, in which a body only falls straight down, so that a client need not request each round."""

from dataclasses import replace

from .events import Event
from .outcomes import Move, Ongoing, Outcome
from .rulebook import Rulebook

# Keeps one request from delaying other games' events. The client asks again for the remaining rounds.
_MOST_ROUNDS = 100


def skip_quiet_rounds(book: Rulebook, event: Event, key: str) -> Outcome:
    """Resolves consecutive quiet rounds, and returns the last outcome with their combined travel.

    If the first round is not quiet, returns that round's outcome.
    """
    outcome, down = book.resolve(event, key), 0.0
    for _ in range(_MOST_ROUNDS):
        if not (ongoing := _goes_straight_on(outcome)):
            break
        later = book.resolve(event.model_copy(update={"state": ongoing.state, "distance": None, "inputs": {}}), key)
        if not _goes_straight_on(later):
            break
        down += sum(effect.down for effect in outcome.effects if isinstance(effect, Move))
        outcome = later
    effects = [replace(each, down=each.down + down) if isinstance(each, Move) else each for each in outcome.effects]
    return replace(outcome, effects=effects)


def _goes_straight_on(outcome: Outcome) -> Ongoing | None:
    """Returns the `Ongoing` effect of a quiet round: a round with no rolls, no harm and no sideways drift.

    Drift is excluded because only the client knows the ground that the body drifts over.
    """
    match outcome.effects:
        case [Move(east=0, north=0), Ongoing(height=float()) as ongoing] | [Ongoing(height=float()) as ongoing]:
            return None if outcome.rolls else ongoing
    return None
