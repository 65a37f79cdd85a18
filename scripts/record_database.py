"""Play a few games of every kind, and keep the database for the upgrade test.

Run `python -m scripts.record_database NAME` for a release that changes the schema. Never redo an older one.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.environment import PROJECT
from tests.support.people import Person, start_race
from tests.support.server import Server


def play(server):
    """Returns each finished game as its players were shown it."""
    nuria, jordi, games = Person(server, "Núria").sign_up(), Person(server, "Jordi"), []

    def win(person, code, tab=None):
        tab, secret = tab or person.connect(code), server.secret(code)
        tab.guess(1, [0, *[None] * (len(secret) - 1)]), tab.guess(2, secret)
        games.append(tab.expect_phase("over"))
        return tab.seat

    seat = win(nuria, nuria.play_solo("hard"))
    nuria.post(f"/games/{games[0]['replay']}/review/{seat}/")
    challenge = nuria.post(f"/games/{games[0]['replay']}/challenge/").headers["location"]
    win(jordi, jordi.play_solo(path=challenge))
    win(jordi, jordi.play_solo(path=f"/games/{games[-1]['replay']}/challenge-back/"))
    jordi.post(f"/games/{games[-1]['replay']}/challenge/")
    win(jordi, jordi.play_solo(path=f"/games/{games[0]['replay']}/review/{seat}/retry/2/"))
    win(jordi, jordi.play_solo("easy", "/puzzles/"))
    win(nuria, nuria.play_solo("easy", "/daily/play/"))
    win(jordi, jordi.play_solo("intermediate", "/practice/"))

    code = jordi.play_solo("easy", "/race-now/")
    tab = jordi.connect(code)
    tab.expect_phase("playing"), server.skip_countdown(code)
    win(jordi, code, tab)

    code = nuria.create_room()
    host, guest = nuria.connect(code), jordi.join(code).connect(code)
    host.send("add_bot", strength="steady")
    start_race(server, host, guest)
    guest.guess(1, [1, 1, None, 2]), guest.send("resign", game=guest.game)
    win(nuria, code, host)

    host.send("configure", rules={"pegs": 5, "colours": 7, "rows": 12, "max_repeats": 2}, secret_by="turns", rounds=2)
    host.send("remove", seat=host.state["seats"][2]["id"]), host.send("head_start", seat=guest.seat, pegs=2)
    host.send("start")
    host.send("set_secret", game=host.expect_phase("setting")["id"], pegs=[6, 6, 0, 1, 2])
    guest.expect_phase("setting"), guest.expect_phase("playing"), server.skip_countdown(code)
    win(jordi, code, guest)
    host.send("configure", level="starter", secret_by="host", rounds=None, mode="first_to_crack"), host.send("start")
    host.send("set_secret", game=host.expect_phase("setting")["id"], pegs=[3, 0, 1])
    guest.expect_phase("setting"), guest.expect_phase("playing"), server.skip_countdown(code)
    win(jordi, code, guest)
    host.sync()
    host.send("configure", level="easy", teams=1, mode="fewest_rows")
    start_race(server, host, guest)
    host.guess(1, [0, None, None, None]), guest.answer(1), guest.guess(2, server.secret(code))
    games.append(host.expect_phase("over"))
    made = nuria.post("/codes/new/", level="classic", pegs="5502").headers["location"]
    win(jordi, jordi.play_solo(path=made))

    family = nuria.post("/groups/new/", title="The Puigs", level="easy").headers["location"].split("/")[2]
    jordi.post(f"/g/{family}/join/", name="Jordi")
    code = jordi.play_solo("easy", "/daily/play/")  # a cup takes two who played
    tab = jordi.connect(code)
    tab.guess(1, [0, None, None, None]), tab.guess(2, [1, None, None, None]), tab.guess(3, server.secret(code))
    games.append(tab.expect_phase("over"))
    school = nuria.post("/groups/new/", title="4B", level="easy", kind="class").headers["location"].split("/")[2]
    nuria.post(f"/g/{school}/pupils/", names="Aina\nBiel")

    nuria.connect(nuria.play_solo("extreme")).guess(1, [9, 8, 7, None, None, None, 0])
    return games


if __name__ == "__main__":
    target = PROJECT / "tests" / "data" / sys.argv[1]
    with TemporaryDirectory() as folder:
        with Server(Path(folder)) as server:
            games = play(server)
        server.sql("DELETE FROM django_session")
        with closing(sqlite3.connect(Path(folder) / "data" / "codebreaker.sqlite3")) as database:
            dump = "\n".join(database.iterdump())
    for suffix, text in ((".sql", dump), (".json", json.dumps(games))):
        with target.with_suffix(suffix).open("x", encoding="utf-8") as file:
            file.write(text + "\n")
