import pytest

from games.rules import Refused


@pytest.mark.parametrize(("accounts_rows", "results"), [(0, [("won", 1, 9)]), (1, [("resigned", 2, 0), ("won", 1, 9)])])
def test_logging_in_to_an_account_seated_in_the_same_race(tables, clock, accounts_rows, results):
    known = tables.member("Known")
    table = tables.race(clock, "Guest", known).start()
    visitor = table.players[0]
    table.win(visitor).resign(known).start().guess(visitor, table.miss)
    for _ in range(accounts_rows):
        table.guess(known, table.miss)

    table.log_in(visitor, known)

    assert (table.room.owner, table.seat(known).points) == (table.seat(known), 10)
    assert (table.win(known).results(), table.board(known).row_count) == (results, 2)


def test_coming_back_as_a_guest_first_does_not_cost_an_account_its_board(tables, clock):
    known, visitor = tables.member("Known"), tables.guest("Guest")
    table = tables.race(clock, "Host", known)
    table.wait(60)
    table.start().join(visitor)
    table.log_in(visitor, known)
    table.connect(known)
    assert table.board(known).is_playing


def test_an_account_that_left_takes_over_the_guests_board(tables, clock):
    known = tables.member("Known")
    table = tables.race(clock, "Guest", known)
    table.send(known, "leave")
    table.start().guess(table.players[0], table.miss)
    table.log_in(table.players[0], known)
    assert table.win(known).board(known).row_count == 2


def test_logging_in_is_no_way_around_a_removal(table):
    ann, bob = table.players
    table.send(ann, "remove", seat=table.seat(bob).id)
    known = table.member("Known")
    table.log_in(bob, known)
    with pytest.raises(Refused, match="removed"):
        table.join(known)


def test_a_code_cracked_as_a_guest_replaces_the_accounts_empty_board(tables, clock):
    known = tables.member("Known")
    table = tables.race(clock, "Guest", known).start()
    table.win(table.players[0], 3).log_in(table.players[0], known)
    assert (table.game.is_over, table.results(), table.seat(known).points) == (True, [("won", 1, 8)], 8)


def test_a_head_start_is_kept_by_an_account_that_sat_here_before(tables, clock):
    known = tables.member("Known")
    table = tables.race(clock, "Host", known, "Guest")
    host, _, visitor = table.players
    table.send(known, "leave"), table.send(host, "head_start", seat=table.seat(visitor).id, pegs=2)
    table.log_in(visitor, known)
    assert len(table.start().board(known).given) == 2


def test_the_setter_gets_no_board_from_a_guest(tables, clock):
    known = tables.member("Known")
    table = tables.race(clock, known, "Guest", "Bob").start(secret_by="host").set_code(known, [0, 1, 2, 3])
    table.guess(table.players[1], table.miss)
    table.log_in(table.players[1], known)
    assert table.board(known) is None
    assert [(board.status, board.row_count) for board in table.game.boards.values()] == [
        ("resigned", 1),
        ("playing", 0),
    ]


def test_a_guest_who_set_the_code_ends_the_accounts_board(tables, clock):
    known = tables.member("Known")
    table = tables.race(clock, "Guest", known, "Bob").start(secret_by="host")
    table.set_code(table.players[0], [0, 1, 2, 3]).log_in(table.players[0], known)
    assert table.board(known).status == "unfinished"


def test_a_guest_who_is_choosing_the_code_goes_on_as_the_account(tables, clock):
    known = tables.member("Known")
    table = tables.race(clock, "Guest", known, "Bob")
    table.send(known, "leave")
    table.start(secret_by="host").log_in(table.players[0], known)
    assert table.set_code(known, [0, 1, 2, 3]).state(known)["game"]["secret"] == [0, 1, 2, 3]
