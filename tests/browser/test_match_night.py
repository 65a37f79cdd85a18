"""A match on phones: arriving late, watching, a last call through a restart, the standings and the picture."""

import signal
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.player import PHONE, start
from tests.browser.test_every_page import check
from tests.support.people import Person

SMALL = PHONE | {"viewport": {"width": 360, "height": 560}}
ROWS_IN_VIEW = """() => {
  const top = board.getBoundingClientRect().top, bottom = board.querySelector(".current").getBoundingClientRect().top;
  const boxes = [...board.querySelectorAll(".played")].map((row) => row.getBoundingClientRect());
  return boxes.filter((box) => box.top >= top - 0.5 && box.bottom <= bottom + 0.5).length;
}"""
COVERS_A_PEG = """(bubble) => [...document.querySelectorAll("#play .peg")].some((peg) => {
  const [a, b] = [peg.getBoundingClientRect(), bubble.getBoundingClientRect()];
  return a.width && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
})"""


def crack_in(player, rows):
    for number in range(1, rows):
        player.type_row(player.miss(number))
    player.type_row(player.secret)


IS_ON_TOP = """(node) => {
  const { left, top, width, height } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def standings(player):
    return [name.inner_text() for name in player.page.locator("#standings .name").all()]


def test_five_rounds_with_a_slow_player_a_late_one_and_a_restart(visitor, serve):
    server = serve()
    look = {"server": server, "tolerates": "ERR_CONNECTION|WebSocket|ERR_EMPTY", **SMALL}
    mia, leo, pau, ona = (visitor(name, **look) for name in ("Mia", "Leo", "Pau", "Ona"))
    link = mia.create_room()
    leo.join(link), pau.join(link)
    mia.page.get_by_role("combobox", name="Rounds").select_option("5")
    leo.sees("Race · Easy · 5 rounds")
    start(mia, leo, pau)
    ona.page.goto(link), ona.sees("Join now to play it too")
    ona.join(link).wait_for_board()
    mia.press("Invite players")
    expect(mia.page.locator("#players input")).to_have_value(link)
    mia.page.keyboard.press("Escape"), mia.wait_until_settled()

    pau.play(pau.miss(1)), crack_in(ona, 4), crack_in(leo, 3), crack_in(mia, 4)
    mia.sees("You are number 3. Only Pau can still beat you."), mia.sees("codes left")
    pau.fill([4, 2])
    expect(mia.page.get_by_role("img", name="Row 2: Violet, Blue, empty, empty")).to_be_in_viewport()
    check(mia)
    mia.press("So close!")
    assert pau.page.locator(".reaction").evaluate(COVERS_A_PEG) is False

    leo.press("Last call")
    pau.press("Notes")
    expect(pau.page.locator("#row-clock")).to_be_in_viewport()
    assert pau.page.locator("#row-clock").evaluate(IS_ON_TOP)
    pau.press("Notes")
    check(pau)
    server.stop(signal.SIGKILL)
    server.sql("UPDATE games_board SET row_due_at = datetime('now', '-1 minute') WHERE row_due_at IS NOT NULL")
    server.start()
    expect(pau.page.locator("#connection")).to_be_hidden(timeout=30_000)
    pau.fill([0, 0]), pau.press("Submit row")
    expect(pau.page.locator("#rows .played")).to_have_count(2)
    expect(mia.page.locator("#results")).to_be_visible(timeout=60_000)
    mia.sees("Leo takes the lead"), mia.sees("Out of time")
    assert standings(mia) == ["Leo", "Ona", "Mia", "Pau"]
    expect(mia.page.locator("#standings li").last).to_be_in_viewport(ratio=1)
    check(mia)

    for number, rows in enumerate(([2, 3, 3, 3], [3, 3, 3, 3], [3, 3, 3, 3], [3, 3, 3, 3]), start=2):
        if number == 5:
            mia.sees("To pass Leo, beat them by 1 row.")
        start(mia, leo, pau, ona)
        for player, used in zip((mia, leo, pau, ona), rows, strict=True):
            crack_in(player, used)
        for player in (mia, leo, pau, ona):
            expect(player.page.locator("#results")).to_be_visible()
    pau.sees("wins the match!"), pau.sees("Tied on points, and faster")
    expect(pau.page.locator("#podium li")).to_have_count(3)
    expect(pau.page.locator("#standings .own")).to_be_in_viewport(ratio=1)
    expect(pau.page.locator("#mentions li").first).to_be_visible()
    check(pau)

    pau.press("Share")
    expect(pau.page.get_by_role("img", name="4. Pau, 32 points")).to_be_visible()
    check(pau)
    with pau.page.expect_download() as download:
        pau.follow("Save the picture")
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")


def test_a_long_board_shows_twelve_rows_and_seven_with_the_notes(visitor, server):
    ann = visitor("Ann", **PHONE | {"viewport": {"width": 390, "height": 750}})
    ann.create_room("extreme")
    for name in ("Bob", "Montserrat", "Cy", "Dee", "Eve"):
        Person(server, name).join(ann.code)
    start(ann)
    for number in range(14):
        ann.type_row([number // 7, number % 7, 2, 3, 4, 5, 6])
    for notes, rows in ((False, 12), (True, 7)):
        if notes:
            ann.press("Notes")
        ann.page.wait_for_function(f"() => ({ROWS_IN_VIEW})() >= {rows}")
        for face in ann.page.locator("#lanes .face").all():
            expect(face).to_be_in_viewport(ratio=1)
        assert abs(ann.centre("Row 14, slot 7: Brown")["x"] - ann.centre("Slot 7: empty")["x"]) < 1
    ann.press("Row 13, slot 2: Green"), ann.expect_row("Green")
    expect(ann.page.locator("#lanes .face")).to_have_count(6)
