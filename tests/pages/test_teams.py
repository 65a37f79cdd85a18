"""What the pages say of a team game."""

import csv
import io

import pytest

from games.services import scoring, striking
from tests.support.groups import make_class, meet
from tests.support.tables import Table, client_of, downloaded, downloaded_games, member

pytestmark = pytest.mark.django_db


def play(table, first, rival, second):
    table.start(teams=2).clock.shift(30)
    table.guess(first, table.miss), table.win(second).win(rival)
    scoring.score_all()
    return table


@pytest.fixture
def played(clock):
    """Bob and Dee beat Ann and Cy."""
    table = Table.race(clock, member("Ann"), "Bob", "Cy", "Dee")
    return play(table, *table.players[:3])


def lines_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_replay_has_one_board_for_each_team_and_names_members_only_to_those_who_met_them(played, client):
    own = client_of(played.players[0]).get(f"/games/{played.game.slug}/")
    assert [(len(board.team), board.place) for board in own.context["replay"].boards] == [(2, 1), (2, 2)]
    assert all(text in own.text for text in ("Team Sun", "Team Moon", "Dee"))
    strangers = client.get(f"/games/{played.game.slug}/").text
    assert "Team Moon" in strangers
    assert "Dee" not in strangers


def test_the_rooms_pages_and_its_spreadsheet_speak_of_teams(played):
    ann = client_of(played.players[0])
    games = ann.get(f"/r/{played.code}/games/")
    assert ("Team Moon" in games.text, len(games.context["games"][0].present)) == (True, 2)
    report = ann.get(f"/r/{played.code}/report/")
    assert "Team Sun" in report.text
    assert [line.played for line in report.context["lines"]] == [[]] * 4
    lines = lines_of(downloaded(ann.get(f"/r/{played.code}/report.csv")))
    assert sorted(line["team"] for line in lines) == ["Team Moon"] * 2 + ["Team Sun"] * 2


def test_it_is_among_ones_games_and_in_no_figure(played):
    ann = client_of(played.players[0])
    you = ann.get("/games/?level=easy&more", follow=True)
    assert "Team Sun" in ann.get("/games/?page=1", follow=True).text
    assert you.context["best"] is None
    assert "Bob" not in you.text
    assert [(game["team"], len(game["rows"])) for game in downloaded_games(ann)] == [(0, 2)]
    striking.set_struck(played.game.id, struck=True), striking.set_struck(played.game.id, struck=False)
    assert ann.get("/games/?level=easy&more", follow=True).context["best"] is None


def test_a_term_report_counts_it_as_a_teams(clock):
    group, pupils = make_class(teacher := member("Teacher"), "Aina", "Biel", "Carla", "Dani")
    players = [pupil.member.player for pupil in pupils]
    table = meet(clock, group, teacher, *players)
    for player in table.players:
        table.connect(player)
    play(table, *players[:3])
    assert "1 in a team" in client_of(teacher).get(f"/g/{group.code}/report/").text
    lines = lines_of(client_of(teacher).get(f"/g/{group.code}/report.csv").content)
    assert [(line["games"], line["team_games"]) for line in lines] == [("0", "1")] * 4
