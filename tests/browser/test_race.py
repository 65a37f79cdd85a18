import re

from playwright.sync_api import expect

from tests.browser.player import PHONE, start


def test_race_a_friend_and_find_your_name_on_the_leaderboard(visitor):
    nuria = visitor("Núria Puig").sign_up()
    link = nuria.create_room("easy")
    jordi = visitor("Jordi", **PHONE).join(link)
    expect(nuria.page.locator("#seats li", has_text="Jordi")).to_contain_text("guest")
    expect(jordi.button("Start the race")).to_be_hidden()

    nuria.press("Start the race")
    expect(jordi.page.locator("#countdown")).to_be_visible()
    jordi.wait_for_board()
    jordi.play([5, 5, 5, 5])  # a wasted row, so that the same reasoning takes him one longer
    expect(nuria.page.locator("#rivals .hint")).to_have_count(1)
    rows = nuria.solve_easy()
    jordi.sees(f"Cracked in {rows} row")
    jordi.solve_easy()

    nuria.sees(f"You win in {rows} row")
    jordi.sees(f"Núria Puig wins in {rows} row")
    expect(jordi.page.locator("#final-boards li")).to_have_count(2 * rows + 1)
    expect(jordi.page.locator("#reveal .peg")).to_have_count(4)
    nuria.page.get_by_role("link", name="See the leaderboard").click()
    races = nuria.page.locator("section", has_text="Best race")
    expect(races.get_by_role("row", name="Núria Puig").locator(".score")).to_have_text(str(rows))
    expect(races).not_to_contain_text("Jordi")


def test_a_latecomer_watches_then_plays_the_next_and_the_score_runs_on(visitor):
    ann = visitor("Ann")
    link = ann.create_room()
    start(ann, countdown=True)
    late = visitor("Late")
    late.page.goto("/")
    late.page.get_by_label("Room code or link").fill(f"  {link.lower()} ")
    late.press("Join")
    late.join(late.page.url).sees("will play the next")
    ann.play(ann.secret)

    start(ann, late)
    late.play(late.secret)
    ann.press("Game menu", "End the game")
    ann.confirm()
    late.sees("Ended by the host")
    expect(ann.page.locator("#seats li")).to_have_text([re.compile("Late.*2 points"), re.compile("Ann.*1 point")])


def test_a_guest_signs_up_from_the_results_and_keeps_the_game(visitor):
    guest = visitor().play_solo()
    guest.play(guest.secret)
    guest.page.get_by_role("link", name="Sign up to keep it").click()
    guest.name = "Newcomer"
    guest.sign_up().sees("Your best game is number")
    guest.page.get_by_role("link", name="Newcomer").click()
    guest.page.get_by_role("link", name="Cracked in 1 row").click()
    guest.sees("The code")


def test_a_replay_steps_through_all_boards_in_time_order(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob").join(ann.create_room())
    start(ann, bob)
    for player, pegs in ((bob, bob.miss()), (ann, ann.secret), (bob, bob.secret)):
        player.play(pegs)
    ann.page.get_by_role("link", name="Replay").click()

    def shown():
        return [board.locator("li:visible").count() for board in ann.page.locator(".small-board").all()]

    ann.sees("3/3")
    steps = []
    for _ in range(3):
        ann.press("Previous row")
        steps.append(shown())
    assert steps == [[1, 1], [0, 1], [0, 0]]
    ann.press("Play the replay")
    ann.sees("3/3")


def test_a_name_with_markup_is_shown_as_typed(visitor):
    name = "<img src=x onerror=alert(1)>"
    ann = visitor("Ann")
    rude = visitor(name).join(ann.create_room())
    ann.sees(name)
    start(ann, rude)
    ann.sees(name)
    expect(ann.page.locator("img[src=x]")).to_have_count(0)
