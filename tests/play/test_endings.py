from datetime import timedelta

import pytest

from games.play import commands
from games.rules import Refused


def test_a_race_ends_when_every_board_has_and_the_score_runs_on(table):
    ann, bob = table.start().players
    table.win(ann, in_rows=3)
    assert not table.game.is_over
    table.win(bob, in_rows=2)
    assert table.results() == [("won", 2, 8), ("won", 1, 9)]

    table.start().win(bob).resign(ann)
    assert table.results() == [("resigned", 2, 0), ("won", 1, 10)]
    assert [seat["points"] for seat in table.state()["seats"]] == [8, 19]


def test_first_to_crack_ends_with_the_first_winning_row(table):
    _, bob = table.start(mode="first_to_crack").players
    assert table.win(bob, in_rows=6).results() == [("unfinished", 2, 0), ("won", 1, 2)]


@pytest.mark.parametrize("means", ["end", "remove"])
def test_the_host_gains_no_points_by_ending_early(table, means):
    ann, bob = table.start().players
    table.win(ann, in_rows=4).send(ann, means, game=table.game.id, seat=table.seat(bob).id)
    assert table.results() == [("won", 1, 7), ("unfinished", 2, 0)]


def test_a_late_end_leaves_the_next_game_alone(table):
    ann, _ = table.start().players
    first = table.game.id
    table.send(ann, "end", game=first)
    assert table.start().send(ann, "end", game=first) == []
    assert not table.game.is_over


def test_the_time_limit_passes_with_nobody_there(table):
    table.start(time_limit=60).wait(59)
    assert not table.game.is_over
    table.wait(3600)
    game = table.game
    assert (game.ending, game.ended_at - game.starts_at) == ("time_limit", timedelta(seconds=60))
    assert table.results() == [("unfinished", 1, 0)] * 2


def test_no_row_slips_in_between_the_deadline_and_the_sweep(table):
    table.start(time_limit=60).clock.shift(60)
    with pytest.raises(Refused, match="board_finished"):
        table.guess(table.players[0], table.secret)


def test_once_cracked_ten_quiet_minutes_end_it_and_each_row_starts_them_again(table):
    ann, bob = table.start().players
    table.win(ann).wait(599)
    table.guess(bob, table.miss)
    table.wait(599)
    assert not table.game.is_over
    table.wait(1)
    assert (table.game.ending, table.results()) == ("quiet", [("won", 1, 10), ("unfinished", 2, 0)])


def test_an_uncracked_race_waits_a_day(table):
    table.start().wait(3600)
    table.guess(table.players[0], table.miss)
    table.wait(24 * 3600 - 1)
    assert not table.game.is_over
    table.wait(1)
    assert table.game.ending == "quiet"


def test_a_solo_game_starts_at_once_waits_for_ever_and_is_returned_to(tables, clock):
    ann = tables.guest("Ann")
    table = tables.solo(clock, ann)
    table.guess(ann, table.miss)
    table.wait(400 * 24 * 3600)

    table.ask(commands.PlayAlone(ann.id))
    assert (table.game.number, table.board(ann).row_count, table.game.is_over) == (1, 1, False)
    table.resign(ann).ask(commands.PlayAlone(ann.id))
    assert table.game.number == 2
