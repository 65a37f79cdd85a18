from datetime import UTC, date, datetime
from io import StringIO

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains, assertNotContains

from games.coach import rows_without_luck
from games.models import Board, Game, Record, Skill
from games.queries.coaching import history_of
from games.rules import LEVELS, timing
from games.services import accounts, erasing, scoring, striking
from games.services.merging import merge_guest
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db
SKILL = "/api/leaderboards/easy/?ranking=skill"


def play(clock, player, *rows):
    games = [Table.solo(clock, player).win(player, count).game for count in rows]
    scoring.score_all()
    return games


def solve(clock, player, *wasted):
    games = [Table.solo(clock, player).solve(player, rows).game for rows in wasted]
    scoring.score_all()
    return games


def figures_of(player):
    return [rows_without_luck(LEVELS["easy"], history_of(board)) for board in player.boards.order_by("pk")]


def table_of(client, query=""):
    return [(entry["name"], entry["rows"], entry["games"]) for entry in client.get(SKILL + query).json()["entries"]]


def test_skill_counts_from_five_games(client, clock):
    ann = member("Ann")
    solve(clock, ann, 0, 1, 2)
    given_up = Table.solo(clock, ann)
    given_up.guess(ann, given_up.miss), given_up.resign(ann), scoring.score_all()
    assert table_of(client) == []
    assertContains(client_of(ann).get("/leaderboards/easy/?ranking=skill"), "1 more game to get your tier")

    Table.daily(clock, ann).solve(ann)
    expected = [("Ann", pytest.approx((sum(figures_of(ann)) + 2 * 5) / 7), 5)]
    Table.entered(clock, ann, "/practice/", level="easy").win(ann, 9), scoring.score_all()
    assert table_of(client) == table_of(client, "&period=month") == expected

    clock.move_to(datetime(2027, 2, 1, tzinfo=UTC))
    solve(clock, ann, 0)
    assert (table_of(client)[0][2], table_of(client, "&period=month")) == (6, [])


def test_games_are_scored_newest_first_and_a_step_can_be_repeated(clock, monkeypatch):
    ann, bob = member("Ann"), member("Bob")
    left_open = Table.solo(clock, ann)
    Table.solo(clock, bob).win(bob, 2), left_open.win(ann, 3, seconds=60)
    monkeypatch.setattr(scoring, "SECRETS_AT_A_TIME", 360)
    assert scoring.next_batch().completed == [left_open.game.id]
    scoring.score_all()
    before = list(Skill.objects.order_by("pk").values())
    Game.objects.update(has_figures=False)
    scoring.score_all()
    assert (list(Skill.objects.order_by("pk").values()), scoring.next_batch()) == (before, None)


def test_strikes_merges_deletions_and_a_rebuild_reach_skill(client, clock):
    ann, visitor = member("Ann"), guest("Visitor")
    *_, worst = solve(clock, ann, 0, 0, 0, 0, 0, 4)
    with_it = table_of(client)
    striking.set_struck(worst.id, struck=True)
    assert table_of(client) == [("Ann", pytest.approx((sum(figures_of(ann)[:5]) + 10) / 7), 5)]
    assert len(client.get("/players/Ann/").context["points"]) == 5
    striking.set_struck(worst.id, struck=False)

    play(clock, visitor, *[1] * 5)
    merge_guest(visitor, ann)
    assert (table_of(client), visitor.records.count()) == (with_it, 0)
    assert len(client.get("/players/Ann/").context["points"]) == 11

    Skill.objects.all().delete(), Board.objects.update(rows_without_luck=None), Game.objects.update(has_figures=False)
    call_command("rebuild_records", stdout=StringIO())
    assert table_of(client) == with_it

    Table.solo(clock, ann).win(ann), erasing.erase_player(ann), scoring.score_all()
    assert (Record.objects.count(), Skill.objects.count()) == (0, 0)


def test_the_page_opens_on_skill_however_few_are_in_it(client, clock):
    assertContains(client.get("/leaderboards/easy/"), "The coach needs 3.99 rows")
    solve(clock, member("Ann"), 3)
    assertContains(client.get("/leaderboards/easy/"), "1 of 5 games")
    assert client.get("/api/leaderboards/easy/").json()["ranking"] == "best"

    solve(clock, visitor := guest("Visitor"), *[0] * 5)
    page = client_of(visitor).get("/leaderboards/easy/")
    assert [(line.rank, line.name) for line in page.context["rest"]] == [(1, "Visitor"), (None, "Ann")]
    assertContains(page, "Take my place")
    assertNotContains(client.get("/leaderboards/easy/"), "Visitor")


@pytest.mark.parametrize("typed", ["nuria", " NÚRIA ", "uri", "Nu\u0301ria"])
def test_a_search_finds_a_listed_name_with_its_rank(client, clock, typed):
    for name, rows in (("Ann", 0), ("Núria", 4), ("Nuria Unlisted", 1)):
        solve(clock, player := member(name), *[rows] * 5)
    accounts.change_account(player.account, opted_out=True)
    lines = client.get("/leaderboards/easy/", {"name": typed}).context["rest"]
    assert [(line.rank, line.name) for line in lines] == [(2, "Núria")]
    assertContains(client.get("/leaderboards/easy/", {"name": "%"}), "Nobody in this table")


def test_you_shows_a_guest_their_improvement_and_one_suggestion(clock):
    ann = guest("Ann")
    play(clock, ann, *[9] * 6)
    assertContains(client_of(ann).get("/games/"), "Practise fitting every hint")
    assertContains(client_of(ann).get("/games/"), "4 more games, and a trend")
    play(clock, ann, *[1] * 8)
    Table.race(clock, ann, "Bob").start().guess(ann, [0, None, None, None])  # never played out
    (
        clock.shift(2 * 24 * 3600),
        Table.daily(clock, ann).win(ann, 1),
        Table.daily(clock, ann).wait(0),
        scoring.score_all(),
    )
    play(clock, ann, *[1] * 25)
    page = client_of(ann).get("/games/")
    assert len(page.context["points"]) == 40
    assertContains(page, "Ready for Intermediate")
    assertContains(page, "A chart of 40 games")


def test_a_missed_day_is_played_unranked_and_mends_no_streak(client, clock):
    ann, number = member("Ann"), timing.number_of(date(2027, 1, 13))
    assert client_of(ann).post("/daily/play/", {"level": "easy", "number": number}).url == "/daily/easy/"
    late = Table.entered(clock, ann, "/daily/play/", level="easy", number=number, late="on")
    late.wait(3600)
    today = Table.daily(clock, ann).win(ann, 2)
    assert (today.game.day, today.board(ann).unranked) == (date(2027, 1, 15), "")
    late.win(ann, 3)
    Table.entered(clock, ann, "/daily/play/", level="easy", number=number + 1, late="on").win(ann, 4)
    scoring.score_all()

    page, you = (client_of(ann).get(f"/players/Ann/{query}").context for query in ("?more", ""))
    assert [(day.text, day.look) for day in page["days"] if day.look in ("won", "late")] == [
        ("✓3", "late"),
        ("✓4", "late"),
        ("✓2", "won"),
    ]
    assert (page["streak"].best, len(you["points"])) == (1, 1)
    assert client.get(f"/daily/easy/{number}/").context["results"].attempts == 0
    assert "days" not in client.get("/players/Ann/?more").context


def test_the_best_is_the_same_on_you_and_in_a_verdict(clock):
    play(clock, ann := member("Ann"), 5)
    Table.daily(clock, ann).win(ann, 3)
    latest = Table.solo(clock, ann).win(ann, 6)
    assert client_of(ann).get("/players/Ann/?more").context["best"].rows == 3
    assert "Your best is 3." in client_of(ann).get(f"/r/{latest.code}/verdict/").json()["verdict"]


def test_matches_won_outlast_a_rematch_and_a_merge(clock):
    ann, visitor, bob = member("Ann"), guest("Visitor"), member("Bob")
    table = Table.race(clock, ann, visitor, bob)
    for winner in (ann, visitor):
        table.start(rounds=1).win(winner, 1)
        for other in {ann, visitor, bob} - {winner}:
            table.resign(other)
    Table.race(clock, bob).start(rounds=1).win(bob)
    merge_guest(visitor, ann)
    assert [client_of(bob).get(f"/players/{name}/?more").context["matches_won"] for name in ("Ann", "Bob")] == [2, 0]
