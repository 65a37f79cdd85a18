import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.browser.test_layout import extreme_race


def expect_named(player, *names):
    for name in names:
        expect(player.button(name)).to_be_visible()


def test_a_square_goes_from_no_to_yes_to_nothing_and_undo_goes_back(visitor):
    player = visitor(**PHONE).play_solo("hard")
    player.press("Notes", "Red in slot 2: not marked", "Red in slot 2: no", "Red in slot 2: yes")
    player.press("Blue, copies: ?", "Blue, copies: 1", "Blue, copies: 2")
    expect(player.button("Cross out: Blue")).to_have_attribute("aria-pressed", "true")

    player.page.reload()
    player.press("Undo the last note")
    expect_named(player, "Blue, copies: 2", "Red in slot 2: not marked")
    player.press(*["Undo the last note"] * 3)
    expect_named(player, "Blue, copies: ?", "Red in slot 2: yes")


def test_it_never_fills_itself_in_or_forbids_a_row_and_a_crossed_colour_is_dimmed(visitor):
    player = visitor().play_solo()
    player.press("Red in slot 1: not marked", "Red in slot 1: no", "Blue in slot 2: not marked", "Cross out: Green")
    player.play([5, 2, 0])
    expect(player.page.locator("#notes [data-mark]")).to_have_count(2)
    expect(player.page.locator("#notes .copies")).to_have_text(list("?????0"))
    expect(player.page.locator("#rows .crossed")).to_have_text(["Gr"])
    expect(player.button("Row 1, slot 1: Green")).to_have_attribute("aria-description", "Crossed out")
    assert player.page.locator("#notebook").bounding_box()["x"] < player.page.locator("#board").bounding_box()["x"]


def test_it_works_by_keyboard_and_says_what_changed(visitor):
    player = visitor(**PHONE).play_solo()
    spoken = player.page.locator("#narrator p").last
    for key in ("n", "ArrowDown", "ArrowRight", "ArrowRight", "Enter", "Space"):
        player.page.keyboard.press(key)
    expect(player.button("Yellow in slot 2: yes")).to_be_focused()
    expect(spoken).to_have_text("Yellow in slot 2: yes")
    player.page.keyboard.press("Control+z")
    expect(player.button("Yellow in slot 2: no")).to_be_focused()
    player.page.keyboard.type("n1\n")
    player.sees("Row 2 of 10")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_on_extreme_it_leaves_the_hints_and_the_controls_in_view(visitor, server, width, height):
    player, _ = extreme_race(visitor, server, 3, **PHONE | {"viewport": {"width": width, "height": height}})
    for row in range(6):
        player.play([row])
    player.press("Notes")
    hints = player.page.locator("#rows .hint").all()
    for part in (*hints[-3:], *map(player.button, ("Slot 1: empty", "Pink", "Submit row"))):
        expect(part).to_be_in_viewport(ratio=0.98)
    if height > width:
        expect(player.button("Pink in slot 7: not marked")).to_be_in_viewport(ratio=0.98)


def test_two_tabs_agree_on_the_row_and_the_notes_and_the_next_game_starts_clean(visitor):
    player = visitor().play_solo()
    first, player.page = player.page, player.context.new_page()
    player.page.goto(first.url)
    player.press("Red", "Cross out: Green")
    player.page = first
    player.press("Slot 1: Red", "Slot 2: empty", "Blue", "Red in slot 3: not marked")
    for tab in player.context.pages:
        player.page = tab
        tab.reload()
        expect_named(player, "Slot 1: Red", "Slot 2: Blue", "Green, copies: 0", "Red in slot 3: no")

    player.resign()
    player.press("Play again")
    expect_named(player, "Slot 1: empty", "Green, copies: ?", "Red in slot 3: not marked")
