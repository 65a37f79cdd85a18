"""The review, and practice."""

import re

from playwright.sync_api import expect

from games.coach.ladder import step_numbered
from games.queries.training import question_at
from tests.browser.player import COLOURS, PHONE, start


def shown_rows(player, where):
    return player.page.locator(f"{where} [data-time]:visible")


def right_answer(player):
    [(*asked, step)] = player.server.sql("SELECT player_id, answered, step FROM games_training ORDER BY 1 DESC LIMIT 1")
    return question_at(*asked, step_numbered(step).rung).fact.colour


def test_a_replay_steps_through_a_board_with_the_code_covered_until_the_end(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob").join(ann.create_room())
    start(ann, bob)
    for player, pegs in ((bob, [0]), (ann, [1]), (bob, [2]), (bob, bob.secret), (ann, [3]), (ann, ann.secret)):
        player.play(pegs)
    ann.press("Review")
    code = ann.page.locator("#secret [data-colour]").first
    for own, rivals, is_open in ((1, 1, False), (2, 2, False), (3, 3, True)):
        expect(shown_rows(ann, "#walked")).to_have_count(own)
        expect(shown_rows(ann, "#rivals")).to_have_count(rivals)
        expect(code).to_be_visible(visible=is_open)
        ann.press("Next row")
    ann.press("Previous row", "Previous row", "Show the code")
    expect(code).to_be_visible()
    ann.press("Play the replay")
    ann.sees("3/3")


def test_why_lights_up_a_proof_a_clash_is_shown_and_a_row_can_be_tried_again(visitor):
    player = visitor(**PHONE).play_solo()
    secret = player.secret
    absent = min(set(range(6)) - set(secret))
    player.play([absent] * 4), player.play([absent, *secret[1:]]), player.play(secret)
    player.press("Review")
    player.sees(f"{COLOURS[absent]} is not in the code.")
    expect(player.page.get_by_text("Skill").first).to_be_hidden()
    player.page.get_by_text("Why?").first.click()
    player.sees("No peg of row 1 counted")
    expect(player.page.locator("#walked .lit")).to_be_in_viewport(ratio=0.9)

    player.press("Next row")
    player.sees("If row 2 were the code, row 1 would have had 1 in the right slot, not 0.")
    player.press("Try again from here")
    player.sees("120 codes left"), player.sees("Row 1 of 10")
    expect(player.button(f"Row A, slot 1: {COLOURS[absent]}")).to_be_visible()
    player.open_menu(), player.follow("Back to the review")
    player.sees("2/3")


def test_a_slow_review_shows_its_first_rows_and_the_rest_arrive(visitor):
    player = visitor().play_solo("intermediate")
    for pegs in (player.miss(1), player.miss(2), player.miss(3), player.secret):
        player.play(pegs)
    held = []
    player.page.route(
        re.compile(r"/review/\d+/$"),
        lambda route: held.append(route) if route.request.method == "POST" else route.fallback(),
    )
    player.press("Review")
    player.sees(re.compile("6,720 →"))
    player.press("Next row", "Next row")
    player.sees("The coach is still working on the later rows.")
    held[0].fallback()
    expect(player.page.locator(".reviewed-row").nth(2)).to_be_visible()
    expect(player.page.locator(".reviewed-row")).to_have_count(4)


def test_learn_from_an_example_to_a_jump(visitor):
    player = visitor(**PHONE)
    player.page.goto("/solo/"), player.follow("Learn"), player.follow("Begin")
    player.wait_until_settled(), player.page.click(".proof button")
    expect(player.page.locator(".small-board .lit-peg").first).to_be_visible()
    for step in (2, 3):
        while player.button("Got it").is_visible():
            with player.page.expect_navigation():
                player.wait_until_settled(), player.press("Got it")
        player.wait_until_settled()
        player.page.dblclick(f"[name=choice][value='{right_answer(player)}']")
        player.sees("Right!")
        player.wait_until_settled(), player.follow("Next"), player.sees(f"Step {step} ·")
    player.page.goto("/train/"), player.page.click("[name=jump_to]")
    for solved in range(3):
        if solved:
            player.sees(f"Puzzles solved: {solved} of 3"), player.press("Next puzzle")
        player.sees(f"Jumping ahead: puzzle {solved + 1} of 3.")
        player.wait_for_board(), player.sees("get it right first time"), player.play(player.secret)
        player.sees("Solved!"), player.wait_until_settled(), player.follow("Back to Learn")
    player.sees("Step 26")


def test_hints_come_in_steps_beside_the_row_and_recover_from_a_failure(visitor):
    player = visitor(**PHONE, tolerates="ERR_|503").play_solo("easy", "/practice/")
    player.play(player.secret[:1])
    player.sees("60 codes left")
    for failure in (lambda route: route.abort(), lambda route: route.fulfill(status=503, body="<html>")):
        player.context.route("**/coach/", failure, times=1)
        player.press("Clue")
        player.sees("Try again in a moment.")
        expect(player.page.locator("#coach")).not_to_have_attribute("aria-busy", "true")

    player.press("Clue")
    player.sees("Look at row 1.")
    expect(player.page.locator(".row.lit")).to_have_count(1)
    player.press("Tell me")
    player.sees(f"{COLOURS[player.secret[0]]} is in slot 1.")
    row, message = (player.page.locator(part).bounding_box() for part in (".row.current", "#coach-says"))
    assert message["y"] + message["height"] <= row["y"]
    player.press("Suggest a row")
    expect(player.page.locator(".slot [data-colour]")).to_have_count(4)


def test_practice_can_warn_before_a_row_that_goes_against_a_hint(visitor):
    player = visitor().play_solo("easy", "/practice/")
    player.play(player.secret[:1]), player.play(player.miss())
    player.press("Game menu")
    player.page.get_by_label("Warn me").check()
    player.press("Close")
    player.fill(player.miss(2)), player.press("Submit row")
    player.sees("If this were the code, row 1 would have had 0 in the right slot, not 1.")
    player.press("Play it")
    player.sees("Row 4 of 10")
    player.play(player.secret)


def test_a_puzzle_and_the_next(visitor):
    player = visitor(**PHONE, locale="ca").play_solo("intermediate", "/puzzles/")
    player.sees("1 codi possible")
    player.play(player.secret)
    player.press("Un altre enigma")
    player.sees("Fila 1/10")
    expect(player.page.locator(".row.free .hint").first).to_be_visible()
