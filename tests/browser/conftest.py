from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import Player, launch_chromium
from tests.support.server import PROBED
from tests.support.waiting import wait_until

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


MONDAY = datetime(2031, 3, 3, tzinfo=UTC)


@pytest.fixture
def moved(serve):
    server = serve(command=PROBED)

    def move_to(moment):
        server.probe(f"import time_machine; time_machine.travel({moment.timestamp()}).start(); result = 1")

    def wait_until_online(*names):
        wait_until(
            lambda: server.sql("SELECT name FROM games_seat WHERE away_since IS NULL") == [(name,) for name in names],
            seconds=30,
        )

    server.move_to, server.wait_until_online = move_to, wait_until_online
    move_to(MONDAY + timedelta(hours=10))
    return server
