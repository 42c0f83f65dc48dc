"""The websocket server. It keeps its key and its connections, and nothing per event."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Generator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from time import perf_counter
from typing import cast

from pydantic import TypeAdapter
from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from hardlanding_rules import Rulebook
from hardlanding_rules.catalogue import welcome
from hardlanding_rules.replies import Replier, log

from .grants import Grants
from .greeting import CountedConnection, PendingConnections, RefusedError, hear_hello
from .places import MODULE_ID
from .plugins import Plugins, Request
from .protocol import HELLO_SECONDS, MAX_BYTES, Grant
from .web import Site

PING_SECONDS = 5.0
_TIME_SLICE_SECONDS = 0.001  # How long one connection may work before it yields to the event loop.
_MAX_SLOW_QUEUED = 64
_GRANT = TypeAdapter(Grant).dump_json(Grant(writer=True)).decode()

# websockets would log a traceback for every port scan and, at debug level, every frame, including the key.
_LIBRARY_LOG = logging.getLogger("hard-landing.websockets")
_LIBRARY_LOG.setLevel(logging.CRITICAL)


class Bridge:
    def __init__(
        self, book: Rulebook, key: str, problems: Sequence[str] = (), house_rules: Sequence[Path] = ()
    ) -> None:
        self._key = key
        self._replier = Replier(book, key)
        self._plugins = Plugins(book, key, house_rules)
        self._grants: Grants[ServerConnection] = Grants()
        self._pending = PendingConnections()
        catalogue = welcome(book, version(MODULE_ID), problems)
        self._welcomes = {writer: replace(catalogue, writer=writer).json() for writer in (True, False)}

    @asynccontextmanager
    async def listening(self, host: str, port: int, tls: ssl.SSLContext | None = None) -> AsyncIterator[Server]:
        site = Site()
        async with serve(
            self._handle_connection,
            host,
            port,
            ssl=tls,
            process_request=lambda _connection, request: site.respond(request),
            create_connection=cast("type[ServerConnection]", partial(CountedConnection, pending=self._pending)),
            compression=None,
            max_size=MAX_BYTES,
            open_timeout=HELLO_SECONDS,
            close_timeout=1,
            ping_interval=None,
            server_header=None,
            logger=_LIBRARY_LOG,
        ) as server:
            try:
                yield server
            finally:
                # A browser's spare sockets would otherwise hold up the shutdown until they time out.
                self._pending.drop_all()
                self._plugins.stop()

    async def _handle_connection(self, connection: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            try:
                hello = await hear_hello(connection, self._key)
            except RefusedError as refusal:
                log.info("Refused a connection. %s", refusal)
                await connection.close(refusal.code, str(refusal))
                return
            self._pending.discard(connection)
            await self._handle_member(connection, hello.world)

    async def _handle_member(self, connection: ServerConnection, world: str) -> None:
        writer = self._grants.join(world, connection)
        pinging = asyncio.create_task(_ping(connection))
        log.info("A GM's tab connected%s.", ", and is in charge" if writer else "")
        try:
            await connection.send(self._welcomes[writer], text=True)
            await self._answer(connection)
        finally:
            pinging.cancel()
            log.info("A GM's tab left.")
            if successor := self._grants.leave(world, connection):
                broadcast([successor], _GRANT)

    async def _answer(self, connection: ServerConnection) -> None:
        # Odds and plug-in requests run as separate tasks, so that neither delays this connection's other events.
        slow: set[asyncio.Task[None]] = set()
        one_at_a_time = asyncio.Lock()
        plugins, slice_ends = self._plugins, 0.0
        try:
            while True:
                message = await connection.recv(decode=False)
                reply = (plugins.names and plugins.request_in(message)) or self._replier.reply(message)
                if isinstance(reply, bytes) and not connection.transport.get_write_buffer_size():
                    broadcast([connection], reply, text=True)  # Quicker than send, and there is nothing to wait for.
                elif isinstance(reply, bytes):
                    await connection.send(reply, text=True)
                else:
                    if len(slow) >= _MAX_SLOW_QUEUED:
                        await asyncio.wait(slow, return_when=asyncio.FIRST_COMPLETED)
                    if connection.state is not State.OPEN:
                        return
                    task = asyncio.create_task(
                        _send_from_plugin(connection, plugins, reply, message)
                        if isinstance(reply, Request)
                        else _send_odds(connection, reply, one_at_a_time)
                    )
                    slow.add(task)
                    task.add_done_callback(slow.discard)
                if perf_counter() > slice_ends:
                    await asyncio.sleep(0)
                    slice_ends = perf_counter() + _TIME_SLICE_SECONDS
        finally:
            for task in slow:
                task.cancel()


async def _send_from_plugin(connection: ServerConnection, plugins: Plugins, request: Request, message: bytes) -> None:
    reply = await plugins.reply(request, message)
    with suppress(ConnectionClosed):
        await connection.send(reply, text=True)


async def _send_odds(connection: ServerConnection, work: Generator[float, None, bytes], lock: asyncio.Lock) -> None:
    try:
        async with lock:
            while connection.state is State.OPEN:
                slice_ends = perf_counter() + _TIME_SLICE_SECONDS
                while perf_counter() < slice_ends:
                    next(work)
                await asyncio.sleep(0)
    except StopIteration as finished:
        with suppress(ConnectionClosed):
            await connection.send(finished.value, text=True)


async def _ping(connection: ServerConnection) -> None:
    """Pings the client, and aborts the connection if no pong arrives.

    Unlike the library's keepalive, this also times out when the ping itself cannot be written.
    """
    try:
        while True:
            await asyncio.sleep(PING_SECONDS)
            async with asyncio.timeout(PING_SECONDS):
                await (await connection.ping())
    except (TimeoutError, ConnectionClosed):
        connection.transport.abort()
