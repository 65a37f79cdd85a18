from datetime import UTC, datetime

import pytest

from games.play import commands
from games.rules import Refused
from games.store import uptime


@pytest.fixture
def four(tables, clock):
    """Ann hosts. Everyone is connected, and the race has begun."""
    table = tables.race(clock, "Ann", "Bob", "Cy", "Dee")
    table.sockets = {player: table.connect(player) for player in table.players}
    return table


def call(table, player, **fields):
    table.send(player, "last_call", game=table.game.id, **fields)


def clocks(table):
    return [board.get("row_ms") for board in table.state()["game"]["boards"]]


def after(table, seconds):
    table.clock.shift(seconds)
    table.sweep()
    return [board.status for board in table.game.boards.values()]


def test_it_takes_a_crack_and_half_of_the_people(four):
    ann, bob, cy, _ = four.start().players
    for step in (lambda: None, lambda: four.win(bob)):
        step()
        with pytest.raises(Refused, match="too_early"):
            call(four, ann)
    four.resign(cy)
    call(four, cy)
    assert (four.state()["game"]["last_call"], clocks(four)) == (True, [30_000, None, None, 30_000])


def test_half_without_a_crack_is_too_early(four):
    ann, bob, _, _ = four.start().players
    with pytest.raises(Refused, match="too_early"):
        call(four.resign(ann).resign(bob), ann)


def test_the_host_can_call_it_from_a_board_in_play_and_nobody_else_can(four):
    ann, bob, cy, dee = four.start().players
    four.win(bob).win(cy)
    with pytest.raises(Refused, match="not_host"):
        call(four, dee)
    call(four, ann)
    assert four.game.last_call == "on"


def test_each_row_winds_the_clock_back_and_a_board_that_runs_out_has_lost(four):
    ann, bob, cy, dee = four.start().players
    call(four.win(ann, 5).win(bob, 6), bob)
    assert after(four, 29) == ["won", "won", "playing", "playing"]
    assert '"row_ms":30000' in four.guess(cy, four.miss).changes[0].text
    assert after(four, 1) == ["won", "won", "playing", "unfinished"]
    with pytest.raises(Refused, match="board_finished"):
        four.guess(dee, four.secret)
    after(four, 29)
    game = four.state()["game"]
    assert [(board["place"], board.get("timed_out")) for board in game["boards"]] == [
        (1, None),
        (2, None),
        (3, True),
        (3, True),
    ]
    assert (game["ending"], four.board(cy).cut_short, "last_call" in game) == ("finished", True, False)


@pytest.mark.parametrize(("level", "seconds"), [("starter", 30), ("intermediate", 45), ("hard", 60), ("extreme", 90)])
def test_a_longer_code_has_a_longer_clock(table, level, seconds):
    ann, bob = table.players
    table.connect(bob)
    call(table.start(level=level).win(ann), ann)
    assert clocks(table) == [None, 1000 * seconds]


def test_once_it_is_called_off_only_the_host_calls_it_again(four):
    ann, bob, cy, _ = four.start(automatic_last_call=True).players
    four.win(bob).win(cy)
    assert four.game.last_call == "on"
    with pytest.raises(Refused, match="not_host"):
        call(four, bob, on=False)
    call(four, ann, on=False)
    assert (after(four, 100), clocks(four)) == (["playing", "won", "won", "playing"], [None] * 4)
    with pytest.raises(Refused, match="not_host"):
        call(four, bob)
    call(four, ann)
    assert after(four, 30) == ["unfinished", "won", "won", "unfinished"]


def test_absent_boards_and_bots_are_not_counted_and_have_no_clock(four):
    ann, _, cy, dee = four.players
    four.send(ann, "add_bot", strength="casual")
    four.start()
    four.disconnect(four.sockets[cy]), four.disconnect(four.sockets[dee])
    call(four.win(ann), ann)
    assert clocks(four) == [None, 30_000, None, None, None]
    four.clock.shift(20)
    four.connect(cy)
    assert clocks(four) == [None, 10_000, 30_000, None, None]
    for _ in range(30):
        after(four, 30)
    boards = list(four.game.boards.values())
    assert four.game.ending == "finished"
    assert [(board.timed_out, board.absent) for board in boards[1:4]] == [(True, False), (True, False), (False, True)]


def test_an_outage_times_nobody_out(four, monkeypatch):
    ann, bob, _, _ = four.start().players
    call(four.win(ann).win(bob), ann)
    for outage in (100, 25):
        four.clock.shift(outage)
        ended_at = datetime.now(UTC)
        monkeypatch.setattr(uptime, "serving_since", lambda ended_at=ended_at: ended_at)
        four.ask(commands.Read())
        assert clocks(four) == [None, None, 30_000, 30_000]
    assert after(four, 30)[2:] == ["unfinished"] * 2


def test_a_silence_of_the_sweeper_is_an_outage(monkeypatch):
    seconds = iter([0, 1, 1, 2, 9])
    monkeypatch.setattr(uptime, "monotonic", lambda: next(seconds))
    monkeypatch.setattr(uptime, "_latest", None)
    uptime.note_alive(), uptime.note_alive()
    since = uptime.serving_since()
    assert (since, since < uptime.serving_since()) == (uptime._latest[0], True)
