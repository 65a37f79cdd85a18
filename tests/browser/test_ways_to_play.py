"""Setting the code, matches, head starts and other rules, through the pages."""

from playwright.sync_api import expect

from tests.browser.player import PHONE, start


def set_code(setter, pegs):
    expect(setter.page.locator("#setting")).to_be_visible()
    setter.fill(pegs)
    setter.page.click("#submit")
    expect(setter.page.locator("#watch-code [data-colour]")).to_have_count(len(pegs))


def test_a_match_of_turns_between_two_phones(visitor):
    ann = visitor("Ann", **PHONE)
    link = ann.create_room()
    ann.choose_way("turns")
    ann.choose_settings(rounds="1")
    pau = visitor("Pau", **PHONE, locale="ca")
    pau.page.goto(link)
    pau.sees("4 fitxes, 6 colors, 10 files."), pau.sees("Poseu el codi per torns.")
    pau.join(link)

    ann.press("Start the match")
    pau.sees("Ann està triant el codi…"), pau.sees("Ronda 1/1")
    ann.press("Red", "Red", "Set the code")
    ann.sees("Red is there 2 times. No colour appears twice in the code.")
    ann.press("Erase", "Set the code")
    ann.sees("Fill every slot of the code.")
    ann.page.reload()
    ann.press("Yellow", "Blue", "Orange", "Set the code")
    pau.wait_for_board()
    pau.play([5, 5, 4, 4])
    expect(ann.page.locator("#watch-rows li", has_text="Green, Green, Violet, Violet")).to_be_visible()
    pau.play([0, 1, 2, 3])
    ann.sees("Pau cracked it in 2 rows")

    ann.sees("Still to set a code: Pau.")
    ann.press("Next turn")
    set_code(pau, [5, 4, 3, 2])
    ann.wait_for_board()
    ann.play([0]), ann.play([1]), ann.play([5, 4, 3, 2])
    ann.sees("Pau wins the match!"), pau.sees("Guanyes el partit!")
    expect(ann.page.locator("#podium li")).to_have_text(["Pau9 points#1", "Ann8 points#2"])

    ann.press("Rematch")
    expect(ann.button("Set the code")).to_be_visible()


def test_a_teachers_code_stays_off_their_own_big_screen(visitor):
    teacher = visitor("Teacher", locale="es")
    pupil = visitor("Pupil", **PHONE).join(teacher.create_room())
    teacher.choose_way("host")
    screen, frames = teacher.context.new_page(), []
    screen.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    screen.goto(f"/r/{teacher.code}/screen/")
    screen.get_by_role("button", name="Empezar la partida").click()
    expect(screen.get_by_text("Teacher está eligiendo el código…").first).to_be_visible()
    expect(screen.get_by_role("link", name="Abrir mi tablero")).to_be_visible()

    set_code(teacher, [3, 2, 1, 0])
    pupil.wait_for_board()
    pupil.play([3, 2])
    expect(screen.locator(".stage:nth-child(3) .racer")).to_have_count(1)
    expect(screen.locator("[data-colour]")).to_have_count(0)
    assert not any(word in frame for frame in frames for word in ('"secret"', '"shown"'))


def test_turns_with_a_bot_and_a_head_start(visitor):
    ann = visitor("Ann", **PHONE)
    ann.create_room()
    ann.press("Add a bot", "Expert"), ann.choose_way("turns"), ann.press("Your seat")
    ann.page.select_option("#own-head-start", "2")
    ann.press("Close")
    ann.sees("head start of 2 pegs")
    ann.press("Start the match")
    set_code(ann, [0, 1, 2, 3])
    expect(ann.page.locator("#watch-rows [data-colour]").first).to_be_visible()
    ann.press("Game menu", "End the game")
    ann.confirm()

    start(ann)
    expect(ann.page.get_by_role("img", name="Head start. Slot")).to_have_count(2)
    ann.sees("Row 1 of 10")
    ann.play(ann.secret)
    ann.sees("Set by Nova")
    ann.press("Review")
    ann.sees("12 → cracked")


def test_the_largest_custom_rules_from_the_lobby_to_the_review(visitor):
    ann = visitor("Ann", **PHONE)
    ann.create_room()
    ann.press("Settings")
    ann.page.select_option("#setting-level", "custom")
    ann.sees("360 possible codes")
    for name, value, codes in (
        ("colours", 2, 6),
        ("pegs", 7, 70),
        ("max_repeats", 7, 128),
        ("colours", 10, "10,000,000"),
    ):
        ann.page.select_option(f"#rule-{name}", str(value))
        ann.sees(f"{codes} possible codes")
    ann.press("Done")
    start(ann)
    ann.press("Notes", *(f"Pink, copies: {copies}" for copies in "?123456"))
    ann.play([0, 1, 2]), ann.play(ann.secret)
    ann.press("Review")
    ann.sees("10,000,000 →")


def test_starter_in_practice(visitor):
    child = visitor(**PHONE)
    child.page.goto("/train/"), child.page.select_option("[name=level]", "starter")
    child.press("Play with the coach")
    child.sees("24 codes left"), child.sees("Row 1 of 8")
    child.press("Clue")
    expect(child.page.locator(".slot [data-colour]")).to_have_count(3)


def test_a_code_is_made_sent_and_played(visitor):
    ann, bob = visitor(**PHONE), visitor("Bob", **PHONE, locale="es")
    ann.page.goto("/solo/")
    ann.follow("Challenges"), ann.follow("Make a code for a friend")
    ann.page.fill("[name=name]", "Ann")
    ann.press("Green", "Green", "Red", "Blue", "Get the link")
    ann.sees("Green is there 2 times.")
    ann.page.select_option("#level", "classic")
    expect(ann.page.locator("#making")).not_to_contain_text("No colour appears twice")
    ann.press("Get the link")

    bob.page.goto(ann.page.input_value("#link"))
    bob.sees("Ann te ha preparado un código secreto.")
    bob.join(bob.page.url).wait_for_board()
    bob.play([5]), bob.play([5, 5, 0, 2])
    bob.sees("Descifrado en 2 filas")
    ann.page.goto("/")
    ann.sees("Bob cracked your code")
    ann.follow("Solo"), ann.follow("Challenges")
    ann.page.get_by_role("link", name="A code that you made").click()
    expect(ann.page.locator(".news li")).to_contain_text("Cracked in 2 rows")
