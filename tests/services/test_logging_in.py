"""The rules under "Logging in keeps every game"."""

from datetime import date

import pytest

from games.queries import daily
from games.rules import Refused
from games.services import scoring
from games.services.merging import merge_guest
from tests.support.groups import make_group
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db
TODAY = date(2027, 1, 15)


@pytest.fixture
def ann():
    return member("Ann")


@pytest.fixture
def phone():
    return guest("Phone")


def play(table, player, story):
    """Such as "3 open", "4 won" or "0 resigned"."""
    rows, ending = story.split()
    for _ in range(int(rows) - (ending == "won")):
        table.clock.shift(1)
        table.guess(player, table.miss)
    if ending != "open":
        (table.win if ending == "won" else table.resign)(player)
    return table


@pytest.mark.parametrize(
    ("first", "its_story", "then", "statuses", "streak", "points", "skill"),
    [
        # The statuses are the account's and the guest's. `skill` is how the account's board counts.
        ("account", "0 open", "3 won", ("unfinished", "won"), 1, 8, None),
        ("account", "0 resigned", "3 won", ("unfinished", "won"), 1, 8, None),
        ("account", "9 open", "1 open", ("playing", "unfinished"), 0, 0, None),
        ("account", "9 resigned", "1 won", ("resigned", "won"), 1, 0, "whole"),
        ("account", "2 open", "3 won", ("unfinished", "won"), 1, 6, "only if worse"),
        ("account", "9 open", "3 won", ("unfinished", "won"), 1, 0, "only if worse"),
        ("account", "6 won", "1 won", ("won", "won"), 1, 5, "whole"),
        ("account", "6 won", "2 open", ("won", "unfinished"), 1, 5, "whole"),
        ("account", "6 won", "0 open", ("won", "unfinished"), 1, 5, "whole"),
        ("guest", "5 won", "1 won", ("won", "won"), 1, 6, "only if worse"),
        ("guest", "5 won", "2 open", ("unfinished", "won"), 1, 6, "only if worse"),
        ("guest", "2 open", "3 won", ("won", "unfinished"), 1, 6, "only if worse"),
        ("guest", "2 open", "1 open", ("unfinished", "playing"), 0, 0, "only if worse"),
        ("guest", "0 open", "4 won", ("won", "unfinished"), 1, 7, "whole"),
    ],
)
def test_both_have_played_one_daily_code(clock, ann, phone, first, its_story, then, statuses, streak, points, skill):
    group = make_group(ann)
    order = (ann, phone) if first == "account" else (phone, ann)
    tables = {
        one: play(Table.daily(clock, one), one, story) for one, story in zip(order, (its_story, then), strict=True)
    }
    merge_guest(phone, ann)

    assert tuple(tables[one].board(ann).status for one in (ann, phone)) == statuses
    assert daily.streak_of(daily.attempts_by_level(ann)["easy"], TODAY).current == streak
    assert client_of(ann).get(f"/g/{group.code}/table.json").json()["week"] == [{"name": "Ann", "points": points}]
    counted = ["only if worse" if one.cut_short or one.second_attempt else "whole" for one in ann.boards.for_skill()]
    assert counted == ([skill] if skill else [])
    assert len(daily.results("easy", TODAY).ranking) == (skill == "whole" and statuses[0] == "won")


def test_a_code_that_the_guest_cracked_cannot_be_entered_again(clock, ann, phone):
    opened = Table.daily(clock, ann)
    won = Table.daily(clock, phone).win(phone, 4)
    merge_guest(phone, ann)
    assert Table.daily(clock, ann).code == won.code
    for again in (lambda: opened.win(ann), lambda: opened.send(ann, "start")):
        with pytest.raises(Refused, match=r"board_finished|played_already"):
            again()


@pytest.mark.parametrize("path", ["/daily/play/", "/play/"])
@pytest.mark.parametrize("account_has_opened_it", [False, True])
def test_a_board_with_no_row_stays_ranked(clock, ann, phone, path, account_has_opened_it):
    if account_has_opened_it:
        Table.entered(clock, ann, path, level="easy")
    opened = Table.entered(clock, phone, path, level="easy")
    merge_guest(phone, ann)
    assert ann.boards.filter(place=None).count() == 1
    opened.win(ann, 4)
    assert ann.boards.for_skill().get().row_count == 4


def test_a_race_whose_code_the_guest_has_cracked_is_over_for_the_account(clock, ann, phone):
    table = Table.race(clock, phone, ann, "Bob").start()
    play(table, ann, "1 open")
    play(table, phone, "2 won").send(phone, "leave")
    merge_guest(phone, ann)
    assert (table.board(ann).status, table.board(ann).cut_short) == ("unfinished", True)


def test_a_guests_win_is_a_best_and_nothing_worse_or_coached_is(clock, ann, phone):
    Table.solo(clock, ann).win(ann, 4)
    Table.solo(clock, phone).win(phone, 2)
    merge_guest(phone, ann)
    scoring.score_all()
    assert client_of(ann).get("/players/Ann/?more").context["best"].rows == 2
    assert client_of(ann).get("/api/leaderboards/easy/").json()["you"]["rows"] == 4
    later, coached = Table.solo(clock, ann).win(ann, 3), Table.solo(clock, ann, kind="practice").win(ann, 1)
    verdicts = [client_of(ann).get(f"/r/{table.code}/verdict/").json()["verdict"] for table in (later, coached)]
    assert "Your best is 2." in verdicts[0]
    assert "yet" not in verdicts[1]
