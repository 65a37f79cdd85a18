"""The coach and bots, on a phone."""

import re
import signal

from playwright.sync_api import expect

from tests.browser.player import PHONE, start


def test_practice_with_hints_and_then_the_review(visitor):
    player = visitor(**PHONE, locale="es").play_solo("intermediate", "/practice/")
    player.sees("6 720 códigos posibles")
    player.play([player.secret[0]])
    player.sees("840 códigos posibles")
    player.press("Ayuda", "Dímelo", "Sugiere una fila")
    expect(player.page.locator(".slot [data-colour]")).to_have_count(5)
    if player.play([]) != (5, 0):
        player.play(player.secret)

    player.press("Análisis")
    player.sees(re.compile(r"6.720 → 840 códigos posibles"))
    player.sees("No tiene todas las casillas llenas.")
    player.page.get_by_role("link", name="Volver a la partida").click()
    expect(player.button("Jugar otra vez")).to_be_visible()


def test_a_race_against_a_bot_across_a_restart(visitor, serve):
    server = serve()
    ann = visitor("Ann", server=server, tolerates="WebSocket|ERR_", **PHONE)
    ann.create_room("hard")
    ann.press("Add a bot", "Casual", "Add a bot", "Expert", "Remove Pip")
    expect(ann.page.locator("#seats li")).to_have_text([re.compile("Ann"), re.compile("Nova.*bot.*expert")])
    start(ann)
    server.stop(signal.SIGKILL)
    server.start()
    expect(ann.page.locator(".rival .hint")).to_have_count(1)

    ann.play(ann.secret)
    expect(ann.page.get_by_text("You win in 1 row")).to_be_visible()
    ann.press("Review")
    expect(ann.page.locator(".line-chart polyline")).to_have_count(2)
    ann.press("Nova")
    ann.sees("Review: Nova")
