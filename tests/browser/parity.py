"""Sends generated events to the real bridge and to the real worker, and compares the replies byte for byte.

The long form: python -m tests.browser.parity 10000
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, settings
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from tests.browser.table import Table, launch
from tests.releases import served_release
from tests.rules import strategies
from tests.running import RunningBridge

START_WORKER = """
    const worker = new Worker('modules/hard-landing/scripts/rules-client/worker.mjs', { type: 'module' });
    const next = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    const { welcome } = await next();
    if ((await next()).type !== 'ready') throw new Error('The worker did not start.');
    globalThis.ask = async (key, text) => (worker.postMessage({ id: 1, key, text }), (await next()).text);
    return JSON.stringify(welcome);
"""
ASK_ALL = "const replies = []; for (const text of value[1]) replies.push(await ask(value[0], text)); return replies;"


def generated(rules, kind, count):
    events = []

    @settings(max_examples=count, phases=[Phase.generate], suppress_health_check=list(HealthCheck), derandomize=True)
    @given(strategies.events(rules, kind))
    def collect(event):
        events.append(event)

    collect()
    return events


def bridges_replies(socket, each):
    """First events, a few later rounds of those that go on, and for each kind a leap, odds and two errors."""
    for rules, kind in strategies.KINDS:
        events = generated(rules, kind, each)
        small = events[-1] | {"distance": {"value": 40, "unit": "ft"}}
        leap = {"type": "leap", "id": "leap", "rules": rules, "subject": small["subject"], "scene_unit": "m"}
        for event in [
            *events,
            leap,
            small | {"type": "odds"},
            small | {"inputs": {"nö": 1}},
            small | {"scene_unit": "sq"},
        ]:
            for _ in range(4):
                socket.send(text := json.dumps(event))
                yield text, (reply := socket.recv())
                states = [each["state"] for each in json.loads(reply).get("effects", []) if each["type"] == "ongoing"]
                if not states:
                    break
                event = {key: event[key] for key in ("id", "kind", "rules", "subject")} | {"state": states[0]}


def compare(tab, bridge, count):
    """Gives how many replies of each type there were, and the events whose replies differed."""
    with connect(f"ws://127.0.0.1:{bridge.port}/", max_size=None, proxy=None, ping_interval=None) as socket:
        socket.send(json.dumps({"type": "hello", "protocol": 1, "key": bridge.key, "world": "parity"}))
        welcome = json.loads(socket.recv()) | {"writer": False}
        pairs = list(bridges_replies(socket, -(-count // len(strategies.KINDS))))
    assert json.loads(tab.js(START_WORKER)) == welcome
    theirs = tab.js(ASK_ALL, [bridge.key, [text for text, _ in pairs]])
    differing = [(text, reply, other) for (text, reply), other in zip(pairs, theirs, strict=True) if reply != other]
    return Counter(json.loads(reply)["type"] for _, reply in pairs), differing


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        served_release(Path(folder)) as site,
        RunningBridge() as bridge,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        types, differing = compare(Table(browser, None, site=site.origin).open("player"), bridge, int(sys.argv[1]))
    print(json.dumps({"replies": types, "differing": differing}, indent=2))
    sys.exit(bool(differing))
