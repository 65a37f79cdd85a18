"""The manual's backup, restore and rollback steps, run as they are written."""

import os
import shlex
import shutil
import subprocess

import psycopg
import pytest

from tests.support.environment import PROJECT, shell_block
from tests.support.people import Person
from tests.support.programs import PostgreSQL, find_program
from tests.support.server import Server

# Does on this machine what Compose would do in the containers. The test itself stops and starts the app.
DOCKER = """
docker() {
  case "$*" in
    "compose exec -T postgres "*) shift 4; "$@" ;;
    "compose exec -T app touch /data/"*) touch "$CODEBREAKER_DATA_DIR/${6#/data/}" ;;
    "compose cp app:/data/"*) cp "$CODEBREAKER_DATA_DIR/${3#app:/data/}" "$4" ;;
    "compose run --rm --no-deps -T app sh -c "*) sh -c "${9//\\/data/$CODEBREAKER_DATA_DIR}" ;;
    "compose stop "* | "compose up "*) ;;
    *) return 1 ;;
  esac
}
"""
NEWER_RELEASE = "CREATE TABLE games_later (room_id bigint REFERENCES games_room (id))"


def follow(server, commands, **settings):
    script = f'{DOCKER}\ncodebreaker() {{ {shlex.join(map(str, server.command))} "$@"; }}\n{commands}'
    environment = server.environment | settings
    result = subprocess.run(["bash", "-ec", script], cwd=server.folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def play_a_row(server):
    with server:
        ann = Person(server, "Ann")
        code = ann.play_solo()
        ann.connect(code).guess(1, [0] * 4)
    return ann, code


def assert_carries_on(server, ann, code):
    with server:
        tab = ann.connect(code)
        assert (len(tab.board()["rows"]), tab.guess(2, [1] * 4)["type"]) == (1, "row")


@pytest.mark.parametrize("mishap", ["damage", "upgrade"])
def test_the_embedded_database(tmp_path, mishap):
    server, database = Server(tmp_path), tmp_path / "data" / "codebreaker.sqlite3"
    played = play_a_row(server)
    back_up, restore = shell_block("hosting.md", "codebreaker backup").splitlines()
    follow(server, back_up)
    if mishap == "upgrade":
        server.sql(NEWER_RELEASE)
    else:
        server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        os.truncate(database, database.stat().st_size // 2)

    assert ("damaged" in follow(server, restore)) == (mishap == "damage")
    assert len(list(database.parent.glob("backups/damaged-*.sqlite3"))) == (mishap == "damage")
    assert server.sql("SELECT name FROM sqlite_master WHERE name = 'games_later'") == []
    assert_carries_on(server, *played)


@pytest.mark.parametrize("mishap", ["new machine", "upgrade"])
def test_postgresql_under_compose(tmp_path, mishap):
    with PostgreSQL() as postgresql:
        address = f"postgres://codebreaker@127.0.0.1:{postgresql.port}"
        tools = {"PGHOST": "127.0.0.1", "PGPORT": str(postgresql.port)}
        tools["PATH"] = f"{postgresql.programs}{os.pathsep}{os.environ['PATH']}"

        def empty_database():
            with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
                connection.execute("DROP DATABASE IF EXISTS codebreaker")
                connection.execute("CREATE DATABASE codebreaker")

        empty_database()
        server = Server(tmp_path, DATABASE_URL=f"{address}/codebreaker")
        played = play_a_row(server)
        follow(server, shell_block("hosting.md", "pg_dump"), **tools)
        if mishap == "upgrade":
            server.sql(NEWER_RELEASE)
        else:
            empty_database()
            shutil.rmtree(tmp_path / "data")
            (tmp_path / "data").mkdir()

        follow(server, shell_block("hosting.md", "pg_restore"), **tools)
        assert server.sql("SELECT to_regclass('games_later')") == [(None,)]
        assert_carries_on(server, *played)


def test_git_ignores_the_manuals_files(tmp_path):
    git, names = find_program("git", package="git"), ["games.sqlite3", "games.dump", "secret_key", ".env"]
    shutil.copy(PROJECT / ".gitignore", tmp_path)
    subprocess.run([git, "init", "--quiet"], cwd=tmp_path, check=True)
    assert subprocess.check_output([git, "check-ignore", *names], cwd=tmp_path, text=True).split() == names
