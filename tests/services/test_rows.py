import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Row
from games.rules import Refused
from games.services import rows, seating
from tests.support.tables import Table, guest


def test_a_row_is_stored_and_raises_the_version_by_one(table):
    ann, _ = table.start().players
    before, peg = table.room.version, table.secret[1]

    played = table.guess(ann, [peg, None, None, None])

    assert json.loads(played.answer.owner_text) == {
        "type": "row",
        "version": before + 1,
        "game": table.game.pk,
        "seat": table.seat(ann).pk,
        "row": 1,
        "exact": 0,
        "misplaced": 1,
        "status": "playing",
        "pegs": [peg, None, None, None],
    }
    assert played.changes == [played.answer]
    assert "pegs" not in json.loads(played.answer.text)
    assert (table.room.version, Row.objects.get().pegs) == (before + 1, f"{peg}...")


def test_a_resend_gets_the_same_answer_even_in_the_next_game(table):
    ann, bob = table.start().players
    game, miss = table.game.pk, table.miss
    first = table.guess(ann, miss)
    table.win(ann).win(bob).start()

    again = rows.play_row(table.code, ann.pk, game, 1, miss)
    assert (again.answer.owner_text, again.changes) == (first.answer.owner_text, [])
    assert Row.objects.count() == 3


@pytest.mark.parametrize(
    ("row", "pegs", "code"),
    [
        (1, [1, 1, 1, 1], "wrong_row"),
        (3, [1, 1, 1, 1], "wrong_row"),
        (0, [1, 1, 1, 1], "wrong_row"),
        (2, [None] * 4, "empty_row"),
        (2, [1, 1, 1, 10**30], "bad_guess"),
    ],
)
def test_a_refused_row_is_not_spent(table, row, pegs, code):
    ann, _ = table.start().players
    table.guess(ann, table.miss)
    version = table.room.version
    with pytest.raises(Refused, match=code):
        table.guess(ann, pegs, row)
    assert (table.board(ann).row_count, table.room.version) == (1, version)


def test_no_row_before_the_countdown_ends(table):
    ann, _ = table.players
    with pytest.raises(Refused, match="not_started"):
        rows.play_row(table.code, ann.pk, 1, 1, [0] * 4)
    table.send(ann, "start")
    table.clock.shift(2.999)
    assert table.state(ann)["game"]["starts_in_ms"] == 1
    with pytest.raises(Refused, match="not_started"):
        table.guess(ann, table.miss)


def test_the_last_row_loses_and_closes_the_board(table):
    ann, _ = table.start().players
    for _ in range(10):
        table.guess(ann, table.miss)
    assert table.board(ann).status == "lost"
    with pytest.raises(Refused, match="board_finished"):
        table.guess(ann, table.secret)


def test_a_latecomer_watches_and_plays_the_next(table):
    ann, bob = table.start().players
    late = guest("Late")
    seating.join_room(table.code, late)
    for watcher in (late.pk, None):
        with pytest.raises(Refused, match="not_seated"):
            rows.play_row(table.code, watcher, table.game.pk, 1, table.miss)
    assert table.win(ann).win(bob).start().board(late).is_playing


def test_a_board_cannot_be_played_through_another_room(table, clock):
    ann, _ = table.start().players
    other = Table.race(clock, ann)
    with pytest.raises(Refused, match="not_started"):
        rows.play_row(other.code, ann.pk, table.game.pk, 1, table.miss)


def test_a_row_costs_the_same_queries_in_a_room_of_2_or_50(table, clock):
    def queries(table):
        arguments = (table.code, table.players[0].pk, table.start().game.pk, 1, table.miss)
        with CaptureQueriesContext(connection) as captured:
            rows.play_row(*arguments)
        return len(captured)

    assert queries(table) == queries(Table.race(clock, *(f"P{number}" for number in range(50))))
