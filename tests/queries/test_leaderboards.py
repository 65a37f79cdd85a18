from collections import defaultdict
from datetime import UTC, datetime
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models import Board, Record
from games.queries.leaderboards import Table as Leaderboard
from games.queries.rivals import friends_of
from games.rules import LEVELS
from games.services import scoring, striking
from tests.support.tables import Table, guest, member

pytestmark = pytest.mark.django_db


def ranked(ranking="best", **options):
    leaderboard = Leaderboard("easy", ranking, **options)
    entries = leaderboard.page().items
    assert [leaderboard.rank_of(entry.score) for entry in entries] == [entry.rank for entry in entries]
    return [(score.name, score.rows, score.games) for _, score in entries]


def win_solo(clock, player, *rows, seconds=1):
    for count in rows:
        Table.solo(clock, player).win(player, count, seconds)


def test_best_is_fewest_rows_then_shortest_time_then_earliest(clock):
    late, slow, early, fewest = map(member, ["Late", "Slow", "Early", "Fewest"])
    win_solo(clock, slow, 3, seconds=50)
    win_solo(clock, early, 5, 3, 4, seconds=20)
    win_solo(clock, late, 3, seconds=20)
    win_solo(clock, fewest, 2, seconds=900)
    win_solo(clock, guest("Guest"), 1)
    assert ranked() == [("Fewest", 2, 1), ("Early", 3, 3), ("Late", 3, 1), ("Slow", 3, 1)]


def test_a_race_is_kept_apart_and_counts_once_it_is_over(clock):
    ann, bob = member("Ann"), member("Bob")
    table = Table.race(clock, ann, bob).start().win(ann, 2)
    assert ranked(kind="race") == []
    table.resign(bob)
    assert (ranked(kind="race"), ranked()) == ([("Ann", 2, 1)], [])


def test_an_average_needs_ten_solo_games_and_ties_go_to_most_games(clock):
    ten, eleven, nine = member("Ten"), member("Eleven"), member("Nine")
    win_solo(clock, ten, *[1, 3] * 5)
    win_solo(clock, eleven, *[2] * 11)
    win_solo(clock, nine, *[1] * 9)
    Table.race(clock, nine).start().win(nine)
    assert ranked(ranking="average") == [("Eleven", 2, 11), ("Ten", 2, 10)]


@pytest.mark.parametrize("ending", ["resign", "end"])
def test_giving_up_scores_one_more_than_the_level_has_rows(clock, ending):
    ann = member("Ann")
    win_solo(clock, ann, *[1] * 9)
    for rows_played in (0, 1):  # a game counts from its first row
        table = Table.solo(clock, ann)
        for _ in range(rows_played):
            table.guess(ann, table.miss)
        table.send(ann, ending, game=table.game.id)
    assert ranked(ranking="average") == [("Ann", (9 + 11) / 10, 10)]


def test_the_month_turns_at_midnight_utc(clock):
    ann = member("Ann")
    clock.move_to(datetime(2027, 1, 31, 23, 59, 50, tzinfo=UTC))
    win_solo(clock, ann, 2)
    assert ranked(period="2027-01") == [("Ann", 2, 1)]
    win_solo(clock, ann, 4, seconds=20)
    assert (ranked(period="2027-02"), ranked()) == ([("Ann", 4, 1)], [("Ann", 2, 2)])


def test_the_people_you_have_raced(clock):
    ann, bob, cat = players = [member(name) for name in ("Ann", "Bob", "Cat")]
    for rows, player in enumerate(reversed(players), start=1):
        win_solo(clock, player, rows)
    Table.race(clock, ann, bob).start().resign(ann).resign(bob)
    assert [name for name, *_ in ranked(among=frozenset(friends_of(ann)))] == ["Bob", "Ann"]
    assert [name for name, *_ in ranked(among=frozenset(friends_of(cat)))] == ["Cat"]


def test_a_struck_game_gives_way_to_the_next_best(clock):
    ann = member("Ann")
    win_solo(clock, ann, 4)
    game = Table.solo(clock, ann).win(ann, 2).game
    striking.set_struck(game.id, struck=True)
    assert ranked() == [("Ann", 4, 1)]
    striking.set_struck(game.id, struck=False)
    assert ranked() == [("Ann", 2, 2)]


def recomputed_from_rows():
    """Plainly, and from the rows, not from what the boards say of them."""
    games = defaultdict(list)
    for board in Board.objects.filter(game__ended_at__isnull=False, rows__number=1):
        game, last = board.game, board.rows.latest("number")
        level = LEVELS[game.level]
        result = (last.number if last.pegs == game.secret else level.rows + 1, last.time_ms)
        for period in ("all", f"{game.ended_at:%Y-%m}"):
            games[board.player_id, game.level, game.kind, period].append(result)
    summaries = {}
    for key, results in games.items():
        wins = [result for result in results if result[0] <= LEVELS[key[1]].rows]
        mean = sum(rows for rows, _ in results) / len(results) if key[2] == "solo" and len(results) >= 10 else None
        summaries[key] = (len(results), len(wins), min(wins, default=(None, None)), mean)
    return summaries


def stored():
    return {
        (r.player_id, r.level, r.kind, r.period): (r.games, r.wins, (r.best_rows, r.best_ms), r.average)
        for r in Record.objects.all()
    }


@pytest.mark.parametrize("seed", [1, 2])
def test_records_equal_a_recomputation_after_a_random_history(clock, seed):
    rng, players = Random(seed), [member("Ann"), member("Bob"), guest("Guest")]
    clock.move_to(datetime(2027, 2, 28, 21, tzinfo=UTC))
    for _ in range(70):
        level, seated = rng.choices(["easy", "hard"], [5, 1])[0], rng.sample(players, rng.choice([1, 1, 1, 2, 3]))
        table = Table.race(clock, *seated, level=level).start() if seated[1:] else Table.solo(clock, *seated, level)
        for player in seated:
            for _ in range(rng.randrange(4)):
                table.guess(player, table.miss)
            table.win(player, seconds=rng.randrange(1, 99)) if rng.random() < 0.7 else table.resign(player)
        clock.shift(rng.randrange(400))
    assert timezone.now().month == 3

    scoring.score_all()
    expected, whole_rows = recomputed_from_rows(), list(Record.objects.order_by("player", "level", "kind", "period"))
    assert any(mean for *_, mean in expected.values())
    assert stored() == expected

    Record.objects.update(games=0, listed=False)
    call_command("rebuild_records", stdout=StringIO())
    rebuilt = Record.objects.order_by("player", "level", "kind", "period")
    columns = [field.attname for field in Record._meta.fields if field.name != "id"]
    assert list(rebuilt.values_list(*columns)) == [tuple(getattr(r, name) for name in columns) for r in whole_rows]
