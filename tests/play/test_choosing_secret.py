"""A person sets the code."""

import json

import pytest

from games.rules import Refused

CODE = [3, 0, 5, 1]


@pytest.fixture
def table(table):
    """Everyone is online, and Ann is choosing a code for Bob and Cy."""
    table.players.append(table.guest("Cy"))
    table.join(table.players[-1])
    table.tabs = [table.connect(player) for player in table.players]
    return table.start(secret_by="host")


def phase(table):
    return table.state()["game"]["phase"]


def test_the_setter_has_no_board_and_a_countdown_follows_the_code(table):
    ann, bob, _ = table.players
    game = table.state(ann)["game"]
    assert (game["phase"], game["setter"], "secret" in game) == ("setting", table.seat(ann).id, False)
    assert table.board(ann) is None
    with pytest.raises(Refused, match="not_started"):
        table.guess(bob, table.secret)

    table.send(ann, "set_secret", game=table.game.id, pegs=CODE)
    assert (phase(table), table.state()["game"]["starts_in_ms"]) == ("playing", 3000)
    table.clock.shift(3)
    assert table.guess(bob, CODE).room.game.board_of(bob.id).is_won


@pytest.mark.parametrize(
    "pegs", [[0, 0, 1, 2], [0, 1, 2], [0, 1, 2, None], [0, 1, 2, 6], [0, 1, 2, -1], [0, 1, 2, 3, None]]
)
def test_an_illegal_code_is_refused(table, pegs):
    with pytest.raises(Refused, match="bad_secret"):
        table.set_code(table.players[0], pegs)
    assert phase(table) == "setting"


def test_only_the_setter_sets_it_and_only_once(table):
    ann, bob, _ = table.players
    with pytest.raises(Refused, match="not_setter"):
        table.set_code(bob, CODE)
    table.set_code(ann, CODE)
    assert table.send(ann, "set_secret", game=table.game.id, pegs=CODE) == []
    with pytest.raises(Refused, match="not_setter"):
        table.set_code(ann, CODE[::-1])


def test_the_setter_alone_has_the_code_and_watches_in_colour(table):
    ann, bob, cy = table.players
    [change] = table.set_code(ann, CODE).guess(bob, table.miss).changes
    assert [table.state(viewer)["game"].get("secret") for viewer in (ann, bob, None)] == [CODE, None, None]
    assert [json.loads(change.text_for(viewer.id)).get("shown") for viewer in (ann, cy)] == [table.miss, None]
    assert table.state(ann)["game"]["boards"][0]["rows"][0]["shown"] == table.miss


def test_a_setter_who_stalls_has_two_minutes(table):
    table.wait(116)
    assert phase(table) == "setting"
    table.wait(1)
    assert phase(table) == "playing"


def test_a_setter_who_switches_app_keeps_those_minutes_and_a_drawn_code_is_said_to_be(table):
    table.disconnect(table.tabs[0])
    table.wait(116)
    assert (phase(table), "drawn" in table.state()["game"]) == ("setting", False)
    table.wait(1)
    assert table.state()["game"]["drawn"]


def test_a_setter_who_leaves_is_not_told_the_code_that_is_drawn(table):
    table.send(table.players[0], "leave")
    assert phase(table) == "playing"
    assert "secret" not in table.state(table.players[0])["game"]


def test_a_time_limit_runs_from_the_start_of_play(table):
    ann = table.players[0]
    table.send(ann, "end", game=table.game.id)
    table.start(time_limit=30).wait(60)
    assert table.set_code(ann, CODE).state()["game"]["ends_in_ms"] == 30_000


def test_it_needs_someone_to_crack_it(tables, clock):
    with pytest.raises(Refused, match="no_players"):
        tables.race(clock, "Ann").start(secret_by="host")


def test_a_bot_waits_for_the_code_and_sets_its_own_at_once(tables, clock):
    table = tables.race(clock, "Ann")
    [ann] = table.players
    table.connect(ann)
    table.send(ann, "add_bot", strength="expert")
    table.start(secret_by="turns").wait(60)
    assert [board.row_count for board in table.game.boards.values()] == [0]
    table.set_code(ann, CODE)
    while not table.game.is_over:
        table.wait(20)
    assert table.results()[0][0] == "won"
    assert phase(table.start()) == "playing"
    assert table.board(ann)
