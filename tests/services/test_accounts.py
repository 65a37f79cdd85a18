import pytest

from games.models import Account, Record
from games.queries.leaderboards import Table as Leaderboard
from games.rules import Refused
from games.services import accounts, adoption, seating
from tests.support.tables import Table, guest, member


def listed(kind):
    return [entry.score.name for entry in Leaderboard("easy", kind=kind).page().entries]


def test_signing_up_keeps_a_guests_seat_and_games(table):
    ann, bob = table.start().players
    table.win(ann).resign(bob)
    seat = table.seat(ann).pk
    assert listed("race") == []

    account, _ = accounts.sign_up("Annie", "a password", "", ann)

    assert (account.player, listed("race")) == (ann, ["Annie"])
    assert table.state()["seats"][0].items() >= {"id": seat, "name": "Annie", "kind": "account"}.items()


def test_a_name_is_one_account_in_any_case(db):
    nuria = member("Núria").account
    with pytest.raises(Refused, match="name_taken"):
        accounts.sign_up("NÚRIA", "a password", "", None)
    assert Account.objects.get_by_natural_key(" núria ") == nuria
    assert Account.objects.get_by_natural_key("nuria") == nuria
    other = member("Nuria").account
    assert [Account.objects.get_by_natural_key(name) for name in ("nuria", "núria")] == [other, nuria]


def test_logging_in_brings_the_seat_and_hosting_but_no_ranked_game(table, clock):
    ann, bob = table.start().players
    table.win(ann).resign(bob).start().guess(ann, table.miss)
    solo = Table.solo(clock, ann)
    seat, known = table.seat(ann).pk, member("Known")

    adoption.adopt_seats(ann, known)

    state = table.state(known)
    assert (state["you"], state["room"]["host"], state["seats"][0]["name"]) == (seat, seat, "Known")
    assert state["game"]["boards"][0]["rows"][0]["pegs"] == table.miss
    assert solo.state(known)["you"] is None
    table.win(known).resign(bob)
    assert not known.records.exists()


@pytest.mark.parametrize(("accounts_rows", "results"), [(0, [("won", 1, 1)]), (1, [("resigned", 2, 0), ("won", 1, 2)])])
def test_logging_in_to_an_account_seated_in_the_same_race(db, clock, accounts_rows, results):
    known = member("Known")
    table = Table.race(clock, "Guest", known).start()
    visitor = table.players[0]
    table.win(visitor).resign(known).start().guess(visitor, table.miss)
    for _ in range(accounts_rows):
        table.guess(known, table.miss)

    adoption.adopt_seats(visitor, known)

    assert (table.room.host, table.seat(known).points) == (table.seat(known), 2)
    assert (table.win(known).results(), table.board(known).row_count) == (results, 2)
    assert listed("race") == []


def test_leaving_before_logging_in_does_not_keep_the_game_ranked(db, clock):
    known = member("Known")
    table = Table.race(clock, "Guest", known).start()
    table.win(table.players[0]).send(table.players[0], "leave")
    adoption.adopt_seats(table.players[0], known)
    assert table.win(known).game.is_over
    assert listed("race") == []


def test_coming_back_as_a_guest_first_does_not_cost_an_account_its_board(db, clock):
    known, visitor = member("Known"), guest("Guest")
    table = Table.race(clock, "Host", known)
    table.wait(60)
    seating.join_room(table.start().code, visitor)
    adoption.adopt_seats(visitor, known)
    table.connect(known)
    assert table.board(known).is_playing


def test_an_account_that_left_takes_over_the_guests_board(db, clock):
    known = member("Known")
    table = Table.race(clock, "Guest", known)
    table.send(known, "leave")
    table.start().guess(table.players[0], table.miss)
    adoption.adopt_seats(table.players[0], known)
    assert table.win(known).board(known).row_count == 2


def test_logging_in_is_no_way_around_a_removal(table):
    ann, bob = table.players
    table.send(ann, "remove", seat=table.seat(bob).pk)
    known = member("Known")
    adoption.adopt_seats(bob, known)
    with pytest.raises(Refused, match="removed"):
        seating.join_room(table.code, known)


@pytest.mark.parametrize(("field", "value"), [("opted_out", True), ("hidden", True), ("is_active", False)])
def test_an_account_leaves_the_boards_and_comes_back(db, clock, field, value):
    ann = member("Ann")
    Table.solo(clock, ann).win(ann)
    for setting, expected in ((value, []), (not value, ["Ann"])):
        setattr(ann.account, field, setting)
        accounts.save_account(ann.account)
        Table.solo(clock, ann).win(ann)
        assert listed("solo") == expected


def test_deleting_an_account_takes_its_name_and_leaves_rivals_games_whole(db, clock):
    ann, bob = member("Ann"), member("Bob")
    table = Table.race(clock, ann, bob).start().win(ann, 2).win(bob, 3)
    boards = table.state()["game"]["boards"]

    accounts.delete_account(ann.account)

    state = table.state()
    assert state["game"]["boards"] == boards
    assert "Ann" not in str(state)
    assert (listed("race"), table.room.host) == (["Bob"], table.seat(bob))
    assert not Record.objects.filter(player=ann).exists()
    assert member("Ann") != ann
