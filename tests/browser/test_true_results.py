"""Screens that once told something false, or lost something."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, start
from tests.support.people import PASSWORD, Person

SKIP_AHEAD = "const real = Date.now; Date.now = () => real() + {};"


@pytest.fixture
def pair(visitor):
    ann, bob = visitor("Ann"), visitor("Bob", **PHONE)
    bob.join(ann.create_room())
    return ann, bob


def test_a_champion_who_leaves_stays_on_the_gold_step(pair):
    ann, bob = pair
    ann.choose_settings(rounds="1")
    start(ann, bob)
    bob.play(bob.secret), ann.play(ann.miss()), ann.play(ann.secret)
    bob.unfold_results()
    bob.press("Your seat", "Leave the room"), bob.confirm()
    ann.sees("has left"), ann.sees("Bob wins the match!")
    expect(ann.page.locator("#podium [data-place='1']")).to_contain_text("Bob")


def test_removing_the_only_one_who_cracked_it_keeps_the_truth_and_drops_the_name(pair):
    ann, bob = pair
    start(ann, bob)
    bob.play(bob.secret), ann.play(ann.miss()), ann.resign()
    ann.sees("You 0 \N{EN DASH} 1")
    ann.press("Manage Bob", "Remove from the room"), ann.confirm()
    ann.sees("Only a former player cracked the code")
    expect(ann.page.locator("#lobby")).not_to_contain_text("Bob", use_inner_text=True)


def test_a_leader_who_resigns_drops_back_and_hidden_hints_put_nobody_ahead(pair, visitor):
    ann, bob = pair
    cat = visitor("Cat").join(ann.page.url)
    start(ann, bob, cat)
    bob.play([*bob.secret[:3], bob.secret[0]])
    expect(ann.page.locator(".lane").first).to_contain_text("Bob")
    bob.resign()
    expect(ann.page.locator(".lane").last).to_contain_text("Bob")

    ann.resign(), cat.resign()
    ann.choose_settings("hide_hints")
    start(ann, bob, cat)
    cat.play(cat.miss()), cat.play(cat.miss(2))
    expect(ann.page.locator(".lane", has_text="Cat")).to_contain_text("Row 3")
    closeness = "lanes => lanes.map(lane => lane.style.getPropertyValue('--closeness'))"
    assert ann.page.locator(".lane").evaluate_all(closeness) == ["0"] * 3


def test_a_drawn_code_is_said_to_be_and_a_level_between_turns_is_asked_about(pair):
    ann, bob = pair
    ann.choose_way("turns"), ann.press("Start the match")
    ann.sees("Your turn to set the code")
    past = "'2020-01-01 00:00:00'"
    ann.server.sql(f"UPDATE games_game SET setting_until = {past}, due_at = {past} WHERE setting_until IS NOT NULL")
    ann.server.drop_memory()
    ann.sees("A code drawn at random")
    bob.wait_for_board(), bob.play(bob.secret)
    bob.sees("A code drawn at random")
    expect(bob.page.locator("#lobby")).not_to_contain_text("Set by")

    ann.press("Settings")
    ann.page.select_option("#setting-level", "extreme")
    ann.sees("Give up this match?"), ann.confirm()
    expect(ann.page.locator("#start")).to_have_text("Start the match")


def test_the_projector_shows_no_hint_beside_a_name(pair, visitor):
    ann, bob = pair
    projector = visitor()
    projector.page.goto(f"{ann.page.url}screen/")
    start(ann, bob)
    bob.play(bob.miss())
    expect(projector.page.locator(".stage:nth-child(3) .racer")).to_have_count(1)
    expect(projector.page.locator("#play .hint")).to_have_count(0)


def test_setting_the_devices_clock_back_holds_up_no_row(pair):
    ann, bob = pair
    start(ann, bob)
    bob.page.evaluate(f"() => {{ {SKIP_AHEAD.format(-120_000)} }}")
    assert bob.play(bob.secret).exact == 4


def test_after_a_break_the_room_asks_who_it_is(pair):
    ann, bob = pair
    bob.page.evaluate(f"() => {{ {SKIP_AHEAD.format(21 * 60_000)} }}")
    bob.page.keyboard.press("Shift")
    bob.sees("Are you Bob?")
    bob.page.get_by_role("link", name="No, I am someone else").click()
    bob.page.fill("[name=name]", "Biel")
    bob.press("Join the race")
    expect(ann.page.locator("#seats .name")).to_have_text(["Ann", "Bob", "Biel"])


@pytest.mark.parametrize("ticked", [True, False])
def test_the_log_in_forms_tick_decides_whether_the_guests_game_comes(visitor, server, ticked):
    account = Person(server, f"Ticked {ticked}").sign_up()
    ann = visitor("Ann").play_solo()
    ann.play(ann.miss())
    ann.page.goto("/accounts/login/")
    ann.page.fill("[name=login]", account.name), ann.page.fill("[name=password]", PASSWORD)
    ann.page.get_by_label("Bring the games played here as Ann").set_checked(ticked)
    ann.press("Log in")
    ann.sees(account.name)
    expect(ann.page.get_by_text("Row 2 of 10")).to_have_count(int(ticked))


def test_a_daily_page_that_is_left_open_counts_down_and_reloads_at_the_end(visitor):
    ann = visitor("Ann")
    ann.page.goto("/daily/"), ann.press("Play today's code"), ann.wait_for_board(), ann.play(ann.secret)
    ann.page.goto("/daily/")
    waits = [int(node.get_attribute("data-reload-in")) for node in ann.page.locator(".time-left").all()]
    ann.page.evaluate(f"() => {{ {SKIP_AHEAD.format(min(waits) * 1000 - 50_000)} }}")
    expect(ann.page.locator(".time-left").nth(waits.index(min(waits)))).to_have_text("1\xa0min")
    with ann.page.expect_navigation():
        ann.page.evaluate(f"() => {{ {SKIP_AHEAD.format(60_000)} }}")


def test_a_challenge_back_without_a_row_has_nothing_to_send(visitor):
    ann, bob = visitor("Ann"), visitor("Bob")
    ann.page.goto("/codes/new/")
    ann.fill([0, 1, 2, 3]), ann.page.fill("[name=name]", "Ann"), ann.press("Get the link")
    bob.join(ann.page.input_value("#link")).wait_for_board()
    bob.play([0, 1, 2, 3])
    bob.press("Challenge back")
    expect(bob.page).to_have_title(re.compile("Return challenge"))
    bob.wait_for_board(), bob.resign()
    expect(bob.page.get_by_role("link", name="Start a game")).to_be_visible()
    expect(bob.button("Send the challenge")).to_be_hidden()


def test_letter_keys_work_on_a_cyrillic_keyboard(visitor):
    ann = visitor("Ann").play_solo()
    ann.play([0, 0, 1, 1])
    press = "([key, code]) => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, code, bubbles: true}))"
    ann.page.evaluate(press, ["\N{CYRILLIC SMALL LETTER ES}", "KeyC"])
    ann.expect_row("Red", "Red", "Yellow", "Yellow")
    ann.page.evaluate(press, ["\N{CYRILLIC SMALL LETTER TE}", "KeyN"])
    expect(ann.page.locator("#notebook :focus")).to_have_count(1)
