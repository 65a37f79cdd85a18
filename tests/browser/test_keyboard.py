import re

from playwright.sync_api import expect

from games.rules import Hint
from tests.browser.player import start


def tab_to(player, name):
    for _ in range(40):
        player.page.keyboard.press("Tab")
        if player.button(name).evaluate("node => node === document.activeElement"):
            return player.page.keyboard.press("Enter")
    raise AssertionError(f"Tab never reaches {name}")


def test_a_whole_game_by_keyboard_from_what_is_announced(visitor):
    player = visitor(lingers=True)
    page, played = player.page, []
    page.goto("/solo/")
    tab_to(player, "Play solo")
    player.wait_for_board()

    def play(pegs):
        played.append(pegs)
        page.keyboard.type("".join(str(peg + 1) for peg in pegs) + "\n")
        spoken = page.locator("#narrator p", has_text=f"Row {len(played)}.").text_content()
        return Hint(*map(int, re.findall(r": (\d)", spoken)))

    rows = player.solve_easy(play)
    expect(player.button("See the results")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1, name=f"Cracked in {rows} row")).to_be_focused()
    tab_to(player, "Play again")
    expect(player.button("Slot 1: empty")).to_be_focused()


def test_the_editing_keys(visitor):
    player = visitor().play_solo("extreme")

    def keys(*names):
        for name in names:
            player.page.keyboard.press(name)

    keys("1", "0", "3", "Backspace", "ArrowRight", "4", "h", "x", "9")
    player.expect_row("Red", "Pink", "empty", "Orange", "empty")
    expect(player.button("Grey")).to_have_attribute("aria-description", "Crossed out")
    keys("Enter")
    player.sees("Row 2 of 30")
    player.expect_row("empty", "empty", "empty", "Orange")
    keys("ArrowUp", "ArrowRight", "Enter")
    player.expect_row("Pink", "empty", "empty", "Orange")
    keys("c")
    player.expect_row("Red", "Pink", "empty", "Orange")
    keys("f")
    player.expect_row("Red", "Pink", "Pink", "Orange", "Pink")
    keys("?")
    player.sees("Copy the last row")


def test_a_held_enter_plays_one_row(visitor):
    player = visitor().play_solo()
    keyboard = player.page.keyboard
    keyboard.type("12")
    keyboard.down("Enter")
    player.sees("Row 2 of 10")
    keyboard.type("3")
    keyboard.down("Enter")  # a repeat, since the key never came up
    keyboard.up("Enter")
    keyboard.type("4")
    player.expect_row("Blue", "Orange")


def test_a_rivals_moves_disturb_neither_the_row_nor_the_focus_nor_the_speech(visitor):
    ann = visitor("Ann")
    bob = visitor("Bob").join(ann.create_room())
    start(ann, bob)
    ann.page.keyboard.type("12")
    bob.play(bob.miss()), bob.play(bob.secret)

    ann.sees("Bob cracked it in 2. Crack it on this row to beat that.")
    ann.expect_row("Red", "Yellow", "empty")
    expect(ann.button("Slot 3: empty")).to_be_focused()
    expect(ann.page.locator("#narrator p").last).to_have_text("Bob cracked the code.")
    expect(ann.page.locator("#narrator")).not_to_contain_text("Exact")


def test_enter_submits_after_copying_a_peg_and_after_closing_the_menu(visitor):
    player = visitor().play_solo()
    player.play([0, 1])
    for key in ("ArrowUp", "Enter", "Enter"):
        player.page.keyboard.press(key)
    player.sees("Row 3 of 10")
    player.press("Game menu", "Close", "Blue")
    player.page.keyboard.press("Enter")
    player.sees("Row 4 of 10")


def test_a_game_begins_with_the_focus_in_a_toolbar_where_a_screen_reader_hands_over_the_digits(visitor):
    player = visitor().play_solo()
    row = player.page.get_by_role("application").get_by_role("toolbar", name="Your row")
    expect(row.get_by_role("button", name="Slot 1: empty")).to_be_focused()
    player.type_row([0, 1])
    expect(row.get_by_role("button", name="Slot 1: empty")).to_be_focused()
