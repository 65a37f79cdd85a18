"""Second taps, Back, and other tabs."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, Player, launch_chromium, start
from tests.support.waiting import wait_until


def tap_again_after(player, name, then):
    """Taps a button, and the same spot once `then` shows. The page's clock stands still, as if no time had passed."""
    spot = player.centre(name)
    player.page.clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 1)
    player.page.touchscreen.tap(**spot)
    expect(then).to_be_visible()
    player.page.touchscreen.tap(**spot)


@pytest.fixture
def phone(visitor):
    player = visitor("Ann", **PHONE, lingers=True)
    player.page.clock.install()
    return player


def test_a_second_tap_on_submit_skips_nothing_and_starts_no_game(phone):
    phone.play_solo().fill(phone.secret)
    tap_again_after(phone, "Submit row", phone.button("See the results"))
    phone.page.clock.run_for(1000)
    tap_again_after(phone, "See the results", phone.button("Play again"))
    phone.page.reload()
    phone.sees("Cracked in 1 row")


def test_a_tap_that_is_a_second_late_for_the_results_button_starts_no_game(phone):
    phone.play_solo().play(phone.secret)
    spot = phone.centre("See the results")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    while not phone.button("Play again").is_visible():
        phone.page.clock.run_for(100)
    phone.page.clock.run_for(1000)
    phone.page.touchscreen.tap(**spot)
    phone.page.reload()
    phone.sees("Cracked in 1 row")


def test_the_host_cannot_hit_play_again_when_a_rival_wins_and_the_last_game_stays_near(phone, visitor):
    bob = visitor("Bob").join(phone.create_room())
    phone.choose_settings(mode="first_to_crack")
    start(phone, bob)
    spot = phone.centre("Submit row")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    bob.play(bob.secret)
    phone.sees("Bob got there first")
    phone.page.touchscreen.tap(**spot)
    expect(phone.button("See the results")).to_be_visible()

    phone.page.clock.resume()
    phone.press("Play again")
    bob.page.get_by_role("link", name="See the last game").click()
    bob.sees("Cracked in 1 row")
    bob.page.get_by_role("link", name="Back to the game").click()
    bob.wait_for_board()


def test_a_second_tap_leaves_the_question_about_a_repeated_row_open(phone):
    phone.play_solo().play([0])
    phone.press("Red")
    question = phone.page.get_by_role("alertdialog")
    tap_again_after(phone, "Submit row", question)
    phone.page.clock.run_for(1000)
    expect(question).to_be_visible()


def test_going_back_to_a_refused_form_shows_the_form(visitor):
    player = visitor(tolerates="400")
    player.page.goto("/rooms/new/")
    player.page.fill("[name=name]", "Former player")
    player.press("Create a room")
    expect(player.page.get_by_role("alert")).to_be_visible()
    player.follow("Leaderboards")
    player.page.go_back()
    player.page.reload()
    expect(player.page).to_have_url("/rooms/new/")
    expect(player.page.get_by_role("alert")).to_have_count(0)


def test_review_works_after_signing_up_in_another_tab(visitor):
    player = visitor("Two Tabs Later").play_solo()
    player.play(player.secret)
    expect(player.button("Review")).to_be_visible()
    player.page.goto(player.page.get_attribute("#replay-link", "href"))
    first, player.page = player.page, player.context.new_page()
    player.sign_up()
    player.page = first
    player.press("Review")
    player.sees("Codes left")


def test_a_page_from_the_back_forward_cache_keeps_newer_choices(playwright, server):
    browser = launch_chromium(playwright, ignore_default_args=["--disable-back-forward-cache"])
    player = Player(browser, server, "")
    page = player.page
    page.goto("/rules/")
    page.evaluate("addEventListener('pageshow', (event) => { window.cached = event.persisted })")
    page.get_by_role("link", name="Leaderboards").first.click()
    player.press("Menu", "Language and appearance")
    page.check("[value=dark]"), page.check("[value=numbers]")
    page.evaluate("history.back()")
    # Playwright loses hold of a restored page, so this talks to the browser itself.
    devtools = player.context.new_cdp_session(page)

    def run(script):
        return devtools.send("Runtime.evaluate", {"expression": script, "returnByValue": True})["result"].get("value")

    wait_until(lambda: run("window.cached"))
    run("document.querySelector('[name=sound]').click()")
    chosen = run("JSON.parse(localStorage.preferences)")
    assert (chosen["theme"], chosen["hints"], chosen["sound"]) == ("dark", "numbers", True)
    assert run("document.querySelector('[value=dark]').checked && document.documentElement.dataset.theme") == "dark"
    browser.close()
