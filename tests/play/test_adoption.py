import pytest

from games.rules import Refused


@pytest.mark.parametrize(("accounts_rows", "results"), [(0, [("won", 1, 1)]), (1, [("resigned", 2, 0), ("won", 1, 2)])])
def test_logging_in_to_an_account_seated_in_the_same_race(tables, clock, accounts_rows, results):
    known = tables.member("Known")
    table = tables.race(clock, "Guest", known).start()
    visitor = table.players[0]
    table.win(visitor).resign(known).start().guess(visitor, table.miss)
    for _ in range(accounts_rows):
        table.guess(known, table.miss)

    table.log_in(visitor, known)

    assert (table.room.owner, table.seat(known).points) == (table.seat(known), 2)
    assert (table.win(known).results(), table.board(known).row_count) == (results, 2)
    assert not table.board(known).ranked


def test_leaving_before_logging_in_does_not_keep_the_game_ranked(tables, clock):
    known = tables.member("Known")
    table = tables.race(clock, "Guest", known).start()
    table.win(table.players[0]).send(table.players[0], "leave")
    table.log_in(table.players[0], known)
    assert table.win(known).game.is_over
    assert not table.board(known).ranked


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
