"""Walks through every page and dialog, checking each with axe and for sideways scrolling."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.player import DESKTOP, PHONE, start
from tests.browser.test_layout import SIDEWAYS


def check(player):
    page = player.page
    assert not page.evaluate(SIDEWAYS), page.url
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def check_dialog(player, *clicks):
    for selector in clicks:
        player.page.locator(selector).locator("visible=true").first.click()
    expect(player.page.locator("dialog[open]")).to_be_visible()
    check(player)
    player.page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("theme", "screen", "locale"),
    [("light", PHONE, "en"), ("dark", PHONE, "ca"), ("light", DESKTOP, "es"), ("dark", DESKTOP, "en")],
)
def test_every_page(visitor, theme, screen, locale):
    look = {"color_scheme": theme, "locale": locale, "reduced_motion": "reduce", "tolerates": "404", **screen}
    host, guest = visitor(f"Host in the {theme} {locale}", **look), visitor("W" * 30, **look)

    def visit(player, *paths):
        for path in paths:
            player.page.goto(path)
            check(player)

    visit(
        guest, "/", "/rules/", "/accounts/login/", "/accounts/signup/", "/accounts/reset/", "/nowhere/", "/join/?code=x"
    )
    check_dialog(guest, "[data-opens=preferences]")
    link = host.sign_up().create_room("extreme")
    visit(guest, link)
    guest.join(link)
    check(host), check(guest)
    check_dialog(guest, "#rename"), check_dialog(host, "[data-manage]")

    start(host, guest)
    guest.play(range(7)), host.play([7, 8, 9])
    host.page.keyboard.type("1hx2")
    check(host)
    check_dialog(host, "[data-opens=game-menu]")
    for choice in ("[data-opens=help]", "[data-opens=players]", "[data-action=resign]"):
        check_dialog(host, "[data-opens=game-menu]", f"#game-menu {choice}")
    host.page.keyboard.press("Backspace")
    host.play(host.secret)
    check(host)
    guest.resign()
    expect(host.page.locator("#ranking-note")).to_be_visible()
    check(host)

    replay = host.page.get_attribute("#replay-link", "href")
    boards = ["/leaderboards/", "/leaderboards/extreme/", "/leaderboards/easy/?ranking=average"]
    visit(guest, f"{link}screen/", f"/players/{host.name}/", replay, *boards)
    host.page.click("#review")
    expect(host.page.locator(".line-chart")).to_be_visible()
    check(host)
    host.page.goto(link)
    host.page.click("#challenge")
    visit(guest, host.page.input_value("#link"), "/daily/")
    check(host)
    guest.play_solo("hard", "/practice/")
    check(guest)
    visit(host, "/", "/accounts/", "/accounts/password/", "/accounts/delete/", f"/players/{host.name}/")
    for path in host.page.evaluate("fetch('/manifest.webmanifest').then(r => r.json())")["icons"]:
        assert host.page.request.get(path["src"]).ok
