"""Fill from walls, on scenes of 5,000 walls."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.running import RunningBridge

# Each layout is a cliff of 200 walls around the middle of a map of 100 by 100 spaces, and 4,800 other walls.
MAKE_SCENE = """
    let seed = 1;
    const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const anywhere = () => [random() * 10000, random() * 10000];
    const around = ([x, y], radius, share) =>
        [x + radius * Math.cos(2 * Math.PI * share), y + radius * Math.sin(2 * Math.PI * share)];
    const many = (length, make) => Array.from({ length }, (_, n) => make(n));
    const ring = (middle, radius, sides) =>
        many(sides, (n) => [...around(middle, radius, n / sides), ...around(middle, radius, (n + 1) / sides)]);
    const others = {
        trees: () => many(800, () => ring(anywhere(), 30 + 40 * random(), 6)).flat(),
        houses: () => many(1200, () => ring(anywhere(), 100 + 50 * random(), 4)).flat(),
        "loose walls": () => many(4800, anywhere).map((from) => [...from, ...around(from, 100 * random(), random())]),
    }[value]().filter(([x, y]) => Math.hypot(x - 5000, y - 5000) > 300);
    const lines = [...ring([5000, 5000], 2500, 200), ...others, ...many(4800 - others.length, (n) => [n, 9, n, 19])];
    const walls = lines.map((line, n) => ({ c: line.map(Math.round), sight: n < 200 ? 10 : 20 }));
    // The scene is viewed in the end, but the table's own drawing of 5,000 walls is not what is being timed.
    document.getElementById("board").hidden = true;
    await makeScene([], { width: 10000, height: 10000, walls });
    await idle();
"""

TIME_A_FILL = """
    await new Promise((resolve) => setTimeout(resolve, 300));
    const start = performance.now();
    const planned = new Promise((resolve) => Hooks.once("preCreateRegion", () => resolve(performance.now())));
    const { region } = await api().fillGround({ at: { x: 5000, y: 5000 }, height: 30, openWalls: true });
    const whole = performance.now() - start;
    if (region.bounds.width < 4000 || region.bounds.width > 5100) throw new Error("The cliff was not filled.");
    await api().undo(cards().at(-1));
    return [(await planned) - start, whole];
"""


def fill():
    with RunningBridge() as running, sync_playwright() as playwright, launch(playwright) as browser:
        for layout in ("trees", "houses", "loose walls"):
            gm = Table(browser, running).open()
            gm.js(MAKE_SCENE, layout)
            planned, whole = map(median, zip(*(gm.js(TIME_A_FILL) for _ in range(7)), strict=True))
            yield (
                f"A fill among 5,000 walls, mostly {layout} ({planned:.0f} before its first write), ms",
                whole,
                "<=",
                200,
            )
            gm.page.context.close()
