"""Databases that released versions made must open, whole, in this one."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from django.core import signing

from tests.support.environment import PROJECT
from tests.support.people import Person
from tests.support.server import Server, manage_at
from tests.support.waiting import wait_until

KEY, SESSION = "the installation's own key", "jordissession" + "0" * 19
READ_EVERY_GAME = """
import json
from games.models import Game
def read(board):
    return [board.status, board.place, list(board.rows.order_by("number").values_list("pegs", "exact", "misplaced"))]
games = Game.objects.exclude(ended_at=None)
print(json.dumps({game.slug: [game.secret, [read(board) for board in game.boards.order_by("pk")]] for game in games}))
"""


def as_stored(game):
    def rows(board):
        return [[row["pegs"], row["exact"], row["misplaced"]] for row in board["rows"]]

    return [game["secret"], [[board["status"], board["place"], rows(board)] for board in game["boards"]]]


def sign_in_the_guest(database, release):
    """As that release stored a session. The dumps have none, since they are public."""
    [(jordi,)] = database.execute("SELECT id FROM games_player WHERE name = 'Jordi'")
    key, salt = (KEY, "django.contrib.sessions.SessionStore") if release < "format-3" else ("session", "session")
    data = signing.dumps({"guest": jordi}, key=key, salt=salt, compress=True)
    database.execute("INSERT INTO django_session VALUES (?, ?, '2999-01-01 00:00:00')", (SESSION, data))
    database.commit()


@pytest.mark.parametrize("storage", ["sqlite", "postgresql"])
@pytest.mark.parametrize("dump", sorted((PROJECT / "tests" / "data").glob("*.sql")), ids=lambda path: path.stem)
def test_a_released_database_opens_whole(request, tmp_path, dump, storage):
    (tmp_path / "data").mkdir()
    stored = tmp_path / "data" / "codebreaker.sqlite3"
    with closing(sqlite3.connect(stored)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        sign_in_the_guest(database, dump.stem)
        [(recorded_at,)] = database.execute("SELECT max(starts_at) FROM games_game")
    # By then the week of its daily code is over.
    options = {"command": manage_at(datetime.fromisoformat(f"{recorded_at}Z") + timedelta(days=9)), "SECRET_KEY": KEY}
    server = Server(tmp_path, **options)
    if storage == "postgresql":
        server = Server(tmp_path, DATABASE_URL=request.getfixturevalue("postgresql").new_database(), **options)
        server.manage("restore", stored).check_returncode()
    games = json.loads(dump.with_suffix(".json").read_text())

    with server:
        read = json.loads(server.manage("shell", "--no-imports", "-c", READ_EVERY_GAME).stdout)
        assert read == {game["replay"]: as_stored(game) for game in games}

        jordi = Person(server)
        jordi.http.cookies.set("sessionid", SESSION, "127.0.0.1")
        assert ["Hello, Jordi" in jordi.http.get("/").text for _ in range(2)] == [True, True]

        nuria = Person(server, "núria").log_in()
        for game in games:
            copies = [seat for team in game.get("teams", []) for seat in team["seats"][1:]]
            rows = sum(len(board["rows"]) for board in game["boards"] if board["seat"] not in copies)
            assert nuria.http.get(f"/games/{game['replay']}/").text.count("data-time=") == rows
        review = f"/games/{games[0]['replay']}/review/{games[0]['boards'][0]['seat']}/"
        nuria.post(review)  # one of the first format is made again
        assert "430,920" in nuria.http.get(review).text
        assert nuria.http.get("/api/leaderboards/hard/").json()["you"]["rows"] == 2
        [(code,)] = server.sql("SELECT code FROM games_room WHERE kind = 'race' AND group_id IS NULL")
        assert ",Jordi,guest,resigned,1," in nuria.http.get(f"/r/{code}/report.csv").text
        assert games[0]["replay"] == nuria.http.get("/accounts/games.json").json()["games"][0]["replay"]
        if dump.stem not in ("format-1", "format-2"):
            [(family,), (school,)] = server.sql("SELECT code FROM games_group ORDER BY id")
            page = jordi.http.get(f"/g/{family}/").text
            assert ("Núria" in page, page.count('aria-label="1 cup"')) == (True, 1)
            assert nuria.http.get(f"{jordi.post(f'/g/{family}/race/').headers['location']}report/").status_code == 200
            pupils = nuria.http.get(f"/g/{school}/pupils.json").json()["pupils"]
            assert [pupil["name"] for pupil in pupils] == ["Aina", "Biel"]
            assert Person(server).post(f"/g/{school}/enter/", pupil=pupils[0]["id"], key=pupils[0]["key"]).is_redirect
        open_game = nuria.connect(nuria.play_solo("extreme"))
        assert open_game.board()["rows"][0]["pegs"] == [9, 8, 7, None, None, None, 0]
        assert open_game.guess(2, [0] * 7)["type"] == "row"

        unscored = "SELECT count(*) FROM games_game WHERE ended_at IS NOT NULL AND NOT has_figures"
        wait_until(lambda: server.sql(unscored) == [(0,)], seconds=60)
        assert nuria.http.get(f"/games/{games[0]['replay']}/standing/").json()["has_figures"]
