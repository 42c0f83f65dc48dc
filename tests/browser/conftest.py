import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.releases import serving, unzipped_site
from tests.running import RunningBridge

# With UNBUNDLED=1, every page fetches the served files one by one, and its stack traces name them.
BUNDLED = not os.environ.get("UNBUNDLED")


# Playwright holds the thread's event loop while it runs, so it must be gone before any asyncio test.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="package")
def shared_bridge(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        with RunningBridge() as bridge:
            yield bridge


@pytest.fixture
def own_bridge():
    """For a test that stops it."""
    with RunningBridge() as bridge:
        yield bridge


@pytest.fixture(scope="session")
def unzipped(release, tmp_path_factory):
    return unzipped_site(release, tmp_path_factory.mktemp("site"))


@pytest.fixture
def site(unzipped):
    with serving(unzipped) as server:
        yield server


@pytest.fixture
def make_table(browser, shared_bridge):
    tables = []

    def make(bridge=shared_bridge, browser=browser, bundled=BUNDLED, **options):
        tables.append(Table(browser, bridge, bundled=bundled, **options))
        return tables[-1]

    yield make
    for table in tables:
        if table.context.browser.is_connected():
            table.context.close()
    assert [error for table in tables for error in table.errors] == []


@pytest.fixture
def table(make_table):
    return make_table()


@pytest.fixture
def gm(table):
    return table.open("gm")


@pytest.fixture
def player(table, gm):
    return table.open("player")
