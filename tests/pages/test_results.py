"""What replays, profiles and the notes under a result claim."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.queries import replays
from games.services import accounts, scoring
from games.store import records
from tests.support.tables import Table, client_of, downloaded_games, member

pytestmark = pytest.mark.django_db


def test_a_race_is_won_only_against_a_rival(client, clock):
    ann = member("Ann")
    Table.race(clock, ann).start().win(ann)
    table = Table.race(clock, ann, "Bob").start()
    table.win(ann).resign(table.players[1])
    scoring.score_all()
    for _ in range(2):
        assert client.get("/players/Ann/").context["races_won"] == 1
        records.rebuild([ann.pk])


def test_an_average_is_rounded_one_way(client, clock):
    ann = member("Ann")
    for rows in [6, 6, *[5] * 14]:
        Table.solo(clock, ann).win(ann, rows)
    assertContains(client.get("/players/Ann/"), "5.13")
    assertContains(client.get("/leaderboards/easy/?ranking=average"), "5.13")


@pytest.mark.parametrize("path", ["/leaderboards/easy/", "/players/Ann/", "/daily/easy/"])
def test_a_page_past_the_end_does_not_say_that_nobody_has_played(client, clock, path):
    Table.solo(clock, ann := member("Ann")).win(ann)
    page = client.get(path, {"page": 2})
    assertContains(page, "nothing more on this page")
    assertNotContains(page, "Nobody here yet")


def test_a_replay_links_no_hidden_profile_and_names_nobody_removed(client, clock):
    ann, rude = member("Ann"), member("Rude")
    table = Table.race(clock, ann, rude).start().win(rude).win(ann, 2)
    accounts.change_account(ann.account, hidden=True)
    table.send(ann, "remove", seat=table.seat(rude).id)
    page = client.get(f"/games/{table.game.slug}/")
    assertNotContains(page, "/players/")
    assertNotContains(page, "Rude")
    assert [(board.player, place) for board, place, *_ in page.context["replay"].boards] == [(ann, 1), (rude, None)]
    assertNotContains(client.post(f"/games/{table.game.slug}/review/{table.seat(ann).id}/", follow=True), "Rude")


def test_a_crowds_replay_comes_in_pages_with_ones_own_board_on_the_first(clock):
    table = Table.race(clock, *"ABCDEFGH").start()
    for player in table.players:
        table.win(player)
    client, path = client_of(table.players[-1]), f"/games/{table.game.slug}/"
    pages = [client.get(path, {"page": page}).context["replay"].boards for page in (1, 2)]
    assert ["".join(shown.board.seat.name for shown in page) for page in pages] == ["ABCDEH", "FG"]
    assert client.get(path, {"page": 3}).status_code == 404


def test_a_download_is_read_a_few_games_at_a_time(clock, monkeypatch):
    monkeypatch.setattr(replays, "GAMES_AT_A_TIME", 2)
    ann = member("Ann")
    for rows in range(1, 6):
        Table.solo(clock, ann).win(ann, rows)
    assert [len(game["rows"]) for game in downloaded_games(client_of(ann))] == [1, 2, 3, 4, 5]


def test_the_verdict_compares_with_the_coach_and_ones_own_best(clock):
    ann = member("Ann")

    def verdict(rows, kind="solo"):
        table = Table.solo(clock, ann, kind=kind).win(ann, rows)
        return client_of(ann).get(f"/r/{table.code}/verdict/").json()["verdict"]

    assert verdict(1, "practice") == "3 rows under the coach's average!"
    assert verdict(5) == "1 row over the coach's average."
    assert verdict(4) == "Level with the coach's average. Your fewest rows yet!"
    assert verdict(4) == "Level with the coach's average. It equals your best."
    assert verdict(7) == "3 rows over the coach's average. Your best is 4."


def test_a_verdict_comes_while_the_race_goes_on_and_only_for_a_win(table):
    ann, bob = table.start().players
    table.win(ann)
    assert [client_of(player).get(f"/r/{table.code}/verdict/").status_code for player in (ann, bob)] == [200, 404]
