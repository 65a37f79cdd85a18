"""Pages of a ranking, and one player's place in it.

In plain SQL, because a page makes several of these queries and the ORM took longer to build them than they run.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.db import sql
from games.models import Account, Board, Player, Record
from games.models.record import ALL_TIME, AVERAGE_ORDER, BEST_ORDER, SKILL, month_of
from games.names import name_key, without_accents
from games.play.formats import Kind

PAGE_SIZE = 25
MOST_FOUND = 8

_SCORES = """
    SELECT player_id, name, face, listed, games, average, average_before, best_rows, best_ms, best_at, slug
    FROM games_record JOIN games_player ON games_player.id = player_id
    LEFT JOIN games_game ON games_game.id = best_game_id
"""
_IN_TABLE = "games_record.level = %s AND games_record.kind = %s AND period = %s"


class Score(NamedTuple):
    """What a table shows of a record."""

    player_id: int
    name: str
    face: int
    listed: bool
    games: int
    average: float | None
    average_before: float | None
    best_rows: int | None
    best_ms: int | None
    best_at: datetime | None  # in UTC, though SQLite does not say so
    best_game_slug: str | None


class Entry(NamedTuple):
    rank: int
    score: Score


class Page(NamedTuple):
    entries: list[Entry]
    has_next: bool


@dataclass(frozen=True)
class Table:
    level: str
    ranking: str = "best"  # "average" or "skill"
    kind: str = Kind.SOLO
    period: str = "all"  # or "month"
    among: frozenset[int] | None = None  # only these players

    def page(self, number: int = 1) -> Page:
        # Nothing is counted, and a later page skips in the index alone, so that it stays cheap.
        skipped = (number - 1) * PAGE_SIZE
        if self.among is None:
            player_ids = self._players(f"listed ORDER BY {self._sorting} LIMIT {PAGE_SIZE + 1:d} OFFSET {skipped:d}")
        else:
            player_ids = self._ranked_among[skipped : skipped + PAGE_SIZE + 1]
        scores = self._scores(player_ids[:PAGE_SIZE])
        return Page([Entry(*ranked) for ranked in enumerate(scores, start=skipped + 1)], len(player_ids) > PAGE_SIZE)

    def score_of(self, player: Player) -> Score | None:
        return next(iter(self._scores([player.pk])), None)

    def rank_of(self, score: Score) -> int | None:
        """Its rank or, if it is not listed and the table is everyone's, the rank that it would have."""
        first, *others = self._order
        if (value := getattr(score, first)) is None:
            return None
        if self.among is not None:
            return next((rank for rank, pk in enumerate(self._ranked_among, start=1) if pk == score.player_id), None)
        # Two plain index ranges: both databases count those much faster than one OR.
        listed, tie_breaks = f"SELECT count(*) FROM games_record WHERE {_IN_TABLE} AND listed", ", ".join(others)
        own = f"SELECT {tie_breaks} FROM games_record WHERE {_IN_TABLE} AND player_id = %s"
        ahead = f"SELECT ({listed} AND {first} < %s) + ({listed} AND {first} = %s AND ({tie_breaks}) < ({own}))"
        [(count,)] = sql.fetch(ahead, *self._key, value, *self._key, value, *self._key, score.player_id)
        return int(count) + 1

    def places_gained(self, score: Score) -> int:
        """By the player's latest game, in Skill: how many others lie between the figure before it and now."""
        before, now = score.average_before, score.average
        if before is None or now is None:
            return 0
        among = "" if self.among is None else f"AND player_id IN ({_numbers(self.among)})"
        others = f"SELECT count(*) FROM games_record WHERE {_IN_TABLE} AND listed AND player_id != %s {among}"
        [(count,)] = sql.fetch(
            f"{others} AND average > %s AND average < %s", *self._key, score.player_id, *sorted((before, now))
        )
        return int(count if now < before else -count)

    def search(self, typed: str) -> list[Entry]:
        """A few in the table whose names hold this text, in any case and without accents, and any that is just it."""
        key = without_accents(name_key(typed))
        level, kind, period = self._key
        records = Record.objects.filter(level=level, kind=kind, period=period, listed=True, player=OuterRef("player"))
        accounts = Account.objects.filter(Exists(records.exclude(**{self._order[0]: None})), plain_key__contains=key)
        if self.among is not None:
            accounts = accounts.filter(player__in=self.among)
        player_ids = accounts.values_list("player", flat=True)
        found = {*player_ids.filter(plain_key=key), *player_ids[:MOST_FOUND]}
        return sorted(Entry(self.rank_of(score) or 0, score) for score in self._scores(list(found)))

    def is_empty(self) -> bool:
        return not self._players("listed LIMIT 1")

    def unlisted_ahead_of(self, score: Score, player_ids: list[int]) -> int:
        """How many of these players, among whom is the score's own, would come before it."""
        ranked = self._players(f"NOT listed AND player_id IN ({_numbers(player_ids)}) ORDER BY {self._sorting}")
        return ranked.index(score.player_id) if score.player_id in ranked else 0

    @cached_property
    def _ranked_among(self) -> list[int]:
        # Worded so as not to match the ranking's index, which SQLite would walk from end to end.
        return self._players(f"NOT NOT listed AND player_id IN ({_numbers(self.among)}) ORDER BY {self._sorting}")

    def _players(self, which: str) -> list[int]:
        ranked = f"SELECT player_id FROM games_record WHERE {_IN_TABLE} AND {self._order[0]} IS NOT NULL AND {which}"
        return [player_id for (player_id,) in sql.fetch(ranked, *self._key)]

    def _scores(self, player_ids: list[int]) -> list[Score]:
        rows = sql.fetch(f"{_SCORES} WHERE {_IN_TABLE} AND player_id IN ({_numbers(player_ids)})", *self._key)
        return sorted(map(Score._make, rows), key=lambda score: player_ids.index(score.player_id))

    @property
    def _key(self) -> tuple[str, str, str]:
        kind = SKILL if self.ranking == SKILL else str(self.kind)
        return self.level, kind, ALL_TIME if self.period == "all" else month_of(timezone.now())

    @property
    def _order(self) -> tuple[str, ...]:
        return BEST_ORDER if self.ranking == "best" else AVERAGE_ORDER

    @property
    def _sorting(self) -> str:
        return ", ".join(f"{field[1:]} DESC" if field.startswith("-") else field for field in self._order)


def raced_with(player: Player) -> frozenset[int]:
    """Everyone in the player's games, and so the player too."""
    games = Board.objects.filter(player=player).values("game")
    return frozenset(Board.objects.filter(game__in=games).values_list("player", flat=True).distinct())


def _numbers(player_ids: Iterable[int] | None) -> str:
    """As text, since a thousand parameters are slow to prepare."""
    return ", ".join(f"{pk:d}" for pk in player_ids or ()) or "NULL"
