import pytest

from games.models import Account, Record
from games.queries.leaderboards import Table as Leaderboard
from games.rules import Refused
from games.services import accounts, erasing
from tests.support.tables import Table, member


def listed(kind):
    return [entry.score.name for entry in Leaderboard("easy", "best", kind).page().items]


def test_signing_up_keeps_a_guests_seat_and_games(table):
    ann, bob = table.start().players
    table.win(ann).resign(bob)
    seat = table.seat(ann).id
    assert listed("race") == []

    account = accounts.sign_up("Annie", "a password", "", ann)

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


@pytest.mark.parametrize(("field", "value"), [("opted_out", True), ("hidden", True), ("is_active", False)])
def test_an_account_leaves_the_boards_and_comes_back(db, clock, field, value):
    ann = member("Ann")
    Table.solo(clock, ann).win(ann)
    for setting, expected in ((value, []), (not value, ["Ann"])):
        accounts.change_account(ann.account, **{field: setting})
        Table.solo(clock, ann).win(ann)
        assert listed("solo") == expected


def test_deleting_an_account_takes_its_name_and_leaves_rivals_games_whole(db, clock):
    ann, bob = member("Ann"), member("Bob")
    table = Table.race(clock, ann, bob).start().win(ann, 2).win(bob, 3)
    boards = table.state()["game"]["boards"]

    erasing.erase_player(ann)

    state = table.state()
    assert state["game"]["boards"] == boards
    assert "Ann" not in str(state)
    assert (listed("race"), table.room.owner) == (["Bob"], table.seat(bob))
    assert not Record.objects.filter(player=ann).exists()
    assert member("Ann") != ann
