import json

import pytest

from games.rules import Refused


def test_a_row_is_stored_and_raises_the_version_by_one(table):
    ann, _ = table.start().players
    before, peg = table.room.version, table.secret[1]

    [change] = table.guess(ann, [peg, None, None, None]).changes

    assert json.loads(change.owner_text) == {
        "type": "row",
        "version": before + 1,
        "game": table.game.id,
        "seat": table.seat(ann).id,
        "row": 1,
        "exact": 0,
        "misplaced": 1,
        "status": "playing",
        "pegs": [peg, None, None, None],
    }
    assert "pegs" not in json.loads(change.text)
    assert (table.room.version, table.board(ann).rows[0].pegs) == (before + 1, (peg, None, None, None))


def test_a_resend_gets_the_same_answer_even_in_the_next_game(table):
    ann, bob = table.start().players
    game, miss = table.game.id, table.miss
    first = table.guess(ann, miss)
    table.win(ann).win(bob).start()

    again = table.guess(ann, miss, row=1, game=game)
    assert (again.answer.owner_text, again.changes) == (first.changes[0].owner_text, [])
    assert table.board(ann).rows == ()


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
        table.guess(ann, [0] * 4, row=1, game=1)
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


def test_one_who_comes_after_a_crack_watches_and_plays_the_next(table):
    ann, bob = table.start().players
    late = table.guest("Late")
    table.win(ann).join(late)
    for watcher in (late, None):
        with pytest.raises(Refused, match="not_seated"):
            table.guess(watcher, table.miss, row=1)
    assert table.win(bob).start().board(late).is_playing


def test_a_board_cannot_be_played_through_another_room(table, tables, clock):
    ann, _ = table.start().players
    with pytest.raises(Refused, match="not_started"):
        tables.race(clock, ann).guess(ann, table.miss, row=1, game=table.game.id)


def test_winning_rows_in_one_millisecond_are_placed_as_they_came(table):
    ann, bob = table.start().players
    assert table.win(bob, seconds=0).win(ann, seconds=0).results() == [("won", 2, 10), ("won", 1, 10)]


@pytest.mark.parametrize("seconds", [120, 3600])
@pytest.mark.parametrize("kind", ["solo", "race"])
def test_a_clock_that_steps_back_stops_no_game(tables, clock, kind, seconds):
    ann = tables.guest("Ann")
    table = tables.race(clock, ann).start() if kind == "race" else tables.solo(clock, ann)
    clock.shift(5)
    table.guess(ann, table.miss)
    clock.shift(-seconds)
    assert table.state()["game"]["starts_in_ms"] == 0
    table.guess(ann, table.secret)
    assert [row.time_ms for row in table.board(ann).rows] == [5000, 5000]
