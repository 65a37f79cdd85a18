"""From an invitation to the lobby, with an empty cache, on Lighthouse's slow 4G: `make bench-first-visit`."""

from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from tests.browser.player import launch_chromium
from tests.support.people import Person
from tests.support.server import Server

RUNS = 3
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
_visitors = count(1)  # a name that is in the room already would be asked about


class Visit(NamedTuple):
    requests: int  # that reached the server, the socket's included
    bytes: int  # with their headers
    seconds: float


def first_visit(browser: Browser, url: str, code: str, *, locale: str, slow: bool = False) -> Visit:
    with browser.new_context(locale=locale, viewport={"width": 360, "height": 640}) as context:
        page, sizes = context.new_page(), list[int]()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        if slow:
            network.send("Network.emulateNetworkConditions", SLOW_4G)
        network.on("Network.loadingFinished", lambda event: sizes.append(int(event["encodedDataLength"])))
        network.on("Network.requestWillBeSent", lambda event: sizes.append(_redirect_size(event)))
        network.on("Network.webSocketCreated", lambda event: sizes.append(1))

        began = perf_counter()
        page.goto(f"{url}/r/{code}/")
        page.fill("[name=name]", f"Newcomer {next(_visitors)}")
        page.keyboard.press("Enter")
        page.wait_for_selector("#lobby")
        seconds = perf_counter() - began
        page.wait_for_load_state("networkidle")
    return Visit(sum(size > 0 for size in sizes), sum(sizes), seconds)


def _redirect_size(event: dict[str, dict[str, int]]) -> int:
    return event.get("redirectResponse", {}).get("encodedDataLength", 0)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser, code = launch_chromium(playwright), Person(server, "Host").create_room()
        for locale in ("en", "ca"):
            visits = [first_visit(browser, server.url, code, locale=locale, slow=True) for _ in range(RUNS)]
            requests, size, seconds = (median(figures) for figures in zip(*visits, strict=True))
            print(f"{locale}: {requests} requests, {size / 1000:.0f} kB, {seconds:.2f} s")
