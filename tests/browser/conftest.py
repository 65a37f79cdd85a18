import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import Player, launch_chromium

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return launch_chromium(playwright)


@pytest.fixture
def visitor(browser, server):
    """Opens fresh browsers. Every test also checks that none logs an error or asks another host."""
    players = []

    def open_browser(name="", server=server, **options):
        players.append(Player(browser, server, name, **options))
        return players[-1]

    yield open_browser
    problems = [problem for player in players for problem in player.problems]
    for player in players:
        player.context.close()
    assert problems == []
