"""A newcomer: the home page's board, the guided game, a face, and a game that they missed."""

from playwright.sync_api import expect

from tests.browser.player import COLOURS, PHONE, start


def rows_of(player):
    return player.page.locator(".side-game .played:visible")


def play(player, *colours):
    rows = rows_of(player).count()
    player.press(*colours, "Submit row")
    expect(rows_of(player)).to_have_count(rows + 1)


def follow_the_coach(player):
    while not player.page.locator(".side-game .winning").count():
        play(player, "Show me a row that fits")


def test_a_first_visit_is_few_words_and_four_taps_from_a_hint(visitor):
    player = visitor(**PHONE)
    player.page.goto("/")
    player.expect_row("empty", "empty", "empty")
    assert len(player.page.inner_text("body").split()) <= 40
    expect(player.page.get_by_role("textbox")).to_have_count(0)
    play(player, "Red", "Yellow", "Blue")
    for part in (player.page.get_by_role("img", name="Exact: 1."), player.button("Create a room")):
        expect(part).to_be_in_viewport(ratio=0.98)
    player.sees("1 peg has the right colour in the right slot."), player.sees("The markers never say which pegs.")

    player.page.goto("/learn/")
    expect(player.button("Row 1, slot 3: Blue")).to_be_visible()
    play(player, "Copy row 1")
    player.sees("If row 2 were the code, row 1 would have had 3 in the right slot, not 1.")
    follow_the_coach(player)
    player.sees("That is the whole game.")
    assert [cookie["name"] for cookie in player.context.cookies() if cookie["name"].startswith("codebreaker_")] == []
    player.follow("Create a room")
    player.page.get_by_role("textbox").fill("Ann"), player.page.keyboard.press("Enter")
    player.sees("Ann's room")
    expect(player.page.get_by_text("New to this?")).to_be_hidden()


def test_someone_who_ignores_the_coach_is_given_rows_that_fit_and_a_failure_loses_nothing(visitor):
    player = visitor(tolerates="ERR_")
    player.page.goto("/learn/")
    player.context.route("**/learn/row/", lambda route: route.abort(), times=1)
    player.press("Red", "Submit row")
    player.sees("Try again in a moment.")
    play(player), play(player, "Red"), play(player, "Red")
    player.press("Red", "Submit row")
    player.sees("The code has no empty slot."), player.sees("So I have not played it.")
    player.expect_row("Red", "empty", "empty")
    follow_the_coach(player)
    player.sees("Cracked in")


def test_the_guide_in_a_lobby_gives_way_to_the_race_and_is_offered_again_after_a_loss(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    bob.press("Try")
    play(bob, "Red", "Yellow", "Blue")
    start(ann, bob)
    bob.page.keyboard.type("5")
    bob.expect_row("Violet", "empty", "empty", "empty")
    bob.press("Submit row"), bob.resign(), ann.play(ann.secret)
    bob.press("Try")
    expect(rows_of(bob)).to_have_count(1)
    bob.page.keyboard.press("Escape")
    expect(bob.page.locator("dialog[open]")).to_have_count(0)


def test_someone_who_comes_after_a_game_may_play_its_code_before_seeing_it(visitor):
    ann = visitor("Ann")
    link = ann.create_room()
    start(ann)
    ann.play(secret := ann.secret)
    ann.sees("Cracked in 1 row")
    late = visitor("Late", **PHONE).join(link)
    late.sees("You missed the last game.")
    expect(late.page.locator("#lobby [data-colour]")).to_have_count(0)
    late.press("Play that code")
    play(late, *(COLOURS[peg] for peg in secret[:2]))
    expect(late.page.get_by_role("img", name="Exact: 2. Misplaced: 0.")).to_be_visible()
    play(late, *(COLOURS[peg] for peg in secret))
    late.page.click("#missed .once-won")
    for _ in range(2):
        expect(late.page.locator("#best-board [data-colour]")).to_have_count(4)
        late.page.reload()


def test_a_face_and_a_title_reach_the_others(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    ann.open_settings()
    ann.page.get_by_label("Title").fill("Friday race"), ann.press("Done")
    expect(bob.page.get_by_role("heading", level=1)).to_have_text("Friday race")
    bob.press("Your seat"), bob.follow("Change face")
    other = bob.page.locator(".face-choices button:not([aria-current])").first
    face = other.get_attribute("value")
    other.click()
    bob.sees("Friday race")
    expect(ann.page.locator("#seats li", has_text="Bob").locator(".face")).to_have_attribute("viewBox", f"{face} 0 1 1")


def test_on_a_short_phone_the_guide_shows_its_words_its_rows_and_its_buttons_together(visitor):
    player = visitor(**PHONE | {"viewport": {"width": 360, "height": 560}}, locale="ca")
    player.page.goto("/")
    for played in (1, 2, 3):
        for selector in ("[data-pick='0']", "[data-pick='1']", "[data-pick='2']", ".submit"):
            player.page.tap(selector)
        expect(player.page.locator(".rows .played")).to_have_count(played)
        for part in player.page.locator(".bubble, .rows .row, .submit").all():
            expect(part).to_be_in_viewport(ratio=0.95)
