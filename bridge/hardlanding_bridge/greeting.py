"""The handshake: a connection's life until its hello has shown the right key."""

import asyncio
import hmac
from typing import Any

from pydantic import ValidationError
from websockets.asyncio.server import ServerConnection

from hardlanding_rules.catalogue import PROTOCOL

from .protocol import HELLO_SECONDS, Close, Greeting, Hello

MAX_PENDING = 256


class RefusedError(Exception):
    """A refused handshake. The reason must fit in a close frame, which holds 123 bytes."""

    def __init__(self, code: Close, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class PendingConnections:
    """Connections that have not sent a valid hello. Over the cap the oldest is dropped, so a GM can still connect."""

    def __init__(self) -> None:
        self._waiting: dict[ServerConnection, None] = {}

    def add(self, connection: ServerConnection) -> None:
        self._waiting[connection] = None
        if len(self._waiting) > MAX_PENDING:
            oldest = next(iter(self._waiting))
            self.discard(oldest)
            oldest.transport.abort()

    def discard(self, connection: ServerConnection) -> None:
        self._waiting.pop(connection, None)

    def drop_all(self) -> None:
        for connection in list(self._waiting):
            connection.transport.abort()


class CountedConnection(ServerConnection):
    """A connection that joins `PendingConnections` as soon as its socket opens, before the websocket handshake."""

    def __init__(self, *args: Any, pending: PendingConnections, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._pending = pending

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._pending.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._pending.discard(self)
        super().connection_lost(exc)


async def hear_hello(connection: ServerConnection, key: str) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await connection.recv()
        _check_protocol(Greeting.model_validate_json(message).protocol)
        hello = Hello.model_validate_json(message)
    except (TimeoutError, ValidationError):
        reason = f"Send a hello with protocol, key and world within {HELLO_SECONDS} seconds."
        raise RefusedError(Close.NO_HELLO, reason) from None
    if not hmac.compare_digest(hello.key.encode(), key.encode()):
        raise RefusedError(Close.WRONG_KEY, "Wrong key. Paste the link that `hard-landing key` shows.")
    return hello


def _check_protocol(theirs: int) -> None:
    if theirs != PROTOCOL:
        behind = "module" if theirs < PROTOCOL else "bridge"
        raise RefusedError(Close.PROTOCOL_MISMATCH, f"Update the {behind}: protocol {theirs} met protocol {PROTOCOL}.")
