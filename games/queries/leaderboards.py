"""Pages of a ranking, and one player's place in it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet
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
    raced_by: Player | None = None  # only this player and the people they have raced

    def page(self, number: int = 1, size: int = PAGE_SIZE) -> Page:
        # Skipping is done in the index alone, and nothing is counted, so a late page stays cheap.
        skipped = (number - 1) * size
        ordered = self._listed().order_by(*self._order).values_list("player_id", flat=True)
        player_ids = list(ordered[skipped : skipped + size + 1])
        shown = self._records().filter(player__in=player_ids[:size]).select_related("player", "best_game")
        records = {record.player_id: record for record in shown}
        entries = [
            Entry(rank, records[player_id])
            for rank, player_id in enumerate(player_ids, start=skipped + 1)
            if player_id in records
        ]
        return Page(entries, has_next=len(player_ids) > size)

    def record_of(self, player: Player) -> Record | None:
        return self._records().filter(player=player).select_related("player", "best_game").first()

    def rank_of(self, record: Record) -> int | None:
        """Its rank or, if it is not listed, the rank that it would have."""
        first, *others = self._order
        value = getattr(record, first)
        if value is None:
            return None
        # Two plain index ranges: both databases count those much faster than one OR.
        better = self._listed().filter(**{f"{first}__lt": value})
        level = self._listed().filter(_comes_before(record, others), **{first: value})
        return 1 + better.count() + level.count()

    @property
    def _order(self) -> tuple[str, ...]:
        return BEST_ORDER if self.ranking == "best" else AVERAGE_ORDER

    def _records(self) -> QuerySet[Record]:
        period = ALL_TIME if self.period == "all" else month_of(timezone.now())
        return Record.objects.filter(level=self.level, kind=self.kind, period=period)

    def _listed(self) -> QuerySet[Record]:
        records = self._records().filter(listed=True, **{f"{self._order[0]}__isnull": False})
        if self.raced_by:
            # Any finished game of theirs has them in it, so they are in the list too.
            games = Board.objects.filter(player=self.raced_by, place__isnull=False).values("game")
            records = records.filter(player__in=Board.objects.filter(game__in=games).values("player"))
        return records


def _comes_before(record: Record, order: list[str]) -> Q:
    field = order[0].removeprefix("-")
    value = getattr(record, field)
    before = Q(**{f"{field}__{'gt' if order[0].startswith('-') else 'lt'}": value})
    return before | (Q(**{field: value}) & _comes_before(record, order[1:])) if order[1:] else before
