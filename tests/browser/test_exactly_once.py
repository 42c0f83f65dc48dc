"""Nothing lost and nothing doubled, whoever is connected and whatever fails."""

import pytest

from tests.browser.soak import soak


@pytest.mark.parametrize("way", ["bridge", "browser", "switching"])
def test_a_short_soak(make_table, own_bridge, site, way):
    table = make_table(None if way == "browser" else own_bridge, site=None if way == "bridge" else site.origin)
    # This seed gives each fault in each way.
    report = soak(table, events=12, seed=45)
    assert (report["lost"], report["doubled"], report["wrong"], report["open"]) == ([], [], [], [])
    assert all(report["faults"].values())


def test_it_works_in_a_background_tab_whose_timers_never_fire(table, gm, player):
    second = table.open("gm2", state="standby")
    for tab in (gm, second):
        tab.js("for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame']) globalThis[name] = () => 0;")
    player.js("await stepOff('Scout', [5, 2]);")
    player.until("cards().length === 1")
    gm.page.close()
    player.js("await stepOff('Knight', [5, 4]);")
    player.until("cards().length === 2 && hp('Knight') + rolled() === 45")
