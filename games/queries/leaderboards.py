"""Pages of a ranking, and one player's place in it.

In plain SQL, because a page makes several of these queries and the ORM took longer to build them than they run.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import count, takewhile
from typing import NamedTuple

from games.db import sql
from games.models.record import ALL_TIME, AVERAGE_ORDER, BEST_ORDER, month_after
from games.models.skill import SKILL_ORDER
from games.names import plain_key
from games.play.formats import Kind
from games.queries.paging import Page

PAGE_SIZE = 25
MOST_FOUND = 8
SKILL = "skill"

_ORDERS = {SKILL: SKILL_ORDER, "best": BEST_ORDER, "average": AVERAGE_ORDER}
_BEST_GAME = """
    best_ms, best_at, slug, seat_id FROM games_record own
    LEFT JOIN games_board board ON board.id = best_board_id LEFT JOIN games_game game ON game.id = game_id
"""
_ALL_TIME_SKILL = (
    "SELECT rows FROM games_skill WHERE player_id = own.player_id AND level = own.level AND period = 'all'"
)


class Score(NamedTuple):
    """What a table shows of a record."""

    player_id: int
    name: str
    face: int
    listed: bool
    games: int
    rows: float | None  # the figure that the table goes by
    skill: float | None  # for all time, which gives the tier
    best_ms: int | None = None
    best_at: datetime | None = None  # in UTC, though SQLite does not say so
    best_game_slug: str | None = None
    best_seat: int | None = None


class Entry(NamedTuple):
    rank: int
    score: Score


@dataclass(frozen=True)
class Table:
    level: str
    ranking: str = SKILL  # "best" or "average"
    kind: str = Kind.SOLO
    period: str = ALL_TIME  # or a month such as "2026-12"
    among: frozenset[int] | None = None  # only these players. Skill then has them whether they are listed or not

    def page(self, number: int = 1) -> Page[Entry]:
        skipped = (number - 1) * PAGE_SIZE
        entries = self.entries(skipped + 1, PAGE_SIZE + 1)
        return Page(entries[:PAGE_SIZE], number, len(entries) > PAGE_SIZE, skipped)

    def entries(self, first_rank: int, most: int) -> list[Entry]:
        if self.among is None:  # a later page skips in the index alone, so that it stays cheap
            player_ids = self._players(f"listed ORDER BY {self._sorting} LIMIT {most:d} OFFSET {first_rank - 1:d}")
        else:
            player_ids = self._ranked_among[first_rank - 1 :][:most]
        return [Entry(*ranked) for ranked in enumerate(self.scores(player_ids), start=first_rank)]

    def size(self) -> int:
        return len(self._ranked_among) if self.among is not None else int(sql.fetch(self._count, *self._key)[0][0])

    def score_of(self, player_id: int) -> Score | None:
        return next(iter(self.scores([player_id])), None)

    def rank_of(self, score: Score) -> int | None:
        """Its rank or, if it is not listed and the table is everyone's, the rank that it would have."""
        if score.rows is None:
            return None
        if self.among is not None:
            return next((rank for rank, pk in enumerate(self._ranked_among, start=1) if pk == score.player_id), None)
        # Two plain index ranges: both databases count those much faster than one OR.
        first, tie_breaks = self._order[0], ", ".join(self._order[1:])
        own = f"SELECT {tie_breaks} FROM {self._source} AND player_id = %s"
        ahead = (
            f"SELECT ({self._count} AND {first} < %s) + ({self._count} AND {first} = %s AND ({tie_breaks}) < ({own}))"
        )
        [(others,)] = sql.fetch(ahead, *self._key, score.rows, *self._key, score.rows, *self._key, score.player_id)
        return int(others) + 1

    def between(self, player_id: int, better: float, worse: float) -> list[int]:
        """The others whose figures lie between those two, best first."""
        among = "listed" if self.among is None else f"player_id IN ({_numbers(self.among)})"
        which = f"{among} AND player_id != %s AND {self._order[0]} > %s AND {self._order[0]} < %s"
        return self._players(f"{which} ORDER BY {self._sorting}", player_id, better, worse)

    def search(self, typed: str) -> list[Entry]:
        """A few in the table whose names hold this text, in any case and without accents, and any that is just it."""
        key = plain_key(typed)
        among = "" if self.among is None else f"AND player_id IN ({_numbers(self.among)})"
        ranked = f"SELECT 1 FROM {self._source} AND listed AND {self._order[0]} IS NOT NULL AND player_id = a.player_id"
        accounts = f"SELECT player_id FROM games_account a WHERE EXISTS ({ranked}) {among} AND "
        rows = sql.fetch(f"{accounts} plain_key = %s", *self._key, key)
        rows += sql.fetch(f"{accounts} replace(plain_key, %s, '') != plain_key LIMIT {MOST_FOUND:d}", *self._key, key)
        return sorted(Entry(self.rank_of(score) or 0, score) for score in self.scores(list({pk for (pk,) in rows})))

    def months_before(self, month: str) -> list[str]:
        """Newest first, back to the first in which anyone was in this ranking."""
        ranked = f"SELECT min(period) FROM {self._source.replace('period =', 'period <')} AND listed"
        [(first,)] = sql.fetch(f"{ranked} AND {self._order[0]} IS NOT NULL", self.level, month, *self._key[2:])
        months = (month_after(month, -back) for back in count(1))
        return list(takewhile(lambda earlier: earlier >= first, months)) if first else []

    def scores(self, player_ids: list[int]) -> list[Score]:
        """In that order, of those who have one."""
        best_game = "NULL FROM games_skill own" if self.ranking == SKILL else _BEST_GAME
        columns = f"own.player_id, player.name, face, listed, games, {self._order[0]}, ({_ALL_TIME_SKILL}), {best_game}"
        matching = " AND ".join(f"own.{column} = %s" for column in ("level", "period", "kind")[: len(self._key)])
        chosen = (
            f"JOIN games_player player ON player.id = own.player_id WHERE own.player_id IN ({_numbers(player_ids)})"
        )
        found = {row[0]: Score(*row) for row in sql.fetch(f"SELECT {columns} {chosen} AND {matching}", *self._key)}
        return [found[pk] for pk in player_ids if pk in found]

    @cached_property
    def _ranked_among(self) -> list[int]:
        # Worded so as not to match the ranking's index, which SQLite would walk from end to end.
        listed = "" if self.ranking == SKILL else "NOT NOT listed AND"
        return self._players(f"{listed} player_id IN ({_numbers(self.among)}) ORDER BY {self._sorting}")

    def _players(self, which: str, *values: object) -> list[int]:
        ranked = f"SELECT player_id FROM {self._source} AND {self._order[0]} IS NOT NULL AND {which}"
        return [player_id for (player_id,) in sql.fetch(ranked, *self._key, *values)]

    @property
    def _count(self) -> str:
        return f"SELECT count(*) FROM {self._source} AND listed AND {self._order[0]} IS NOT NULL"

    @property
    def _source(self) -> str:
        table, kind = ("games_skill", "") if self.ranking == SKILL else ("games_record", "AND kind = %s")
        return f"{table} WHERE level = %s AND period = %s {kind}"

    @property
    def _key(self) -> tuple[str, ...]:
        return (self.level, self.period) if self.ranking == SKILL else (self.level, self.period, str(self.kind))

    @property
    def _order(self) -> tuple[str, ...]:
        return _ORDERS[self.ranking]

    @property
    def _sorting(self) -> str:
        return ", ".join(f"{field[1:]} DESC" if field.startswith("-") else field for field in self._order)


def _numbers(player_ids: Iterable[int] | None) -> str:
    """As text, since a thousand parameters are slow to prepare."""
    return ", ".join(f"{pk:d}" for pk in player_ids or ()) or "NULL"
