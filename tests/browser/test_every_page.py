"""Walks through every page and dialog, checking each with axe and for anything that spills sideways."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.player import DESKTOP, PHONE, start
from tests.browser.test_layout import SPILLS
from tests.support.waiting import wait_until

IS_STILL = """() => document.getAnimations().every(
  (animation) => animation.playState !== "running" || animation.effect.getComputedTiming().endTime === Infinity)"""


def check(player):
    """Contrast and layout mean nothing while a dialog is fading in."""
    page = player.page
    wait_until(lambda: page.evaluate(IS_STILL))
    assert page.evaluate(SPILLS) == [], page.url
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
    [
        ("dark", PHONE | {"viewport": {"width": 320, "height": 568}}, "ca"),
        ("light", PHONE | {"text_size": 2}, "es"),
        ("light", DESKTOP, "en"),
    ],
    ids=["narrow", "large_text", "desktop"],
)
def test_every_page(visitor, theme, screen, locale):
    look = {"color_scheme": theme, "locale": locale, "reduced_motion": "reduce", "tolerates": "404", **screen}
    host, guest = visitor(f"Host in the {theme} {locale}", **look), visitor("W" * 30, **look)

    def visit(player, *paths):
        for path in paths:
            player.page.goto(path)
            check(player)

    visit(
        guest,
        "/",
        "/learn/",
        "/solo/",
        "/race-now/",
        "/rooms/new/",
        "/join/",
        "/leaderboards/hard/?period=month",
        "/rules/",
        "/privacy/",
        "/accounts/login/",
        "/accounts/signup/",
        "/accounts/reset/",
        "/codes/new/",
        "/nowhere/",
        "/join/?code=x",
    )
    check_dialog(guest, "[data-opens=site-menu]")
    check_dialog(guest, "[data-opens=site-menu]", "[data-opens=preferences]")
    guest.page.goto("/")
    guest.fill(range(3)), guest.page.click("[data-tool=submit]")
    expect(guest.page.locator(".meaning")).to_have_count(2)
    check(guest)
    guest.page.goto("/train/"), guest.page.select_option("[name=level]", "custom")
    check(guest), check_dialog(guest, "[data-opens=difficulty]")
    link = host.sign_up().create_room("extreme")
    visit(guest, link)
    guest.join(link)
    check(host), check(guest)
    check_dialog(guest, "#try-guide")
    check_dialog(guest, ".own [data-manage]"), check_dialog(guest, ".own [data-manage]", "#rename")
    for selector in ("li:not(.own) > [data-manage]", "[data-opens=settings]", "[data-opens=bots]"):
        check_dialog(host, selector)

    start(host, guest)
    guest.play(range(7)), guest.play([0]), host.play([7, 8, 9]), host.play([9])
    host.page.keyboard.type("1hx2")
    check(host)
    host.page.keyboard.type("n")
    host.page.click("[data-square]"), host.page.dblclick("[data-about='2'][data-square]")
    check(host)
    host.page.click("#toggle-notes")
    spectator = visitor(**look)
    visit(spectator, f"{link}watch/", f"{link}screen/")
    check_dialog(host, "[data-opens=game-menu]")
    check_dialog(host, ".to-invite")
    for choice in ("[data-opens=help]", "[data-action=resign]"):
        check_dialog(host, "[data-opens=game-menu]", f"#game-menu {choice}")
    host.page.keyboard.press("Backspace")
    host.play(host.secret)
    check(host)
    guest.resign()
    expect(host.page.locator("#ranking-note")).to_be_visible()
    host.unfold_results()
    check(host)

    replay = host.page.get_attribute("#replay-link", "href")
    boards = ["/leaderboards/", "/leaderboards/extreme/", "/leaderboards/easy/?ranking=average"]
    visit(guest, f"{link}screen/", f"/players/{host.name}/", f"/players/{host.name}/report/", replay, *boards)
    visit(host, f"{link}games/", f"{link}report/", f"{link}screen/")
    host.page.click("#discuss")
    for shown in (".anonymous-boards button", "#step-on"):
        expect(host.page.locator(shown).last).to_be_visible()
        check(host)
        host.page.locator(shown).last.click()
    host.page.goto(link)
    host.page.click("#review")
    expect(host.page.locator(".line-chart")).to_be_visible()
    check(host)
    host.page.goto(link)
    check_dialog(host, "#share-results")
    challenge = host.page.get_attribute("#challenge-link", "href")
    visit(guest, challenge, "/daily/"), visit(host, challenge)
    guest.page.goto(link), guest.unfold_results()
    guest.page.click(".own [data-manage]"), guest.page.click("#elsewhere")
    carry_on = guest.page.input_value("#link")
    check(guest), visit(spectator, carry_on)

    host.page.goto(link), guest.page.goto(link), host.unfold_results()
    host.page.click("li:not(.own) > [data-manage]"), host.page.select_option("#their-head-start", "5")
    host.page.keyboard.press("Escape")
    host.choose_settings(level="custom", rounds="1")
    host.open_settings(), host.page.click("#settings [data-way=host]")
    expect(host.page.locator("#settings [data-way=host]")).to_have_attribute("aria-pressed", "true")
    check(host)
    host.page.select_option("#setting-rounds", "1"), host.page.click("#room-settings .primary")
    host.page.click("#start")
    expect(guest.page.locator("#choosing")).to_be_visible()
    check(host), check(guest)
    host.fill(range(7)), host.page.click("#submit")
    guest.wait_for_board()
    check(host), check(guest)
    guest.play(range(7))
    expect(host.page.locator("#podium")).to_be_visible()
    check(host)

    guest.play_solo("hard", "/practice/")
    check(guest)
    visit(guest, "/", "/games/", "/face/", "/daily/easy/1/", "/privacy/", "/train/step/", "/games/?more")
    visit(host, "/", "/challenges/", "/accounts/", "/accounts/password/", "/accounts/delete/", f"/players/{host.name}/")
    for path in host.page.evaluate("fetch('/manifest.webmanifest').then(r => r.json())")["icons"]:
        assert host.page.request.get(path["src"]).ok
