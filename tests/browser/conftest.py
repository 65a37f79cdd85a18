import pytest
from playwright.sync_api import expect, sync_playwright

from games.workers import take_lowest_priority
from tests.browser.player import Player, launch_chromium

expect.set_options(timeout=90_000)  # an Extreme review on a slow, busy machine


@pytest.fixture(scope="session", autouse=True)
def no_priority_over_the_coach():
    """Browsers and servers inherit it. Otherwise they fill a small machine, and the coach gets no turn."""
    take_lowest_priority()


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
