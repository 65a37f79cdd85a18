import pytest
from django.core.exceptions import ImproperlyConfigured
from msgspec import defstruct

from games import models
from games.play import state
from games.store.loading import load_games
from games.store.tables import Table as StoredTable
from tests.support.tables import Table

SEAT = state.Seat.__annotations__


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        (SEAT | {"colour": int}, r"must both have: \['colour'\]"),
        ({name: kind for name, kind in SEAT.items() if name != "ready"}, r"must both have: \['ready'\]"),
        (SEAT | {"points": int | None}, r"must agree on None for: \['points'\]"),
    ],
)
def test_a_struct_and_its_model_that_disagree_stop_the_start(fields, complaint):
    with pytest.raises(ImproperlyConfigured, match=complaint):
        StoredTable(defstruct("Seat", list(fields.items())), models.Seat, parent="room")


def test_a_game_that_ends_and_is_replaced_by_one_command_is_stored_whole(db, clock):
    table = Table.race(clock, "Ann", "Bob").start(time_limit=30)
    ann, _ = table.players
    first = table.win(ann).game.id
    clock.shift(60)
    assert table.start().game.number == 2
    ended = load_games([first])[first]
    assert (ended.ending, [board.place for board in ended.boards.values()]) == ("time_limit", [1, 2])
    assert ann.records.get(period="all").games == 1


def test_a_command_writes_no_column_that_the_engine_does_not_hold(table):
    ann, _ = table.start().players
    models.Game.objects.update(struck=True)
    table.send(ann, "end", game=table.game.id)
    assert models.Game.objects.get().struck
