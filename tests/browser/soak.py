"""Falls from two GMs, one in two tabs, and three players, while things break at random.

The long form: python -m tests.browser.soak 1000 [SEED] [bridge|browser|switching]
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.releases import served_release
from tests.running import RunningBridge

GMS = ["gm", "gm", "gm2"]
PLAYERS = ["player", "player2", "player3"]
PER_SCENE = 20
FAULT_CHANCE = 0.2

KEEP_SOCKETS = """
    globalThis.sockets = [];
    WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
"""
SET_UP = """
    const [count, perScene, players] = value;
    await set('askAtEdges', false);
    const actors = [];
    for (const name of players) {
        const system = { health: { value: 500, max: 500 } };
        actors.push(await Actor.create({ name, ownership: { [userId(name)]: 3 }, system }));
    }
    for (let first = 0; first < count; first += perScene) {
        const tokens = Array.from({ length: Math.min(perScene, count - first) }, (_, row) => (
            { name: `T${first + row}`, x: 400, y: row * 100, elevation: 30, actorId: actors[(first + row) % 3].id }
        ));
        const regions = [ground(box(0, 0, 5, 30), 30)];
        await Scene.create({ name: `S${first / perScene}`, padding: 0, regions, tokens });
    }
"""
TOKEN = "game.scenes.getName(value[0]).tokens.getName(value[1])"
REPORT = """
    const report = { lost: [], doubled: [], wrong: [], open: openEntries() };
    const parts = Map.groupBy(cards().flatMap(partsOf), ({ subject }) => subject);
    for (const token of game.scenes.filter(({ name }) => /^S\\d/.test(name)).flatMap(({ tokens }) => tokens.contents)) {
        const own = (parts.get(token.id) ?? []).filter(({ outcome }) => outcome);
        if (own.length !== 1) report[own.length ? 'doubled' : 'lost'].push(token.name);
        else if (token.actor.system.health.value !== 500 - own[0].outcome.rolls[0].total) report.wrong.push(token.name);
    }
    return report;
"""


def soak(table, events, seed):
    """On a table that its bridge serves, falls wait for the bridge. On a site they go on, with or without one."""
    chance = random.Random(seed)
    table.context.add_init_script(KEEP_SOCKETS)
    gms, players = [table.open(user) for user in GMS], [table.open(user) for user in PLAYERS]
    gms[0].js(SET_UP, [events, PER_SCENE, PLAYERS])
    faults = dict.fromkeys(["bridge killed", "socket cut", "tab closed"] if table.bridge else ["tab closed"], 0)
    longest_away = 15 if table.site else 5
    back_at = None
    for number in range(events):
        token = [f"S{number // PER_SCENE}", f"T{number}"]
        if chance.random() < 0.6:
            players[number % 3].js(f"void {TOKEN}.move({{ x: 700 }}, {{ method: 'dragging' }});", token)
        else:
            chance.choice(gms).js(f"void api().fall({{ token: {TOKEN}, distance: 30 }});", token)
        if number == back_at:
            table.bridge.start()
            back_at = None
        elif chance.random() < FAULT_CHANCE * len(faults) / 3:
            fault, which = chance.choice(list(faults)), chance.randrange(len(gms))
            faults[fault] += 1
            if fault == "bridge killed":
                table.bridge.stop()
                back_at = back_at or number + chance.randint(1, longest_away)
            elif fault == "socket cut":
                gms[which].page.evaluate("sockets.at(-1)?.close()")
            else:
                gms[which].page.close()
                if back_at is not None and not table.site:  # The bridge serves the page, so no tab opens without it.
                    table.bridge.start()
                    back_at = None
                gms[which] = table.open(GMS[which], key=False)
    if back_at is not None:
        table.bridge.start()
    gms[0].rules_are("bridge" if table.bridge else "browser")
    gms[0].idle()
    gms[0].until("openEntries().length === 0", 120)
    return gms[0].js(REPORT) | {"faults": faults}


if __name__ == "__main__":
    events, seed, way = [*sys.argv[1:], *["1000", "1", "bridge"][len(sys.argv) - 1 :]]
    with (
        tempfile.TemporaryDirectory() as folder,
        served_release(Path(folder)) as site,
        RunningBridge() as bridge,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        table = Table(browser, None if way == "browser" else bridge, site=None if way == "bridge" else site.origin)
        report = soak(table, int(events), int(seed)) | {"errors": table.errors}
    print(json.dumps(report, indent=2))
    sys.exit(any(found for name, found in report.items() if name != "faults"))
