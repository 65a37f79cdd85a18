"""Play a short race in real browsers, and make the README's picture of it."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from games.coach import suggest
from games.rules import LEVELS, draw_secret
from tests.browser.player import PHONE, Player, launch_chromium, start
from tests.support.environment import PROJECT
from tests.support.server import Server

LEVEL = LEVELS["intermediate"]


def play(player, rows, history):
    while len(history) < rows and not (history and history[-1][1] == (LEVEL.pegs, 0)):
        guess = suggest(LEVEL, history) if history else draw_secret(LEVEL)
        history.append((guess, player.play(guess)))


def take(browser, server):
    look = {"reduced_motion": "reduce", "device_scale_factor": 1.5}
    nuria = Player(browser, server, "Núria", viewport={"width": 1140, "height": 640}, **look).sign_up()
    link = nuria.create_room("intermediate")
    sam, jordina = (Player(browser, server, name, color_scheme="dark", **PHONE, **look) for name in ("Sam", "Jordina"))
    start(nuria, sam.join(link), jordina.join(link))
    histories = {player: [] for player in (nuria, sam, jordina)}
    for player, history in histories.items():
        play(player, 3 if player is not jordina else 2, history)
    newcomer = Player(browser, server, "", **PHONE, **look)
    newcomer.page.goto("/learn/")
    newcomer.press("Red", "Yellow", "Blue", "Submit row", "Orange")
    newcomer.sees("The markers never say")
    pictures = [newcomer.page.screenshot(), nuria.page.screenshot()]
    for player, history in histories.items():
        play(player, LEVEL.rows, history)
    jordina.sees("Review")
    return [*pictures, jordina.page.screenshot()]


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        images = "".join(
            f'<img height="640" style="border-radius:16px" src="data:image/png;base64,{b64encode(picture).decode()}">'
            for picture in take(browser, server)
        )
        page = browser.new_page(viewport={"width": 1940, "height": 680})
        page.set_content(f'<body style="margin:20px;display:flex;gap:20px;background:#8d87a6">{images}')
        page.screenshot(path=PROJECT / "docs" / "screenshot.png")
