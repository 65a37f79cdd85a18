"""Teams in real browsers."""

from playwright.sync_api import expect

from tests.browser.player import COLOURS, start
from tests.browser.test_every_page import check
from tests.browser.test_layout import assert_all_in_view
from tests.browser.test_match_night import SMALL, standings
from tests.support.people import Person


def members(player, team):
    return player.page.locator("#seats").get_by_role("list", name=team).locator(".name")


def submit_in_turn(player, pegs):
    player.sees("Your turn to submit.")
    player.wait_until_settled()
    player.type_row(pegs)


def test_two_teams_play_a_match_while_one_reloads_one_leaves_and_one_comes_late(visitor):
    mia, leo, pau, ona, eva = (visitor(name, **SMALL) for name in ("Mia", "Leo", "Pau", "Ona", "Eva"))
    link = mia.create_room()
    for friend in (leo, pau, ona):
        friend.join(link)
    mia.sees("In the room: 4"), mia.press("Teams")
    expect(members(leo, "Team Sun")).to_have_text(["Mia", "Pau"])
    expect(members(leo, "Team Moon")).to_have_text(["Leo", "Ona"])
    mia.page.get_by_role("combobox", name="Rounds").select_option("3")
    leo.sees("Teams · Easy · 3 rounds")
    check(mia)
    start(mia, leo, pau, ona)

    pau.fill(idea := mia.miss(1)), pau.sees("Mia submits this row.")
    pau.page.keyboard.press("Enter")
    expect(pau.page.locator("#objection")).to_have_text("Mia submits this row.")
    use = mia.button("Use the row of Pau")
    expect(use).to_have_accessible_description(", ".join(COLOURS[peg] for peg in idea))
    expect(leo.page.locator("#teammates [data-colour]")).to_have_count(0)
    use.tap(), check(mia), mia.press("Submit row")
    pau.sees("Your turn to submit."), pau.expect_row(*["empty"] * 4)
    pau.fill(pau.secret[:2]), pau.page.reload()
    pau.sees("Your turn to submit."), pau.wait_for_board()

    submit_in_turn(leo, leo.miss(2))
    ona.press("Game menu", "Players and invite link", "Your seat", "Leave the room"), ona.confirm()
    expect(leo.page.locator("#team")).to_be_hidden()
    eva.join(link).wait_for_board()
    expect(eva.page.locator("#game-title")).to_have_text("Team Moon")
    expect(eva.page.locator("#rows .played")).to_have_count(1)

    pau.type_row(pau.secret[2:])
    mia.sees("Nobody here can beat you now!")
    expect(mia.page.get_by_role("region", name="The board of Team Moon")).to_be_visible()
    submit_in_turn(eva, eva.miss(3)), submit_in_turn(leo, leo.secret)
    for player in (mia, eva):
        player.sees("Team Sun takes the lead")
    assert standings(eva) == ["Team Sun", "Team Moon"]
    check(eva)

    for first, second in ((mia, eva), (pau, leo)):
        mia.wait_until_settled(), start(mia, leo, pau, eva)
        submit_in_turn(first, first.secret), submit_in_turn(second, second.secret)
        expect(mia.page.locator("#results")).to_be_visible()
    leo.sees("Team Sun wins the match"), leo.sees("29 points"), leo.sees("28 points")
    leo.wait_until_settled(), leo.press("Share")
    expect(leo.page.locator("dialog[open] canvas")).to_have_attribute(
        "aria-label", "Team Sun wins!\n1. Team Sun, 29 points.\n2. Team Moon, 28 points."
    )


def test_two_people_are_one_team_against_a_bot_and_a_row_that_lost_the_race_is_kept(visitor, server):
    mia, leo = visitor("Mia"), visitor("Leo")
    leo.join(mia.create_room())
    mia.sees("In the room: 2"), mia.press("Teams")
    expect(members(leo, "Team Sun")).to_have_text(["Mia", "Leo"])
    leo.sees("In the room: 3")
    start(mia, leo)
    server.skip_countdown(mia.code, seconds=30)
    leo.page.reload(), leo.sees("Anyone in your team can submit now."), leo.wait_for_board()
    leo.fill([0, 0, 1, 1])
    # Leo's row leaves only once Mia's has been played, as if both had tapped at once.
    leo.page.evaluate("""() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        if (text.includes('"guess"') && !window.letGo) window.letGo = () => send.call(this, text);
        else send.call(this, text);
      };
    }""")
    leo.press("Submit row"), mia.play([2, 2, 3, 3])
    expect(leo.page.locator("#rows .played .hint")).to_have_count(1)
    leo.page.evaluate("letGo()")
    leo.expect_row("Red", "Red", "Yellow", "Yellow"), leo.sees("Your turn to submit.")
    leo.press("Submit row")
    expect(mia.page.locator("#rows .played .hint")).to_have_count(2)


def test_the_host_moves_and_shuffles_and_five_teammates_fit_a_small_phone(visitor, server):
    mia = visitor("Mia", **SMALL)
    mia.create_room("extreme")
    tabs = [Person(server, f"Kid {number}").join(mia.code).connect(mia.code) for number in range(9)]
    mia.sees("In the room: 10"), mia.press("Teams")
    expect(members(mia, "Team Sun")).to_have_count(5)
    before = members(mia, "Team Sun").all_inner_texts()
    mia.press("Shuffle")
    expect(members(mia, "Team Sun")).not_to_have_text(before)
    own, other = sorted(("Team Sun", "Team Moon"), key=lambda team: "Mia" not in members(mia, team).all_inner_texts())
    mia.page.get_by_role("list", name=other).locator(".manage").first.click()
    mia.page.select_option("#their-team", label=own), mia.page.keyboard.press("Escape")
    expect(members(mia, own)).to_have_count(6)
    mia.wait_until_settled(), start(mia)
    expect(mia.page.locator("#teammates button")).to_have_count(5)
    server.skip_countdown(mia.code, seconds=30)
    mia.page.reload(), mia.wait_for_board(), mia.type_row([0] * 7)
    assert_all_in_view(mia.page)
    expect(mia.page.locator("#turn")).to_be_in_viewport()
    for tab in tabs:
        tab.close()
