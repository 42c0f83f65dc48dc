"""The bridge's speed and memory, over loopback."""

import asyncio
import json
import os
import re
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from tests.benchmarks.peers import FALL, join
from tests.running import RunningBridge

ROUNDS = 9


@contextmanager
def peer(*arguments):
    """Gives the first line that it prints."""
    command = [sys.executable, "-m", "tests.benchmarks.peers", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@contextmanager
def one_core():
    """Processes started meanwhile stay on it too."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


async def round_trips(client, count, pause=0):
    """Each with an id and a height of its own, so that nothing is served from a cache."""
    times = []
    for number in range(count):
        message = json.dumps(FALL | {"id": f"e{number}", "distance": {"value": 2000 + number % 997, "unit": "ft"}})
        start = perf_counter()
        await client.send(message)
        reply = await client.recv()
        times.append(perf_counter() - start)
        assert reply == message or "37d6" in reply
        if pause:
            await asyncio.sleep(pause)
    return times


async def messages_a_second(clients):
    start = perf_counter()
    await asyncio.gather(*(round_trips(client, 100) for client in clients))
    return 100 * len(clients) / (perf_counter() - start)


async def against_echo(connections, measure):
    """The bridge's and the echo's medians, from interleaved rounds."""
    with RunningBridge() as bridge, peer("echo") as port:
        sides = [[await join(to, hello=to is bridge.port) for _ in range(connections)] for to in (bridge.port, port)]
        rounds = [[await measure(clients) for clients in sides] for _ in range(ROUNDS)]
    return [median(side) for side in zip(*rounds, strict=True)]


async def latency():
    async def measure(clients):
        return median(await round_trips(clients[0], 1000))

    with one_core():
        ours, echo = await against_echo(1, measure)
    yield f"Round trip, times the echo's ({ours * 1e6:.0f} and {echo * 1e6:.0f} µs)", ours / echo, "<=", 1.5


async def throughput():
    ours, echo = await against_echo(50, messages_a_second)
    yield f"50 connections, share of the echo's rate ({ours:,.0f} and {echo:,.0f} a second)", ours / echo, ">=", 0.2


async def fairness():
    for kind in ("event", "odds"):
        with RunningBridge() as bridge, peer(bridge.port, kind):
            times = await round_trips(await join(bridge.port), 1000, pause=0.001)
        yield f"p99 beside a flood of {kind} messages, ms", quantiles(times, n=100)[98] * 1000, "<=", 25


def mebibytes(bridge):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{bridge.process.pid}/status").read_text())[1]) / 1024


async def memory():
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with RunningBridge() as bridge:
        clients = [await join(bridge.port) for _ in range(2000)]
        await asyncio.sleep(6)  # Long enough for each to have been pinged.
        assert all(client.close_code is None for client in clients)
        yield "Whole process with 2,000 idle connections, MiB", mebibytes(bridge), "<=", 100
    with RunningBridge() as bridge:
        client = await join(bridge.port)
        await round_trips(client, 10_000)
        early = mebibytes(bridge)
        await round_trips(client, 90_000)
        yield f"Growth from 10,000 to 100,000 events, MiB (from {early:.0f})", mebibytes(bridge) - early, "<=", 1
