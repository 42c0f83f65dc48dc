"""Takes the manual's pictures from the practice table: python -m tests.browser.pictures"""

from playwright.sync_api import expect, sync_playwright

from tests.browser.filming import filmed
from tests.browser.table import Table, launch
from tests.running import ROOT, RunningBridge

IMAGES = ROOT / "docs/images"
ODDS_MS = 1000

with RunningBridge() as bridge, sync_playwright() as playwright, launch(playwright) as browser:
    table = Table(browser, bridge)
    gm = table.open()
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

    def shoot_dialog(name):
        gm.page.wait_for_timeout(ODDS_MS)
        gm.dialog.screenshot(path=IMAGES / name)
        gm.page.keyboard.press("Escape")

    gm.tool("Parachute")
    gm.dialog.get_by_label("Altitude").fill("2500")
    gm.dialog.get_by_label("Aircraft speed").fill("120 mph")
    shoot_dialog("parachute-dialog.png")

    gm.tool("Drop something")
    gm.dialog.get_by_label("Height").fill("30")
    shoot_dialog("drop-dialog.png")

    gm.js("select('Knight', 'Goblin');")
    gm.tool("Ram")
    gm.dialog.get_by_label("Speed", exact=True).fill("40")
    shoot_dialog("ram-dialog.png")

    with filmed(gm.page, IMAGES / "fall.gif"):
        gm.move_to((3.5, 2.5), steps=1)
        gm.page.mouse.down()
        for step in range(1, 11):
            gm.move_to((3.5 + 0.3 * step, 2.5), steps=1)
            gm.page.wait_for_timeout(50)
        gm.page.mouse.up()
        gm.page.wait_for_timeout(2000)
    gm.page.locator(".chat-message").last.screenshot(path=IMAGES / "card.png")
    gm.click_on_card("Undo")

    player = table.open("player")
    player.drag((3.5, 2.5), (6.5, 2.5))
    player.dialog.screenshot(path=IMAGES / "edge.png")
    player.submit("Stay")
    player.page.close()

    gm.js("select('Knight');")
    gm.front.locator(".token", has_text="Goblin").hover()
    gm.js("await walk('Knight', [[2, 6]]); await idle();")
    gm.page.keyboard.press("t")
    gm.tool("Push")
    gm.page.keyboard.type("15")
    gm.page.wait_for_timeout(600)
    gm.page.screenshot(path=IMAGES / "push.png")
    gm.page.keyboard.press("Escape")

    gm.tool("Draw ground")
    gm.drag((6.1, 5.1), (6.9, 5.9))
    gm.dialog.get_by_label("Kind").select_option("Hidden pit")
    gm.dialog.get_by_label("How deep").fill("20")
    gm.dialog.screenshot(path=IMAGES / "hidden-pit.png")
    gm.submit("Close")
    gm.js("document.querySelector('#notifications').replaceChildren();")

    gm.tool("Check scene")
    expect(gm.page.locator(".hl-ledges")).to_be_visible()
    gm.page.screenshot(path=IMAGES / "check-scene.png")
    gm.submit("Save")

    gm.tool("Fill from walls")
    gm.page.locator(".notification").click()
    gm.drag((12.5, 9), (12.5, 9))
    gm.page.keyboard.type("25")
    gm.page.screenshot(path=IMAGES / "fill-from-walls.png")
    gm.page.keyboard.press("Escape")

    gm.js("await token('Goblin').update({ elevation: 60 }); await idle();")
    gm.js("await token('Goblin').update({ elevation: 50 }); await idle();")
    gm.page.locator(".chat-message").last.screenshot(path=IMAGES / "offer.png")
