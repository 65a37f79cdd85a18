"""Race now, the daily code, rivals and challenges, on phones."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.support.server import manage_at


def test_two_strangers_meet_and_come_back_for_a_rematch(visitor, serve):
    server = serve()
    ann, mia = (visitor(name, server=server, **PHONE) for name in ("Ann", "Mia"))
    mia.take_name()
    ann.page.goto("/race-now/"), mia.page.goto("/"), mia.follow("Race now")
    ann.press("Race now"), mia.press("Race now")
    ann.wait_for_board(), mia.wait_for_board()
    assert ann.code == mia.code
    expect(ann.page.locator(".rival")).to_have_text([re.compile(r"^\D+ \d\d")])
    made_up = ann.page.locator(".rival .name").inner_text()
    ann.play(ann.secret), mia.resign()
    ann.unfold_results()
    ann.sees(f"You 1 \N{EN DASH} 0 {made_up}")
    ann.press("Rematch")
    ann.sees("Copy link")

    mia.page.goto("/")
    mia.sees("You 0 \N{EN DASH} 1"), mia.sees("Is in the room now")
    mia.press("Rematch")
    expect(ann.page.locator("#seats li")).to_have_text([re.compile("you"), re.compile(made_up)])
    expect(ann.page.locator("body")).not_to_contain_text("Mia")


def test_someone_alone_races_bots_and_then_again(visitor):
    ann = visitor(**PHONE)
    ann.page.goto("/race-now/"), ann.page.check("[value=intermediate]"), ann.press("Race now")
    ann.sees("Looking for rivals")
    ann.wait_for_board()
    expect(ann.page.locator(".rival")).to_have_text([re.compile(r"Pip.*bot"), re.compile(r"Bix.*bot")])
    first = ann.code
    ann.play(ann.secret)
    expect(ann.page.get_by_text("You win in 1 row")).to_be_visible()
    ann.press("Race again")
    ann.sees("Looking for rivals")
    assert ann.code != first


def test_the_daily_code_across_a_local_midnight(visitor, serve):
    evening = datetime(2027, 1, 15, 23, 30, tzinfo=ZoneInfo("America/Los_Angeles"))
    server = serve(command=manage_at(evening))
    options = {"timezone_id": "America/Los_Angeles", "permissions": ["clipboard-read", "clipboard-write"]}
    player = visitor("Matinera", server=server, tolerates="WebSocket|ERR_", **PHONE, **options)
    player.context.clock.install(time=evening)
    player.sign_up().press("Play today's code")
    player.wait_for_board()
    player.play(player.miss())

    server.stop()
    server.command = manage_at(evening + timedelta(hours=1))
    server.start()
    player.context.clock.set_system_time(evening + timedelta(hours=1))
    player.page.goto("/")
    player.sees("#381 · Easy")
    player.page.get_by_role("link", name="Carry on").click()
    player.wait_for_board()
    player.play(player.secret)
    player.press("Share result", "Copy")
    player.sees("Result copied")
    title, *grid, link = player.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert ("#380" in title, grid, link) == (True, ["🟨🟨🟨🟨", "🟩🟩🟩🟩"], f"{player.url}/daily/easy/380/")

    player.page.goto(link), player.follow("Go to today's code")
    player.press("Play today's code")
    player.wait_for_board()
    player.open_menu(), player.page.click("#game-menu [data-action=resign]")
    player.sees("only one attempt")
    player.page.keyboard.press("Escape")
    player.play(player.secret)
    player.sees("2-day streak")
    expect(player.page.locator(".week .won")).to_have_text(["2", "1"])
    player.page.goto(link)
    expect(player.page.locator("tr.you")).to_contain_text("Matinera")


def test_a_challenges_result_reaches_its_sender_who_is_challenged_back(visitor):
    ann, bob = visitor(**PHONE).play_solo(), visitor("Bob", **PHONE)
    ann.play(ann.miss()), ann.play(ann.secret)
    ann.press("Share and challenge")
    ann.sees("What does your friend call you?")
    ann.page.locator("dialog[open] input").fill("Ann"), ann.page.keyboard.press("Enter")
    ann.sees("Can you do better on the same code?")
    bob.join(ann.page.text_content("#share-text").split()[-1])
    bob.sees("Ann cracked it in 2.")
    bob.play(bob.secret)
    bob.sees("You win in 1 row")

    ann.page.goto("/")
    ann.sees("Bob beat your challenge")
    with ann.page.expect_response("**/seen/"):
        ann.page.get_by_role("link", name="See", exact=True).click()
    ann.sees("Bob wins on rows, 1 to 2.")
    ann.page.get_by_role("link", name="Bob").click()
    expect(ann.page.locator(".small-board")).to_have_count(2)

    bob.press("Challenge back")
    bob.wait_for_board()
    bob.play(bob.secret)
    bob.press("Send the challenge")
    bob.sees("Ann will find it on their home page.")
    ann.page.goto("/")
    ann.sees("Bob challenges you back")
    expect(ann.page.get_by_text("Bob beat your challenge")).to_be_hidden()
