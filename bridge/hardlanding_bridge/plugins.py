"""Runs plug-ins in child processes, so that a plug-in that exits or hangs fails only its own event."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ValidationError

from hardlanding_rules import Rulebook
from hardlanding_rules.replies import log

from .plugin_process import PluginProcess, failure_of

EVENT_SECONDS = 5
ODDS_SECONDS = 10
# Includes queueing for a process and starting it. A client gives up on the bridge after 20 seconds.
_TOTAL_SECONDS = 18
_MOST_AT_ONCE = 3


class Request(BaseModel, frozen=True):
    rules: str
    type: str = "event"


class Plugins:
    def __init__(self, book: Rulebook, key: str, house_rules: Sequence[Path]) -> None:
        # A house rule runs the code of its base.
        self.names = {name for name in book.added if {name, book[name].base} & set(book.plugins)}
        self._start = partial(PluginProcess, key, list(house_rules))
        self._idle: dict[str, list[PluginProcess]] = defaultdict(list)
        # Odds have a separate semaphore, so that a dialog's preview never delays a real fall.
        self._semaphores: dict[tuple[str, bool], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_MOST_AT_ONCE)
        )

    def request_in(self, message: bytes) -> Request | None:
        """Returns the message's rule set and type if the message is for a plug-in, and otherwise None."""
        try:
            request = Request.model_validate_json(message)
        except ValidationError:
            return None
        return request if request.rules in self.names else None

    async def reply(self, request: Request, message: bytes) -> bytes:
        name, is_odds = request.rules, request.type == "odds"
        seconds = ODDS_SECONDS if is_odds else EVENT_SECONDS
        try:
            async with asyncio.timeout(_TOTAL_SECONDS), self._semaphores[name, is_odds]:
                return await self._ask(name, message, seconds)
        except TimeoutError:
            problem = f"gave no answer in {seconds} seconds, and was stopped"
        except (EOFError, OSError):
            problem = "tried to end the program"
        log.error("The rule set %r %s.", name, problem)
        return failure_of(name, problem, message)

    async def _ask(self, name: str, message: bytes, seconds: int) -> bytes:
        idle = self._idle[name] = [each for each in self._idle[name] if each.is_alive]
        process = idle.pop() if idle else self._start()
        try:
            reply = await process.ask(name, message, seconds)
        except BaseException:
            process.kill()
            raise
        self._idle[name].append(process)
        return reply

    def stop(self) -> None:
        for idle in self._idle.values():
            for process in idle:
                process.kill()
