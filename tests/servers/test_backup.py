import json
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.environment import PROJECT
from tests.support.people import Person, race
from tests.support.server import Server
from tests.support.waiting import wait_until

EVERYTHING = """
import json
from django.apps import apps
LIVE = ("Connection", "Lease")
tables = {m.__name__: list(m.objects.order_by("pk").values()) for m in apps.get_models() if m.__name__ not in LIVE}
print(json.dumps(tables, default=str, sort_keys=True))
"""


def contents(server):
    return json.loads(server.manage("shell", "--no-imports", "-c", EVERYTHING).stdout)


def test_a_backup_taken_during_play_is_restored_and_moved_to_postgresql_whole(serve, tmp_path, postgresql):
    server, backup = serve(CODEBREAKER_RATE_LIMITS="off"), tmp_path / "backup.sqlite3"
    nuria, busy = Person(server, "Núria").sign_up(), Person(server, "Busy")
    solo = nuria.play_solo()
    nuria.connect(solo).guess(1, server.secret(solo))
    code, (ann, _), (tab, _) = race(server, "Ann", "Bob")
    tab.guess(1, [0, None, 1, 1])
    with ThreadPoolExecutor() as thread:
        backing_up, busy_tab = thread.submit(server.manage, "backup", backup), busy.connect(busy.play_solo())
        while not backing_up.done():
            busy_tab.guess(1, [0] * 4), busy_tab.send("resign", game=busy_tab.game), busy_tab.expect_phase("over")
            busy_tab.send("start"), busy_tab.expect_phase("playing")
    assert backing_up.result().returncode == 0
    assert "File exists" in server.manage("backup", backup).stderr
    assert "Stop it" in server.manage("restore", backup, "--replace").stderr
    server.stop()
    assert "--replace" in server.manage("restore", backup).stderr

    moved = Server(tmp_path / "moved", port=server.port, DATABASE_URL=postgresql.new_database())
    assert server.manage("restore", backup, "--replace").returncode == moved.manage("restore", backup).returncode == 0
    restored = contents(server)
    assert restored == contents(moved)
    assert sum(board["row_count"] for board in restored["Board"]) == len(restored["Row"]) > 2

    shutil.copy(tmp_path / "data" / "secret_key", tmp_path / "moved" / "data")
    with moved:
        tab = ann.connect(code)
        assert (tab.board()["rows"][0]["pegs"], tab.guess(2, [0] * 4)["type"]) == ([0, None, 1, 1], "row")
        assert Person(moved, "núria").log_in().http.get("/api/leaderboards/easy/").json()["you"]["rows"] == 1


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 99])
def test_restoring_something_else_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    assert "is not a Codebreaker backup" in Server(tmp_path).manage("restore", "file").stderr


def test_a_killed_backup_leaves_nothing_under_its_name(tmp_path):
    server = Server(tmp_path)
    server.manage("migrate").check_returncode()
    with closing(sqlite3.connect(tmp_path / "data" / "codebreaker.sqlite3")) as holder:
        holder.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")  # keeps the backup under way
        with subprocess.Popen(
            [*server.command, "backup", "games.sqlite3"], env=server.environment, cwd=tmp_path
        ) as backup:
            wait_until(lambda: any(tmp_path.glob("**/backup.sqlite3")) or (tmp_path / "games.sqlite3").exists())
            backup.kill()
    assert not (tmp_path / "games.sqlite3").exists()


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_an_upgrade_backs_up_first_and_stops_cleanly_if_it_cannot(tmp_path, command):
    def dump(path):
        with closing(sqlite3.connect(path)) as database:
            return sorted(database.iterdump())

    server, data = Server(tmp_path), tmp_path / "data"
    data.mkdir()
    with closing(sqlite3.connect(data / "codebreaker.sqlite3")) as database:
        database.executescript((PROJECT / "tests" / "data" / "format-2.sql").read_text(encoding="utf-8"))
    released = dump(data / "codebreaker.sqlite3")

    (data / "backups").touch()  # where its folder should be
    stopped = server.manage(command, *(["--port", server.port] if command == "serve" else []))
    assert (stopped.returncode, stopped.stderr.count("\n"), "Cannot back up" in stopped.stderr) == (1, 1, True)
    assert dump(data / "codebreaker.sqlite3") == released
    assert not (data / "last_backup").exists()

    (data / "backups").unlink()
    with server:
        [backup] = (data / "backups").iterdir()
        assert (dump(backup) == released, str(backup) in server.output) == (True, True)
        assert (data / "last_backup").exists()
    with server:
        assert "Backed up" not in server.output
