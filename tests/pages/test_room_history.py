"""A room's past games, its report, and boards to discuss."""

import csv
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from games.queries import reports
from tests.support.tables import Table, client_of, downloaded, guest

pytestmark = pytest.mark.django_db


def spreadsheet(table):
    content = downloaded(client_of(table.players[0]).get(f"/r/{table.code}/report.csv"))
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))


def with_code(table, code):
    """The host sets it, and so has no board."""
    return table.start(secret_by="host").set_code(table.players[0], code)


@pytest.mark.parametrize(
    ("rows", "contradictions"),
    [
        ([[0, 1, 4, 5], [0, 1, 3, 2]], 0),
        ([[0, 1, 4, 5], [0, 1, 4, 5], [0, 1, 5, 4]], 2),
        ([[0, 1, 4, 5], [4, 5, None, None]], 0),  # a probe is not a claim
        ([[4, None, None, None], [4, 1, 2, 3]], 1),  # though its hint counts
        ([[0, 0, 0, 0]], 0),  # only the rules exclude it
        ([[5, 5, 5, 5], [5, 5, 1, 1]], 1),
    ],
)
def test_contradictions(table, rows, contradictions):
    bob = with_code(table, [0, 1, 2, 3]).players[1]
    for pegs in rows:
        table.guess(bob, pegs)
    [line] = spreadsheet(table.win(bob))
    expected = {
        "game": 1,
        "player": "Bob",
        "status": "won",
        "rows": len(rows) + 1,
        "place": 1,
        "points": 10 - len(rows),
    }
    assert (
        line.items()
        >= {key: str(value) for key, value in (expected | {"contradictions": contradictions}).items()}.items()
    )


def test_a_row_against_a_head_start_is_a_contradiction(table):
    ann, bob = table.players
    table.send(ann, "head_start", seat=table.seat(bob).id, pegs=1)
    with_code(table, [0, 1, 2, 3]).guess(bob, [1, 2, 3, 0])
    assert spreadsheet(table.win(bob))[0]["contradictions"] == "1"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ('Núria, "la" Ç', 'Núria, "la" Ç'),
        ("Anne-Marie", "Anne-Marie"),
        *((f"{sign}SUM(A1)", f"'{sign}SUM(A1)") for sign in "=+-@"),
        ("a; =1+1", "a;' =1+1"),
    ],
)
def test_names_stay_text_in_a_spreadsheet(clock, name, written):
    table = Table.race(clock, name).start()
    assert spreadsheet(table.win(table.players[0]))[0]["player"] == written


def test_only_finished_games_are_kept_and_all_of_them(table, monkeypatch):
    monkeypatch.setattr(reports, "PAGE_SIZE", 2)
    ann, bob = table.players
    slugs = [table.start().win(ann).resign(bob).game.slug for _ in range(3)]
    table.start().win(ann)
    assert [line["game"] for line in spreadsheet(table)] == list("112233")
    pages = [client_of(bob).get(f"/r/{table.code}/games/", {"page": page}) for page in (1, 2)]
    assert [[past.game.slug for past in page.context["games"]] for page in pages] == [slugs[:0:-1], slugs[:1]]
    assertNotContains(pages[0], "/report/")


def test_the_report_is_the_owners_and_the_list_is_the_players(client, table):
    ann, bob = table.players

    def statuses(viewer):
        return [viewer.get(f"/r/{table.code}/{path}").status_code for path in ("games/", "report/", "report.csv")]

    assert statuses(client) == statuses(client_of(guest("Stranger"))) == [403, 403, 403]
    assert (statuses(client_of(ann)), statuses(client_of(bob))) == ([200, 200, 200], [200, 403, 403])
    table.send(ann, "hand_over", seat=table.seat(bob).id)
    assert (statuses(client_of(bob)), statuses(client_of(ann))) == ([200, 200, 200], [200, 403, 403])


def test_the_table_is_by_name_in_a_fixed_number_of_queries_and_names_nobody_removed(table):
    ann, bob = table.players
    client, path = client_of(ann), f"/r/{table.code}/report/"

    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(path)
        return len(captured)

    table.start().win(ann, 2).resign(bob)
    client.get(path)  # the day's first page renews the session
    few = queries()
    table.join(alex := guest("Àlex")), table.join(rude := guest("Rude"))
    table.start().win(ann, 4).win(bob).win(alex, 3).win(rude).send(ann, "remove", seat=table.seat(rude).id)
    lines = client.get(path).context["lines"]
    assert [(line.name, line.cracked, line.mean_rows) for line in lines] == [
        ("Àlex", 1, 3),
        ("Ann", 2, 3),
        ("Bob", 1, 1),
        ("Former player", 1, 1),
    ]
    assert (lines[0].cells[0], queries()) == (None, few)
    assert "Rude" not in client.get(path).text + str(spreadsheet(table))


def test_a_board_is_discussed_only_once_the_game_is_over_and_without_names(client, table):
    ann, bob = table.start().players
    path = f"/games/{table.win(ann, 3).game.slug}/discuss/"
    assert client.get(path).status_code == client.post(f"{path}1/").status_code == 404
    table.win(bob, 2)
    assertContains(client.get(path), "data-discuss", count=2)
    board = client.post(f"{path}2/")
    assertContains(board, 'class="step"', count=1)
    assertContains(board, "What you could know now")
    for giveaway in ("Ann", "Bob", "data-clock", "/review/"):
        assertNotContains(board, giveaway)


def test_a_daily_board_is_not_for_discussion(client, clock):
    ann = guest("Ann")
    assert client.post(f"/games/{Table.daily(clock, ann).win(ann).game.slug}/discuss/1/").status_code == 404


def test_no_board_under_discussion_can_be_told_by_its_length(client, clock):
    table = Table.race(clock, *(f"Pupil {number}" for number in range(7))).start()
    for pupil, rows in zip(table.players, (1, 3, 4, 4, 5, 6, 9), strict=True):
        table.win(pupil, rows)
    path = f"/games/{table.game.slug}/discuss/"
    assertContains(client.get(path), "data-discuss", count=5)
    for number in range(1, 6):
        board = client.post(f"{path}{number}/")
        assertContains(board, 'class="step"', count=3)
        assertContains(board, "reviewed-row", count=3)
        assertNotContains(board, "Cracked")


def test_someone_offline_for_a_whole_round_is_absent_and_someone_stuck_is_not(clock):
    table = Table.race(clock, "Ann", "Offline", "Stuck")
    ann, _, stuck = table.players
    table.connect(stuck)
    table.start().win(ann).send(ann, "end", game=table.game.id)
    assert [line["status"] for line in spreadsheet(table)] == ["won", "absent", "unfinished"]
    assert [board.get("absent") for board in table.state()["game"]["boards"]] == [None, True, None]
    lines = client_of(ann).get(f"/r/{table.code}/report/").context["lines"]
    assert [len(line.played) for line in lines] == [1, 0, 1]
    assertContains(client_of(ann).get(f"/r/{table.code}/games/"), "Cracked: 1 of 2")
