"""Building a row on a phone, by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, start


@pytest.fixture
def phone(visitor):
    return visitor(**PHONE).play_solo()


@pytest.fixture
def with_all_tools(visitor):
    """Hold and Fill are not on Easy's toolbar."""
    return visitor(**PHONE).play_solo("intermediate")


class Finger:
    def __init__(self, player, name):
        self.player, self.at = player, player.centre(name)
        self.browser = player.context.new_cdp_session(player.page)
        self._send("touchStart", self.at)

    def _send(self, kind, *points):
        self.browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def slide(self, to):
        for step in range(1, 9):
            self._send("touchMove", {axis: self.at[axis] + (to[axis] - self.at[axis]) * step / 8 for axis in "xy"})
        self.lift()

    def lift(self):
        self._send("touchEnd")


def test_colours_alone_fill_a_row_and_a_slot_can_be_chosen(phone):
    phone.press("Slot 3: empty", "Red", "Blue", "Green")
    phone.expect_row("Green", "empty", "Red", "Blue")
    phone.press("Slot 3: Red", "Yellow", "Violet")
    phone.expect_row("Green", "Violet", "Yellow", "Blue")
    phone.press("Erase", "Erase")
    phone.expect_row("empty", "empty", "Yellow", "Blue")


def test_only_two_taps_in_a_row_remove_a_peg_and_the_page_does_not_zoom(phone):
    phone.press("Red", "Blue", "Slot 1: Red", "Slot 2: Blue", "Slot 1: Red")
    phone.expect_row("Red", "Blue")
    phone.press("Slot 1: Red")
    phone.expect_row("empty", "Blue")
    assert phone.page.evaluate("visualViewport.scale") == 1
    for name, action in (("Erase", "manipulation"), ("Red", "pinch-zoom"), ("Slot 2: Blue", "pan-y pinch-zoom")):
        expect(phone.button(name)).to_have_css("touch-action", action)
    assert "scalable" not in phone.page.get_attribute("meta[name=viewport]", "content")


def test_copying_a_peg_and_a_whole_row(phone):
    phone.press("Red", "Red", "Blue", "Submit row", "Slot 2: empty", "Row 1, slot 3: Blue")
    phone.expect_row("empty", "Blue", "empty", "empty")
    phone.press("Copy row 1")
    phone.expect_row("Red", "Red", "Blue", "empty")


def test_dragging_from_the_palette_a_played_row_and_a_slot(phone):
    phone.press("Green", "Submit row")
    Finger(phone, "Row 1, slot 1: Green").slide(phone.centre("Slot 1: empty"))
    Finger(phone, "Red").slide(phone.centre("Slot 4: empty"))
    phone.expect_row("Green", "empty", "empty", "Red")
    Finger(phone, "Slot 4: Red").slide(phone.centre("Slot 1: Green"))
    phone.expect_row("Red", "empty", "empty", "Green")


def test_a_long_press_holds_a_peg_and_crosses_out_a_colour(with_all_tools):
    phone = with_all_tools
    phone.press("Red", "Blue")
    for name, mark in (("Slot 1: Red", "Held"), ("Green", "Crossed out")):
        finger = Finger(phone, name)
        expect(phone.button(name)).to_have_attribute("aria-description", mark)
        finger.lift()
    phone.expect_row("Red", "Blue")


def test_without_a_hold_button_a_slow_tap_is_a_tap(phone):
    expect(phone.page.locator("#hold:visible, #fill:visible")).to_have_count(0)
    phone.press("Red", "Blue")
    phone.page.clock.install()
    for _ in range(2):
        finger = Finger(phone, "Slot 1: Red")
        phone.page.clock.run_for(1000)
        finger.lift()
    phone.expect_row("empty", "Blue", "empty", "empty")


def test_a_held_peg_carries_over_and_a_crossed_colour_can_be_played(with_all_tools):
    phone = with_all_tools
    phone.press("Red", "Blue", "Hold", "Notes", "Cross out: Green", "Submit row")
    phone.expect_row("empty", "Blue", "empty", "empty")
    phone.press("Green")
    phone.expect_row("Green", "Blue")


def test_the_row_and_notes_survive_a_reload(with_all_tools):
    phone = with_all_tools
    phone.press("Red", "Submit row", "Blue", "Hold", "Notes", "Cross out: Green")
    phone.page.reload()
    expect(phone.button("Notes")).to_have_attribute("aria-expanded", "true")
    phone.press("Yellow")
    phone.expect_row("Blue", "Yellow", "empty", "empty")
    expect(phone.button("Row 1, slot 1: Red")).to_be_visible()
    expect(phone.button("Slot 1: Blue")).to_have_attribute("aria-description", "Held")
    expect(phone.button("Green")).to_have_attribute("aria-description", "Crossed out")


def test_submit_says_why_a_row_cannot_be_played(phone):
    reason = phone.page.get_by_role("alert")
    phone.press("Submit row")
    expect(reason).to_have_text("Place at least one peg.")
    for row in range(9):
        phone.play([row % 6] * (1 + row // 6))
    for taps in (["Submit row"], ["Red", "Submit row"]):
        phone.press(*taps)
        expect(reason).to_have_text("The last row must be complete.")
        expect(reason).to_be_in_viewport(ratio=1)
    phone.press("Red", "Red", "Red", "Submit row")
    phone.sees("Out of rows")


def test_repeating_a_row_and_resigning_ask_first(phone):
    phone.press("Red", "Submit row", "Copy row 1", "Submit row")
    phone.sees("It is the same as row 1")
    phone.press("Cancel", "Game menu", "Resign")
    phone.sees("Resign this game?")
    phone.press("Cancel", "Submit row", "Play it")
    phone.sees("Row 3 of 10")


def test_a_first_game_explains_its_first_hint_and_the_next_does_not(phone):
    first, second, third, _ = phone.secret
    phone.play([first, third, second])
    phone.sees("1 peg has the right colour in the right slot. 2 pegs have a right colour in the wrong slot.")
    phone.resign()
    start(phone)
    phone.play([0])
    expect(phone.page.locator("#advice")).to_be_empty()


def test_a_double_click_spends_one_row_even_with_a_held_peg(visitor):
    player = visitor().play_solo("intermediate")
    player.press("Red", "Hold", "Blue")
    player.button("Submit row").dblclick(delay=100)
    player.play([3])
    player.sees("Row 3 of 10")
    expect(player.button("Row 2, slot 2: Orange")).to_be_visible()


def test_fill_repeats_the_last_colour_in_the_empty_slots(with_all_tools):
    phone = with_all_tools
    phone.press("Fill")
    phone.sees("Place a colour first.")
    phone.press("Slot 2: empty", "Red", "Blue", "Fill")
    phone.expect_row("Blue", "Red", "Blue", "Blue")


@pytest.mark.parametrize(("tool", "first", "held"), [("Erase", "empty", 2), ("Hold", "Green", 3)])
def test_tools_act_on_the_peg_just_placed_and_not_on_a_held_one(with_all_tools, tool, first, held):
    phone = with_all_tools
    phone.press("Red", "Yellow", "Hold", "Blue", "Hold", "Submit row", "Green", tool)
    phone.expect_row(first, "Yellow", "Blue", "empty")
    expect(phone.page.locator("[aria-description=Held]")).to_have_count(held)


def test_a_dragged_peg_stays_held(with_all_tools):
    phone = with_all_tools
    phone.press("Red", "Hold")
    Finger(phone, "Slot 1: Red").slide(phone.centre("Slot 3: empty"))
    expect(phone.button("Slot 3: Red")).to_have_attribute("aria-description", "Held")


def test_a_quick_upward_swipe_from_a_placed_peg_does_not_delete_it(phone):
    phone.press("Red")
    at = phone.centre("Slot 1: Red")
    touch = phone.context.new_cdp_session(phone.page)
    for step, kind in enumerate(["touchStart", "touchMove", "touchMove", "touchEnd"]):
        points = [] if kind == "touchEnd" else [{"x": at["x"], "y": at["y"] - 30 * step}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": 2e9 + step / 50})
    phone.page.keyboard.press("3")
    phone.expect_row("Red", "Blue")


def test_the_row_being_built_stays_in_view_while_old_rows_are_read(visitor):
    phone = visitor(**PHONE).play_solo("extreme")
    for row in range(14):
        phone.page.keyboard.type(str(row % 10) * (1 + row // 10) + "\n")
        phone.sees(f"Row {row + 2} of 30")
    phone.press("Row 1, slot 1: Pink")
    for name in ("Row 1, slot 1: Pink", "Slot 1: Pink"):
        expect(phone.button(name)).to_be_in_viewport(ratio=1)
    expect(phone.button("Copy row 1")).to_have_text("1")
