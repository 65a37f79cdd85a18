from playwright.sync_api import expect

from tests.browser.player import PHONE, start


def seat(player, name):
    return player.page.locator("#seats li", has_text=name)


def test_the_host_shapes_the_next_game(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    for label, value in (("Level", "hard"), ("Who wins", "first_to_crack"), ("Time limit", "120")):
        ann.page.get_by_label(label, exact=True).select_option(value)
    ann.page.get_by_label("Hide rivals' hints").click()
    bob.sees("Hard · First to crack · Time limit 2:00 · Rivals' hints hidden")

    start(ann, bob)
    expect(bob.page.get_by_role("timer")).to_contain_text("1:5")
    ann.play(ann.miss())
    expect(bob.page.locator(".rival")).to_contain_text("Row 2")
    expect(bob.page.locator(".rival .hint")).to_have_count(0)
    bob.play(bob.secret)
    ann.sees("Bob wins in 1 row")
    ann.press("Reset the score", "Reset")
    expect(seat(bob, "Bob")).not_to_contain_text("points")


def test_ready_rename_react_watch_and_leave(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    bob.press("I'm ready", "Change name")
    bob.page.get_by_label("Your name").fill("ann")
    bob.press("Save", "Good luck!")
    ann.sees("Ready: 1 of 1")
    ann.sees("ann 2: Good luck!")
    bob.page.get_by_label("Watch instead of playing").click()
    expect(seat(ann, "ann 2")).to_contain_text("watching")
    bob.press("Leave the room", "Leave")
    expect(bob.page).to_have_url("/")
    ann.sees("In the room: 1")


def test_a_reaction_hides_no_row_and_leaving_says_that_it_resigns(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob", **PHONE).join(ann.create_room())
    start(ann, bob)
    ann.press("Game menu", "Good luck!")
    reaction = bob.page.get_by_text("Ann: Good luck!").bounding_box()
    assert reaction["y"] + reaction["height"] <= bob.page.locator("#rivals-pane").bounding_box()["y"]
    bob.press("Game menu", "Players and invite link", "Leave the room")
    bob.sees("You will resign this game.")


def test_going_back_shows_the_game_just_begun(visitor):
    player = visitor("Ann").play_solo()
    player.page.go_back()
    player.sees("Your open games")


def test_remove_lock_and_hand_over(visitor):
    ann = visitor("Ann")
    link = ann.create_room()
    bob, rude = visitor("Bob").join(link), visitor("Rude").join(link)
    ann.press("Manage Rude", "Remove from the room", "Remove")
    rude.sees("The host removed you")
    rude.page.reload()
    rude.sees("The host removed you")

    ann.page.locator("#room-settings").get_by_label("Lock the room").click()
    bob.sees("Locked")
    stranger = visitor("Stranger")
    stranger.page.goto(link)
    stranger.sees("The host has locked this room")
    ann.press("Manage Bob", "Make host")
    expect(bob.button("Start the race")).to_be_visible()
    ann.sees("Waiting for Bob to start")


def test_a_player_stands_in_while_the_host_is_away(visitor, server):
    ann = visitor("Ann")
    link = ann.create_room()
    bob = visitor("Bob").join(link)
    ann.page.goto("/rules/")
    expect(seat(bob, "Ann")).to_contain_text("away")
    this_room = f"(SELECT id FROM games_room WHERE code = '{bob.code}')"
    server.sql(f"UPDATE games_seat SET away_since = datetime(away_since, '-60 seconds') WHERE room_id = {this_room}")
    server.sql(f"UPDATE games_room SET stand_in_due_at = datetime('now') WHERE id = {this_room}")
    server.drop_memory()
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
    bob.sees("Cracked in 1 row")
    bob.page.clock.fast_forward("08:30")
    bob.sees("The race ends within 2 minutes")


def test_the_big_screen_shows_the_code_then_progress_without_colours_then_the_reveal(visitor):
    teacher = visitor("Teacher")
    pupil = visitor("Pupil", **PHONE).join(teacher.create_room())
    teacher.page.get_by_role("link", name="Big screen").click()
    teacher.sees(f"{pupil.code[:4]} {pupil.code[4:]}")
    expect(teacher.page.locator("#lobby .qr")).to_be_in_viewport()
    teacher.press("Start the race", "Just watch")
    pupil.wait_for_board()

    pupil.play(pupil.miss())
    expect(teacher.page.locator(".rival .hint")).to_have_count(1)
    expect(teacher.page.locator("[data-colour]")).to_have_count(0)
    pupil.play(pupil.secret)
    teacher.sees("Pupil wins in 2 rows")
    expect(teacher.page.locator("#reveal [data-colour]")).to_have_count(4)
