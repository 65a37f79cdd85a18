import re

from playwright.sync_api import expect

from tests.browser.player import PHONE, start


def seat(player, name):
    return player.page.locator("#seats li", has_text=name)


def test_the_host_shapes_the_next_game(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    ann.choose_settings("hide_hints", level="hard", mode="first_to_crack", time_limit="120")
    expect(bob.page).to_have_title("Race · Hard · Codebreaker")
    bob.sees("Hard · First to crack · Time limit 2:00 · Rivals' hints hidden")

    start(ann, bob)
    expect(bob.page.get_by_role("timer")).to_contain_text("1:5")
    ann.play(ann.miss())
    expect(bob.page.locator(".rival")).to_contain_text("Row 2")
    expect(bob.page.locator(".rival .hint")).to_have_count(0)
    bob.play(bob.secret)
    ann.sees("Bob wins in 1 row")
    bob.unfold_results()
    expect(seat(bob, "Bob").get_by_role("img", name="2 points")).to_be_visible()
    ann.press("Settings", "Reset the score", "Reset")
    expect(bob.page.locator("#seats .points")).to_have_count(0)


def test_ready_rename_react_watch_and_leave(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    bob.press("I'm ready", "Your seat", "Change name")
    bob.page.get_by_label("Your name").fill("ann")
    bob.press("Save", "Room menu", "Good luck!")
    ann.sees("Ready: 1 of 1")
    ann.sees("ann 2: Good luck!")
    bob.press("Your seat", "Watch instead of playing")
    expect(seat(ann, "ann 2")).to_contain_text("watching")
    bob.press("Your seat", "Leave the room", "Leave")
    expect(bob.page).to_have_url("/")
    ann.sees("In the room: 1")


def test_a_reaction_hides_no_row_and_leaving_says_that_it_resigns(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    start(ann, bob)
    ann.press("Game menu", "Good luck!")
    reaction = bob.page.locator(".reaction", has_text="Good luck!").bounding_box()
    assert reaction["y"] + reaction["height"] <= bob.page.locator("#board").bounding_box()["y"]
    bob.press("Game menu", "Players and invite link", "Your seat", "Leave the room")
    bob.sees("You will resign this game.")


def test_going_back_shows_the_game_just_begun(visitor):
    player = visitor("Ann").play_solo()
    player.page.go_back()
    player.sees("Carry on")


def test_remove_lock_and_hand_over(visitor):
    ann = visitor("Ann")
    link = ann.create_room()
    bob, rude = visitor("Bob").join(link), visitor("Rude").join(link)
    ann.press("Manage Rude", "Remove from the room", "Remove")
    rude.sees("The host removed you")
    rude.page.reload()
    rude.sees("The host removed you")

    ann.press("Settings")
    ann.page.get_by_text("Removed players").click()
    ann.press("Let back in")
    rude.join(link).sees("In the room: 3")

    ann.choose_settings("locked")
    bob.sees("Locked")
    stranger = visitor("Stranger")
    stranger.page.goto(link)
    stranger.sees("The host has locked this room")
    ann.press("Manage Bob", "Make host")
    ann.sees("Make Bob the host?")
    ann.confirm()
    bob.sees("You are now the host.")
    expect(bob.button("Start the race")).to_be_visible()
    ann.sees("Waiting for Bob to start")
    bob.press("Your seat", "Leave the room")
    bob.sees("Someone else becomes the host")


def let_a_minute_pass_for_the_host(server, code):
    this_room = f"(SELECT id FROM games_room WHERE code = '{code}')"
    server.sql(f"UPDATE games_seat SET away_since = datetime(away_since, '-60 seconds') WHERE room_id = {this_room}")
    server.sql(f"UPDATE games_room SET stand_in_due_at = datetime('now') WHERE id = {this_room}")
    server.drop_memory()


def test_a_player_stands_in_while_the_host_is_away(visitor, server):
    ann = visitor("Ann")
    link = ann.create_room()
    bob = visitor("Bob").join(link)
    ann.page.goto("/rules/")
    expect(seat(bob, "Ann")).to_contain_text("away")
    let_a_minute_pass_for_the_host(server, bob.code)
    expect(seat(bob, "Bob")).to_contain_text("acting host")
    start(bob)

    ann.page.go_back()
    ann.wait_for_board()
    bob.press("Game menu")
    expect(bob.button("End the game")).to_be_hidden()


def test_the_page_warns_before_a_quiet_race_ends(visitor):
    ann, bob = visitor("Ann"), visitor("Bob")
    bob.page.clock.install()
    bob.join(ann.create_room())
    start(ann, bob)
    ann.play(ann.secret)
    bob.sees("Ann cracked it in 1.")
    bob.page.clock.fast_forward("08:30")
    bob.sees("The race ends within 2 minutes")


def test_the_big_screen_shows_the_code_then_progress_without_colours_then_the_reveal(visitor):
    teacher = visitor("Teacher")
    pupil = visitor("Pupil", **PHONE).join(teacher.create_room())
    teacher.open_menu(), teacher.follow("Big screen")
    teacher.sees(f"{pupil.code[:4]} {pupil.code[4:]}")
    expect(teacher.page.locator("#lobby .qr")).to_be_in_viewport()
    teacher.press("Start the race", "Just watch")
    pupil.wait_for_board()

    pupil.play(pupil.miss())
    expect(teacher.page.locator(".stage", has_text="Close by").locator(".face")).to_have_count(1)
    expect(teacher.page.locator("#play")).not_to_contain_text("Pupil")
    expect(teacher.page.locator("[data-colour]")).to_have_count(0)
    pupil.play(pupil.secret)
    teacher.sees("Pupil cracked it in 2 rows")
    expect(teacher.page.locator("#round-code [data-colour]")).to_have_count(4)


def test_a_pupil_who_stands_in_for_a_teacher_is_offered_only_the_start(visitor, server):
    teacher = visitor("Teacher")
    link = teacher.create_room()
    pupil, _ = visitor("Pupil").join(link), visitor("Other").join(link)
    teacher.press("Your seat", "Watch instead of playing")
    expect(seat(pupil, "Teacher")).to_contain_text("watching")
    teacher.page.goto("/rules/")
    expect(seat(pupil, "Teacher")).to_contain_text("away")
    let_a_minute_pass_for_the_host(server, pupil.code)
    expect(pupil.button("Start the race")).to_be_visible()
    for name in ("Settings", "Add a bot", "Manage Other"):
        expect(pupil.button(name)).to_be_hidden()


def test_everyone_is_told_when_the_host_is_away_from_a_race(visitor, server):
    ann = visitor("Ann")
    link = ann.create_room()
    bob, cy = visitor("Bob").join(link), visitor("Cy", **PHONE).join(link)
    start(ann, bob, cy)
    bob.play(bob.secret), cy.play(cy.secret)
    ann.page.goto("/rules/")
    cy.sees("Ann is away. Someone will stand in as host within a minute. The race ends within 10 minutes")
    let_a_minute_pass_for_the_host(server, bob.code)
    cy.sees("Ann is away, so Bob acts as host.")
    bob.sees("Ann is away, so you act as host.")


def test_a_removed_winner_leaves_the_lanes_and_the_results(visitor):
    ann = visitor("Ann")
    rude = visitor("Rude").join(ann.create_room())
    screen = visitor()
    screen.page.goto(f"/r/{ann.code}/screen/")
    start(ann, rude)
    rude.play(rude.secret)
    screen.sees("Rude cracked it in 1.")
    ann.press("Game menu", "Players and invite link", "Manage Rude", "Remove from the room", "Remove")
    expect(ann.page.locator("#seats-in-game li")).to_have_count(1)
    expect(ann.page.locator("#players :focus")).to_have_count(1)
    ann.page.keyboard.press("Escape")
    expect(ann.page.locator("dialog[open]")).to_have_count(0)
    expect(screen.page.locator(".racer")).to_have_count(1)
    ann.play(ann.miss()), ann.play(ann.secret)
    screen.sees("Ann wins in 2 rows")
    expect(screen.page.locator("#lobby")).not_to_contain_text("Rude")


def test_reactions_are_absent_when_alone_and_when_muted(visitor):
    ann = visitor("Ann")
    link = ann.create_room()
    ann.press("Add a bot", "Casual")
    ann.sees("In the room: 2")
    ann.open_menu()
    expect(ann.button("Good luck!")).to_be_hidden()
    ann.press("Close")
    bob = visitor("Bob", **PHONE).join(link)
    bob.open_menu()
    expect(bob.button("Good luck!")).to_be_visible()
    expect(bob.page.locator("#seats")).not_to_contain_text("guest")
    ann.choose_settings("muted")
    expect(bob.button("Good luck!")).to_be_hidden()


def test_a_guest_at_the_big_screen_is_shown_the_way_to_their_board_on_another_device(visitor):
    teacher = visitor("Teacher")
    pupil = visitor("Pupil").join(teacher.create_room())
    teacher.open_menu(), teacher.follow("Big screen")
    teacher.press("Start the race", "Play on another screen")
    expect(teacher.page.get_by_role("link", name="Open my board")).to_be_visible()
    teacher.press("Play on another device")

    phone = visitor(**PHONE)
    phone.page.goto(teacher.page.input_value("#link"))
    phone.press("Carry on")
    phone.wait_for_board()
    phone.play([0])
    expect(pupil.page.locator(".rival")).to_contain_text(re.compile("Teacher.*Row 2"))
