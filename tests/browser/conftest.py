import pytest
from playwright.sync_api import expect

from tests.browser.driver import Tab, launch

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with launch() as launched:
        yield launched


@pytest.fixture
def open_tab(browser, server):
    """Opens the editor; takes the arguments of `Tab`. A script error fails the test."""
    tabs = []

    def open_one(name="test", **options):
        tabs.append(Tab(browser, server, name, **options))
        return tabs[-1]

    yield open_one
    for context in {tab.context for tab in tabs}:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []
