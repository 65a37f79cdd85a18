"""Winning and losing."""

from playwright.sync_api import expect

from tests.browser.player import COLOURS, PHONE, start


def open_code(player, secret):
    return player.page.get_by_role("img", name="The code: " + ", ".join(COLOURS[peg] for peg in secret))


def pair(visitor):
    ann, bob = visitor("Ann", lingers=True), visitor("Bob", **PHONE, lingers=True)
    bob.join(ann.create_room())
    start(ann, bob)
    return ann, bob


def test_each_winner_gets_the_moment_and_the_first_watches_in_colour(visitor):
    ann, bob = pair(visitor)
    secret = ann.secret
    bob.play([0, 0])
    expect(ann.page.locator("#race [data-colour]")).to_have_count(0)
    ann.play(secret)
    expect(ann.page.locator("#confetti .peg").first).to_be_attached()
    ann.sees("Cracked in 1!"), ann.sees("3 rows under the coach's average!")
    expect(open_code(ann, secret)).to_be_in_viewport(ratio=1)
    bob.play([1])
    for row in ("Red, Red, empty, empty", "Yellow, empty, empty, empty"):
        expect(ann.page.locator("#watch-rows li", has_text=row)).to_be_visible()
    expect(bob.page.locator("#race [data-colour], #code [data-colour]")).to_have_count(0)

    bob.play(secret)
    for part in (bob.page.get_by_text("Cracked in 3!"), bob.page.locator(".winning"), open_code(bob, secret)):
        expect(part).to_be_in_viewport(ratio=0.98)
    bob.sees("Ann wins in 1 row")  # by itself, after a moment
    bob.sees("1 row under the coach's average!")
    expect(bob.page.locator("#podium li")).to_have_text(["Ann1 row#1", "Bob3 rows#2"])
    bob.unfold_results()
    expect(bob.page.locator("#seats .points")).to_have_text(["10", "8"])


def test_a_loss_opens_the_code_only_when_the_race_is_over(visitor):
    ann, bob = pair(visitor)
    bob.play(bob.secret[:2])
    bob.resign()
    bob.sees("The code opens when the race is over.")
    ann.play([0])
    expect(bob.page.locator("#watched .hint")).to_have_count(1)
    expect(bob.page.locator("#race [data-colour], #code [data-colour]")).to_have_count(0)
    ann.play(ann.secret)
    bob.sees("Here is the code. You had 2 pegs in place.")
    expect(open_code(bob, bob.secret)).to_be_visible()
    expect(bob.page.locator("#confetti .peg")).to_have_count(0)


def test_with_reduced_motion_it_is_calm_and_nobody_has_to_wait(visitor):
    player = visitor(**PHONE, reduced_motion="reduce", lingers=True)
    player.page.clock.install()
    player.play_solo().play(player.secret)
    expect(player.button("See the results")).to_be_focused()
    player.page.clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 1)
    assert player.page.evaluate("document.getAnimations().length") == 0
    player.page.keyboard.press("Enter")
    expect(player.button("Play again")).to_be_visible()


def test_a_big_screen_shows_no_colours_even_from_a_winners_own_browser(visitor):
    ann, bob = pair(visitor)
    screen, frames = ann.context.new_page(), []
    screen.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    screen.goto(f"/r/{ann.code}/screen/")
    ann.play(ann.secret), bob.play([0])
    expect(screen.locator(".stage:last-child .racer")).to_have_count(1)
    assert frames
    assert not any('"shown"' in frame or '"pegs":[' in frame for frame in frames)
