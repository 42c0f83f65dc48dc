"""One message in, one reply out: for the socket, the browser's worker and the command line alike."""

import logging
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from .errors import ErrorCode, Problem, RulesError, explained
from .events import Event, Id, LeapQuery
from .odds import Odds, work_out_odds
from .outcomes import Leap, Outcome
from .rulebook import Rulebook
from .skipping import skip_quiet_rounds
from .text import Phrase, phrases_in, say

log = logging.getLogger("hard-landing")


@dataclass(slots=True)
class Failure:
    """The reply to a message that cannot be resolved. `id` is null if it was unreadable.

    `problems` says the same as `message`, one field at a time, and `texts` is as in an outcome.
    """

    id: str | None
    code: ErrorCode
    message: str
    problems: list[Problem] = field(default_factory=list)
    texts: list[Phrase] = field(default_factory=list)
    type: Literal["error"] = "error"


# These two run for every event, so they skip pydantic's wrappers for speed.
_EVENT = TypeAdapter(Event).validator
_OUTCOME = TypeAdapter(Outcome).serializer
_ODDS = TypeAdapter(Odds)
_LEAP = TypeAdapter(Leap)
_FAILURE = TypeAdapter(Failure)


class _Identified(BaseModel):
    id: Id


class _Leaping(BaseModel):
    type: Literal["leap"]


def outcome_json(outcome: Outcome) -> bytes:
    return _OUTCOME.to_json(outcome, exclude_none=True)


def odds_json(odds: Odds) -> bytes:
    return _ODDS.dump_json(odds, exclude_none=True)


def refusal(message: str) -> bytes:
    """Builds the error reply for a message that was not read, and so has no id."""
    return _failure_json(RulesError(message), None)


def failure_for(message: str | bytes, words: str) -> bytes:
    """Builds the error reply for a message whose rule set gave no usable reply."""
    return _failure_json(RulesError(words, "internal"), _readable_id(message))


def _failure_json(error: RulesError, event_id: str | None) -> bytes:
    texts = phrases_in(dict.fromkeys([error.message, *(problem.text for problem in error.problems)]))
    return _FAILURE.dump_json(Failure(event_id, error.code, error.message, error.problems, texts))


class Replier:
    def __init__(self, book: Rulebook, key: str) -> None:
        self._book, self._key = book, key

    def reply(self, message: str | bytes) -> bytes | Generator[float, None, bytes]:
        """Returns the reply's JSON. For odds, which are slow, returns a generator whose return value is the JSON."""
        try:
            event: Event = _EVENT.validate_json(message)
        except ValidationError as error:
            if _is_leap(message):
                return self._leap(message)
            return _failure_json(explained(error, Event), _readable_id(message))
        if event.type == "odds":
            return self._odds(event)
        try:
            if event.skips:
                return outcome_json(skip_quiet_rounds(self._book, event, self._key))
            return outcome_json(self._book.resolve(event, self._key))
        except Exception as error:
            return _failure(event, error)

    def whole_reply(self, message: str | bytes) -> bytes:
        """Like `reply`, but blocks until any odds are finished."""
        reply = self.reply(message)
        while not isinstance(reply, bytes):
            try:
                next(reply)
            except StopIteration as finished:
                reply = finished.value
        return reply

    def _leap(self, message: str | bytes) -> bytes:
        try:
            query = LeapQuery.model_validate_json(message)
        except ValidationError as error:
            return _failure_json(explained(error, LeapQuery), _readable_id(message))
        try:
            leap = self._book[query.rules].reach(query)
            return _LEAP.dump_json(leap, exclude=None if leap.with_check else {"with_check"})
        except Exception as error:
            return _failure(query, error)

    def _odds(self, event: Event) -> Generator[float, None, bytes]:
        try:
            return odds_json((yield from work_out_odds(self._book, event, self._key)))
        except Exception as error:
            return _failure(event, error)


def _is_leap(message: str | bytes) -> bool:
    try:
        _Leaping.model_validate_json(message)
    except ValidationError:
        return False
    return True


def _readable_id(message: str | bytes) -> str | None:
    try:
        return _Identified.model_validate_json(message).id
    except ValidationError:
        return None


def _failure(event: Event | LeapQuery, error: Exception) -> bytes:
    if isinstance(error, RulesError):
        return _failure_json(error, event.id)
    log.error(
        "The rule set %r failed on a %s.",
        event.rules,
        event.kind if isinstance(event, Event) else event.type,
        exc_info=error,
    )
    message = say(
        "error.failed",
        'The rule set "{name}" failed. Nothing was changed. '
        "The details for a bug report are in the bridge's window or, with no bridge, the browser's console.",
        name=event.rules,
    )
    return _failure_json(RulesError(message, "internal"), event.id)
