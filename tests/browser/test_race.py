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
    expect(nuria.page.locator(".rival .hint")).to_have_count(1)
    rows = nuria.solve_easy()
    jordi.sees(f"Núria Puig cracked it in {rows}.")
    jordi.solve_easy()

    nuria.sees(f"You win in {rows} row")
    jordi.sees(f"Núria Puig wins in {rows} row")
    expect(jordi.page.locator("#final-boards li")).to_have_count(2 * rows + 1)
    expect(jordi.page.locator("#best-board li")).to_have_count(rows)
    nuria.page.get_by_role("link", name="See the leaderboard").click()
    expect(nuria.page.locator("#you")).to_contain_text("1 of 5 games")
    nuria.press("More tables, and search"), nuria.follow("Best race")
    expect(nuria.page.locator("#you .score")).to_contain_text(str(rows))
    expect(nuria.page.locator("main")).not_to_contain_text("Jordi")


def test_one_who_comes_after_a_crack_watches_then_plays_the_next(visitor):
    ann = visitor("Ann")
    link = ann.create_room()
    bob = visitor("Bob").join(link)
    start(ann, bob), ann.play(ann.secret)
    late = visitor("Late")
    late.page.goto("/"), late.follow("Join a room")
    late.page.get_by_label("Room code or link").fill(f"  {link.lower()} ")
    late.press("Join")
    late.join(late.page.url).sees("will play the next")
    bob.resign()

    start(ann, late)
    late.play(late.secret)
    ann.press("Game menu", "End the game")
    ann.confirm()
    late.sees("Ended by the host")
    expect(ann.page.locator("#seats li")).to_have_text(
        [re.compile("Ann.*10"), re.compile("Late.*10"), re.compile("Bob.*0")]
    )


def test_a_name_with_markup_is_shown_as_typed(visitor):
    name = "<img src=x onerror=alert(1)>"
    ann = visitor("Ann")
    rude = visitor(name).join(ann.create_room())
    ann.sees(name)
    start(ann, rude)
    ann.sees(name)
    expect(ann.page.locator("img[src=x]")).to_have_count(0)


def closeness(player, name):
    return player.page.locator(".lane", has_text=name).evaluate("node => node.style.getPropertyValue('--closeness')")


def test_lanes_show_who_is_closest_and_a_line_says_when_it_matters(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    spectator = visitor()
    spectator.page.goto(f"/r/{ann.code}/watch/")
    start(ann, bob)
    bob.play([0]), bob.play([0, 0])
    ann.play(ann.miss())
    bob.sees("Ann has found every colour!")
    ann.play(ann.secret[:3])
    bob.sees("Ann has 3 of 4 pegs in place!")
    ann.play([0])
    expect(spectator.page.locator(".lane")).to_have_text([re.compile("Ann.*Row 4"), re.compile("Bob.*Row 3")])
    assert closeness(spectator, "Ann") == closeness(bob, "Ann") == "0.75"
    faces = "nodes => nodes.map(node => node.getAttribute('viewBox'))"
    seen = [player.page.locator(".lane .face").evaluate_all(faces) for player in (spectator, ann, bob)]
    assert (seen[1], seen[2], len(set(seen[0]))) == (seen[0], seen[0], 2)


def test_with_hidden_hints_lanes_go_by_rows(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob").join(ann.create_room())
    ann.choose_settings("hide_hints")
    start(ann, bob)
    bob.play(bob.secret[:3]), ann.play([0]), ann.play([1])
    expect(bob.page.locator(".lane")).to_have_text([re.compile("Ann.*Row 3"), re.compile("You.*Row 2")])


def test_tied_winners_are_in_one_order_during_the_race_and_after_it(visitor):
    ann = visitor("Ann")
    link = ann.create_room()
    bob, cy = visitor("Bob").join(link), visitor("Cy").join(link)
    start(ann, bob, cy)
    cy.play(cy.secret), bob.play(bob.secret)
    for _ in range(2):
        expect(ann.page.locator(".lane .name")).to_have_text(["Cy", "Bob", "You"])
        ann.page.reload()
    ann.resign()
    expect(ann.page.locator("#podium .name, #standings .name")).to_have_text(["Cy", "Bob", "Ann"])


def test_the_screen_stays_awake_and_the_tab_says_so_only_during_a_race(visitor):
    ann = visitor("Ann")
    ann.context.add_init_script("""
        window.locks = 0;
        navigator.wakeLock.request = async () => (document.documentElement.dataset.locks = ++locks,
            {release: () => { document.documentElement.dataset.locks = --locks; }});
    """)
    ann.play_solo()
    assert ann.page.evaluate("locks") == 0
    ann.create_room()
    start(ann)
    expect(ann.page).to_have_title(re.compile("The race is on"))
    expect(ann.page.locator("html")).to_have_attribute("data-locks", "1")
    ann.play(ann.secret)
    expect(ann.page).to_have_title("Race · Easy · Codebreaker")
    expect(ann.page.locator("html")).to_have_attribute("data-locks", "0")
