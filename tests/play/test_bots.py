from itertools import pairwise

import pytest

from games.play import commands
from games.rules import Refused


@pytest.fixture
def with_bot(tables, clock):
    table = tables.race(clock, tables.member("Ann"), level="hard")
    table.send(table.players[0], "add_bot", strength="expert")
    return table


def bots_board(table):
    return list(table.game.boards.values())[1]


def test_a_bot_is_marked_plays_at_a_human_pace_and_shows_no_colours(with_bot):
    table, times = with_bot.start(), []
    while len(times) < 3:
        table.wait(1)
        times = [row.time_ms for row in bots_board(table).rows]
    assert times[0] >= 6_000
    assert all(12_000 <= later - earlier <= 31_000 for earlier, later in pairwise(times))
    state = table.state(table.players[0])
    assert state["seats"][1].items() >= {"kind": "bot", "strength": "expert", "online": True}.items()
    assert "pegs" not in str(state["game"]["boards"])
    assert str(bots_board(table).seed) not in str(state)


def test_bots_hurry_once_the_people_are_done_and_are_never_ranked(with_bot):
    ann = with_bot.players[0]
    with_bot.start().win(ann)
    for _ in range(10):
        with_bot.wait(0)
    assert with_bot.results() == [("won", 1, 20), ("won", 2, 21 - len(list(with_bot.game.boards.values())[1].rows))]
    assert (bots_board(with_bot).unranked, bots_board(with_bot).move_due_at) == ("not_a_person", None)


def test_a_turn_claimed_by_a_process_that_died_is_taken_again_and_played_once(with_bot):
    table = with_bot.start()
    table.clock.shift(15)
    board = bots_board(table).id
    assert table.ask(commands.ClaimTurn(board)).answer
    assert table.ask(commands.ClaimTurn(board)).answer is None
    table.wait(20)
    assert table.ask(commands.BotRow(board, 1, (0,) * 6)).changes == []
    assert bots_board(table).row_count == 1


def test_a_bot_never_hosts(with_bot):
    ann, bot = with_bot.players[0], with_bot.room.seated()[1]
    with pytest.raises(Refused, match="no_such_seat"):
        with_bot.send(ann, "hand_over", seat=bot.id)
    with_bot.wait(61)
    assert with_bot.room.hosting.stand_in is None
    with_bot.send(ann, "leave")
    assert with_bot.room.owner is None


def test_bots_are_limited_and_a_removed_one_can_come_back(with_bot):
    ann = with_bot.players[0]
    with_bot.send(ann, "remove", seat=with_bot.state()["seats"][1]["id"])
    for _ in range(6):
        with_bot.send(ann, "add_bot", strength="expert")
    assert [seat["name"] for seat in with_bot.state()["seats"]][1:3] == ["Nova", "Nova 2"]
    with pytest.raises(Refused, match="too_many_bots"):
        with_bot.send(ann, "add_bot", strength="casual")


def test_a_bot_plays_on_when_its_rival_resigns_during_the_countdown(tables, clock):
    table = tables.race(clock, "Ann")
    [ann] = table.players
    table.send(ann, "add_bot", strength="expert")
    table.send(ann, "start")
    table.resign(ann).wait(1)
    table.wait(2)
    assert [board.row_count for board in table.game.boards.values()] == [0, 1]
