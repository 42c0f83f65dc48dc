"""Takes the manual's pictures from the practice table: python -m tests.browser.pictures"""

from playwright.sync_api import expect, sync_playwright

from tests.browser.table import Table, launch
from tests.running import ROOT, RunningBridge

IMAGES = ROOT / "docs/images"

with RunningBridge() as bridge, sync_playwright() as playwright, launch(playwright) as browser:
    gm = Table(browser, bridge).open()
    gm.page.set_viewport_size({"width": 1366, "height": 768})
    gm.page.locator(".hl-light").click()
    gm.dialog.screenshot(path=IMAGES / "pairing.png")
    gm.page.keyboard.press("Escape")

    gm.js("select('Goblin');")
    gm.tool("Fall")
    gm.page.keyboard.type("30")
    expect(gm.dialog.locator(".hl-odds[aria-busy=false]")).to_contain_text("3d6")
    gm.dialog.screenshot(path=IMAGES / "fall-dialog.png")
    gm.page.keyboard.press("Escape")

    gm.js("await walk('Horse', [[8, 2]]); await idle(); await walk('Scout', [[5, 2]]); await idle(); select('Scout');")
    gm.card.get_by_text("Working").click()
    gm.page.screenshot(path=IMAGES / "practice-table.png")

    gm.tool("Check scene")
    expect(gm.page.locator(".hl-ledges")).to_be_visible()
    gm.page.screenshot(path=IMAGES / "check-scene.png")
    gm.submit("Save")

    gm.tool("Fill from walls")
    gm.page.locator(".notification").click()
    gm.drag((12.5, 9), (12.5, 9))
    gm.page.keyboard.type("25")
    gm.page.screenshot(path=IMAGES / "fill-from-walls.png")
