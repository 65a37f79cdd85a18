"""Times every page and form, on a new site and on one with a million games and ten-year-old groups."""

import argparse
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.features import other_features
from games.rules import timing
from tests.support.environment import PROJECT
from tests.support.people import Person
from tests.support.programs import PostgreSQL
from tests.support.server import Server

REQUESTS = 12
WARMING = 3
NEW_SITE_GAMES = 4000
_MADE_UP = "player_id < (SELECT id FROM games_player WHERE name = 'Old 0')"
_LISTED = f"FROM games_record WHERE {_MADE_UP} AND level = 'easy' AND kind = 'solo' AND period = 'all'"


def filled(folder: Path, games: int, years: int) -> Server:
    server = Server(folder, CODEBREAKER_RATE_LIMITS="off")
    environment = server.environment | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    for done, *arguments in (
        ("filled", "benchmarks.history", games, games // 20),
        ("aged", "benchmarks.old_groups", years),
    ):
        if not (folder / done).exists():
            command = [sys.executable, "-m", *map(str, arguments)]
            subprocess.run(command, env=environment, cwd=PROJECT, check=True, stdout=subprocess.DEVNULL)
            (folder / done).touch()
    return server


def worst_cases(server: Server) -> dict[str, tuple[Person, str]]:
    """Each page as seen by whoever makes it work hardest."""

    def viewer(query: str) -> Person:
        return Person(server, f"p{server.sql(query)[0][0]}").log_in()

    best, average = f"{_LISTED} AND best_rows IS NOT NULL", f"{_LISTED} AND average IS NOT NULL"
    last = viewer(f"SELECT player_id {best} ORDER BY best_rows DESC LIMIT 1")
    last_by_average = viewer(f"SELECT player_id {average} ORDER BY average DESC LIMIT 1")
    skill = f"FROM games_skill WHERE {_MADE_UP} AND level = 'easy' AND period = 'all' AND rows IS NOT NULL"
    last_by_skill = viewer(f"SELECT player_id {skill} ORDER BY rows DESC LIMIT 1")
    by_games = f"SELECT player_id FROM games_board WHERE {_MADE_UP} GROUP BY player_id ORDER BY count(*) DESC LIMIT 1"
    keenest, runner_up = viewer(by_games), viewer(f"{by_games} OFFSET 1")
    last_page = server.sql(f"SELECT count(*) {best}")[0][0] // 25
    yesterday = datetime.now(UTC).date() - timedelta(days=1)
    wins = f"games_board WHERE day = '{yesterday}' AND level = 'easy'"
    last_yesterday = viewer(f"SELECT player_id FROM {wins} AND status = 'won' ORDER BY row_count DESC LIMIT 1")
    board, last_month = "/leaderboards/easy/", yesterday.replace(day=1) - timedelta(days=1)
    [(latest,)] = server.sql(
        f"SELECT slug FROM games_board b JOIN games_game g ON g.id = game_id WHERE player_id = {keenest.name[1:]}"
        " AND b.level = 'easy' AND b.kind = 'race' ORDER BY game_id DESC LIMIT 1"
    )
    return {
        "The keenest player's home": (keenest, "/"),
        "Their daily code": (keenest, "/daily/easy/"),
        "Yesterday's, seen from last place": (last_yesterday, f"/daily/easy/{timing.number_of(yesterday)}/"),
        "Skill, seen from last place": (last_by_skill, board),
        "Last month's Skill": (last_by_skill, f"{board}?period={last_month:%Y-%m}"),
        "Skill, seen by the keenest player": (keenest, board),
        "A search that most names match": (last_by_skill, f"{board}?name=p"),
        "Best game, seen from last place": (last, f"{board}?ranking=best"),
        "The same, for this month": (last, f"{board}?ranking=best&period=month"),
        "Best game, last page": (keenest, f"{board}?ranking=best&page={last_page}"),
        "Average, seen from last place": (last_by_average, f"{board}?ranking=average"),
        "The keenest player's Friends": (keenest, f"{board}?who=raced"),
        "What their latest race did": (keenest, f"/games/{latest}/standing/"),
        "The keenest player's You": (keenest, f"/players/{keenest.name}/?level=easy"),
        "The keenest player's profile": (runner_up, f"/players/{keenest.name}/"),
    }


def measure(small: Server, large: Server) -> None:
    def requests_of(server):
        pages = {
            name: lambda person=person, path=path: partial(person.http.get, path)
            for name, (person, path) in worst_cases(server).items()
        }
        return pages | other_features(server)

    def timed(prepare):
        request = prepare()
        start = perf_counter()
        response = request()
        assert response.status_code < 400, (response.url, response.status_code)
        return 1000 * (perf_counter() - start), len(response.content) / 1000

    with small, large:
        new, old = requests_of(small), requests_of(large)
        for name in old:
            # In turns, so that the machine's noise falls on both alike.
            turns = [(*timed(new[name]), *timed(old[name])) for _ in range(REQUESTS)]
            low, _, high, size = map(median, zip(*turns[WARMING:], strict=True))
            print(f"  {name:44} {low:6.1f} ms {high:6.1f} ms {size:6.0f} kB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="a folder in which the made-up histories are kept for the next run")
    parser.add_argument("--sqlite-only", action="store_true")
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        embedded = [
            filled(folder / str(games), games, years) for games, years in ((NEW_SITE_GAMES, 1), (options.games, 10))
        ]
        print(f"SQLite: medians with {NEW_SITE_GAMES:,} and {options.games:,} games")
        measure(*embedded)
        if options.sqlite_only:
            return
        with PostgreSQL() as postgresql:
            moved = [
                Server(server.folder, DATABASE_URL=postgresql.new_database(), CODEBREAKER_RATE_LIMITS="off")
                for server in embedded
            ]
            for server in moved:
                server.manage(
                    "restore", server.folder / "data" / "codebreaker.sqlite3", seconds=1800
                ).check_returncode()
                server.sql("VACUUM ANALYZE")  # as autovacuum would have by then
            print("PostgreSQL")
            measure(*moved)


if __name__ == "__main__":
    main()
