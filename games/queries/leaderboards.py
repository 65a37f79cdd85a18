"""Pages of a ranking, and one player's place in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from games.models import Board, Player, Record, Room
from games.models.record import ALL_TIME, AVERAGE_ORDER, BEST_ORDER, month_of

PAGE_SIZE = 25


class Entry(NamedTuple):
    rank: int
    record: Record


class Page(NamedTuple):
    entries: list[Entry]
    has_next: bool


@dataclass(frozen=True)
class Table:
    level: str
    ranking: str = "best"  # or "average"
    kind: str = Room.Kind.SOLO
    period: str = "all"  # or "month"
    among: frozenset[int] | None = None  # only these players

    def page(self, number: int = 1, size: int = PAGE_SIZE) -> Page:
        # Nothing is counted, and a later page skips in the index alone, so that it stays cheap.
        skipped, ordered = (number - 1) * size, self._listed().order_by(*self._order)
        if skipped or self.among is not None:
            player_ids = list(self._ranked_players[skipped : skipped + size + 1])
            ordered = self._records().filter(player__in=player_ids)
        records = list(_as_shown(ordered).order_by(*self._order)[: size + 1])
        return Page([Entry(*ranked) for ranked in enumerate(records[:size], start=skipped + 1)], len(records) > size)

    def record_of(self, player: Player) -> Record | None:
        return next(iter(_as_shown(self._records().filter(player=player))), None)

    def rank_of(self, record: Record) -> int | None:
        """Its rank or, if it is not listed and the table is everyone's, the rank that it would have."""
        first, *others = self._order
        value = getattr(record, first)
        if value is None:
            return None
        if self.among is not None:
            return next((rank for rank, pk in enumerate(self._ranked_players, start=1) if pk == record.player_id), None)
        # Two plain index ranges: both databases count those much faster than one OR.
        better = self._listed().filter(**{f"{first}__lt": value})
        level = self._listed().filter(_comes_before(record, others), **{first: value})
        return 1 + better.count() + level.count()

    @cached_property
    def _ranked_players(self) -> "list[int] | QuerySet[Record, int]":
        """A few players' table is read once, for the page and the rank. Everyone's is only ever sliced."""
        player_ids = self._listed().order_by(*self._order).values_list("player_id", flat=True)
        return player_ids if self.among is None else list(player_ids)

    @property
    def _order(self) -> tuple[str, ...]:
        return BEST_ORDER if self.ranking == "best" else AVERAGE_ORDER

    def _records(self) -> QuerySet[Record]:
        period = ALL_TIME if self.period == "all" else month_of(timezone.now())
        return Record.objects.filter(level=self.level, kind=self.kind, period=period)

    def _listed(self) -> QuerySet[Record]:
        ranked = self._records().filter(**{f"{self._order[0]}__isnull": False})
        if self.among is None:
            return ranked.filter(listed=True)
        # As text, since the ORM is slow to prepare a thousand parameters. They are only integers.
        players = RawSQL(", ".join(f"{pk:d}" for pk in self.among) or "NULL", [])
        # Worded so as not to match the ranking's index, which SQLite would walk from end to end.
        return ranked.filter(player__in=players).exclude(listed=False)


def raced_with(player: Player) -> frozenset[int]:
    """Everyone in the player's games, and so the player too."""
    games = Board.objects.filter(player=player).values("game")
    return frozenset(Board.objects.filter(game__in=games).values_list("player", flat=True).distinct())


def _as_shown(records: QuerySet[Record]) -> QuerySet[Record]:
    own = ("listed", "games", "average", "last_at", "best_rows", "best_ms", "best_at")
    return records.select_related("player", "best_game").only(*own, "player__name", "best_game__slug")


def _comes_before(record: Record, order: list[str]) -> Q:
    field = order[0].removeprefix("-")
    value = getattr(record, field)
    before = Q(**{f"{field}__{'gt' if order[0].startswith('-') else 'lt'}": value})
    return before | (Q(**{field: value}) & _comes_before(record, order[1:])) if order[1:] else before
