"""A child process that resolves events for plug-in rule sets, one message at a time."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from hardlanding_rules import Outcome
from hardlanding_rules.replies import Replier, failure_for

from .rule_sources import gather_rules

_OUTCOME = TypeAdapter(Outcome)


class PluginProcess:
    def __init__(self, key: str, house_rules: list[Path]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_answer_all, args=(far_end, key, house_rules), daemon=True)
        self._process.start()
        far_end.close()
        # Pipe calls block, so they run in a thread. Killing the process unblocks them.
        self._thread = ThreadPoolExecutor(1)
        self._has_started = False

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    async def ask(self, name: str, message: bytes, seconds: int) -> bytes:
        """Sends a message and waits up to `seconds` for the reply, not counting the process's start-up."""
        loop = asyncio.get_running_loop()
        if not self._has_started:
            self._has_started = await loop.run_in_executor(self._thread, self._pipe.recv)
        return await asyncio.wait_for(loop.run_in_executor(self._thread, self._exchange, name, message), seconds)

    def _exchange(self, name: str, message: bytes) -> bytes:
        self._pipe.send((name, message))
        return self._pipe.recv_bytes()

    def kill(self) -> None:
        self._process.kill()
        self._thread.shutdown(wait=False)


def failure_of(name: str, problem: str, message: bytes) -> bytes:
    words = f'The rule set "{name}" {problem}. Nothing was changed. Tell its author, or pick other rules.'
    return failure_for(message, words)


def _answer_all(pipe: Any, key: str, house_rules: list[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ignore Ctrl+C: the bridge ends this process itself.
    threading.Thread(target=_end_with_the_bridge, daemon=True).start()
    replier = Replier(gather_rules(house_rules)[0], key)
    with suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            pipe.send_bytes(_checked_reply(replier, *pipe.recv()))


def _end_with_the_bridge() -> None:
    if bridge := multiprocessing.parent_process():
        bridge.join()
        os._exit(0)


class _Typed(BaseModel):
    type: str


def _checked_reply(replier: Replier, name: str, message: bytes) -> bytes:
    reply = replier.whole_reply(message)
    try:
        if _Typed.model_validate_json(reply).type == "outcome":
            _OUTCOME.validate_json(reply)
    except ValidationError as error:
        return failure_of(name, "gave a bad " + ".".join(map(str, error.errors()[0]["loc"])), message)
    return reply
