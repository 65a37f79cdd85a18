"""Saving the difference between two rooms. Those of a whole batch are gathered, and written a table at a time."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any, TypeVar

from django.db import transaction
from msgspec import Struct

from games import metrics
from games.db import sql
from games.play.engine import Decision
from games.play.state import Game, Room
from games.store import records
from games.store.group_matches import record_match
from games.store.puzzles import credit_puzzle
from games.store.tables import BOARDS, CONNECTIONS, GAMES, PLAYERS, ROOMS, ROWS, SEATS, Table

S = TypeVar("S", bound=Struct)


# Of one stored row: before, after, and its parent's id. Without a before it is new, and without an after it is gone.
Difference = tuple[Any, Any, int | None]


class Saver:
    def __init__(self) -> None:
        self._pending: defaultdict[Table[Any], dict[Hashable, Difference]] = defaultdict(dict)
        self._ended_games: list[Game] = []
        self._ended_matches: list[Room] = []
        self._new_rows = 0

    def add(self, before: Room, decision: Decision) -> None:
        after = decision.room
        self._note(ROOMS, after.id, before, after, None)
        for player in decision.new_players:
            self._note(PLAYERS, player.id, None, player, None)
        self._note_all(SEATS, before.seats, after.seats, after.id)
        self._note_all(CONNECTIONS, before.connections, after.connections, after.id)
        if after.series.over and not before.series.over:
            self._ended_matches.append(after)
        for game in (decision.replaced_game, after.game):
            if game and game is not before.game:
                self._add_game(before.game if before.game and before.game.id == game.id else None, game, after)

    def flush(self) -> None:
        """Foreign keys are checked at the commit, so the order serves only the unique constraints."""
        pending, self._pending = self._pending, defaultdict(dict)
        for table, differences in pending.items():
            if gone := [old.id for old, new, _ in differences.values() if old and not new]:
                sql.delete(table.model, gone)
        for table, differences in pending.items():
            _update(table, [(old, new) for old, new, _ in differences.values() if old and new])
            _insert(table, [(new, parent) for old, new, parent in differences.values() if new and not old])

    def finish(self) -> None:
        self.flush()
        if self._new_rows:
            transaction.on_commit(partial(metrics.rows.inc, self._new_rows))
        records.count_games([game.id for game in self._ended_games])
        for game in self._ended_games:
            if game.difficulty:
                credit_puzzle(game)
        for room in self._ended_matches:
            record_match(room)

    def _add_game(self, before: Game | None, after: Game, room: Room) -> None:
        self._note(GAMES, after.id, before, after, room.id)
        if after.is_over and not (before and before.is_over):
            self._ended_games.append(after)
        boards = before.boards if before else {}
        for board in self._note_all(BOARDS, boards, after.boards, after.id):
            for row in board.rows[boards[board.id].row_count if board.id in boards else 0 :]:
                self._note(ROWS, (board.id, row.number), None, row, board.id)
                self._new_rows += 1

    def _note_all(self, table: Table[S], before: Mapping[Any, S], after: Mapping[Any, S], parent: int) -> list[S]:
        """Returns those that are new or changed."""
        if before is after:
            return []
        changed = []
        for key, value in after.items():
            if value is not before.get(key):
                self._note(table, key, before.get(key), value, parent)
                changed.append(value)
        for key in before.keys() - after.keys():
            self._note(table, key, before[key], None, parent)
        return changed

    def _note(self, table: Table[S], key: Hashable, before: S | None, after: S | None, parent: int | None) -> None:
        earlier = self._pending[table].get(key)
        self._pending[table][key] = (earlier[0] if earlier else before, after, parent)


def _update(table: Table[Any], pairs: list[tuple[Any, Any]]) -> None:
    """Only the rows that have changed, and only the columns that have changed in any of them."""
    compared = [(after.id, table.values_of(before), table.values_of(after)) for before, after in pairs]
    if not (changed := [(pk, old, new) for pk, old, new in compared if old != new]):
        return
    keys, olds, news = zip(*changed, strict=True)
    by_column = zip(table.fields, zip(*olds, strict=True), zip(*news, strict=True), strict=True)
    columns = {field: new for field, old, new in by_column if new != old}
    sql.update(list(columns), list(zip(*columns.values(), keys, strict=True)))


def _insert(table: Table[S], new: list[tuple[S, int | None]]) -> None:
    fields = [*table.fields, *filter(None, [table.parent])]
    sql.insert(fields, [(*table.values_of(struct), parent)[: len(fields)] for struct, parent in new])
