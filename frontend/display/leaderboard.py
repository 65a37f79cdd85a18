"""A leaderboard's lines: its top, the viewer's own among its neighbours, and those who have no figure yet."""

from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from games.db.prepared import prepared
from games.models import Player, Skill
from games.models.player import with_accounts
from games.privacy import Listing
from games.queries.leaderboards import PAGE_SIZE, SKILL, Entry, Score, Table
from games.queries.paging import Page, paginate
from games.rules.skill import GAMES_TO_BE_LISTED, tier_of

STEPS = 3
IN_SIGHT = 7  # ranks that a small phone shows without scrolling far
FEW = 10  # with fewer in a public table, it also shows who is on the way


class Line(NamedTuple):
    rank: int | None  # None for someone who has no figure
    score: Score
    name: str
    tier: str
    is_own: bool


class Leaderboard:
    """`friends` has the names that a group knows some of them by."""

    def __init__(self, table: Table, viewer: Player | None, friends: dict[int, str] | None = None) -> None:
        self.table, self._viewer, self._friends = table, viewer, friends or {}
        self.score = table.score_of(viewer.pk) if viewer else None

    def line_of(self, rank: int | None, score: Score) -> Line:
        name = score.name if score.listed else self._friends.get(score.player_id) or score.name
        is_own = self._viewer is not None and score.player_id == self._viewer.pk
        return Line(rank, score, name, tier_of(self.table.level, score.skill), is_own)

    def lines(self, entries: list[Entry]) -> list[Line]:
        return [self.line_of(*entry) for entry in entries]

    @cached_property
    def is_in_table(self) -> bool:
        """Whether the viewer's line is one that the table has, and not one that it would have."""
        has_everyone = self.table.among is not None and self.table.ranking == SKILL
        return self.score is not None and (self.score.listed or has_everyone)

    @cached_property
    def own(self) -> Line | None:
        rank = self.table.rank_of(self.score) if self.score else None
        return self.line_of(rank, self.score) if rank and self.score else None

    @cached_property
    def neighbours(self) -> list[Line]:
        """The viewer's line, with the one above it and the one below."""
        if self.own is None or self.own.rank is None:
            return []
        rank = self.own.rank
        around = self.lines(self.table.entries(max(1, rank - 1), 1 + (rank > 1) + self.is_in_table))
        if not self.is_in_table:
            around.insert(rank > 1, self.own)
        return around

    @property
    def gap(self) -> str:
        """By the figures as they are shown, so that anyone can check it."""
        if self.table.ranking == "best" or not (self.own and len(self.neighbours) > 1):
            return ""
        leads = self.own.rank == 1
        other = self.neighbours[leads]
        gap = abs(Decimal(floatformat(self.own.score.rows, "2u")) - Decimal(floatformat(other.score.rows, "2u")))
        if not gap:
            return (_("Just ahead of %(name)s") if leads else _("Just behind %(name)s")) % {"name": other.name}
        text = _("%(gap)s ahead of %(name)s") if leads else _("%(gap)s behind %(name)s")
        return text % {"gap": floatformat(gap, 2), "name": other.name}

    def page(self, number: int) -> Page[Line]:
        """Those with no figure come after the rest."""
        page = self.table.page(number).convert(self.lines)
        if page.has_next or self.table.ranking != SKILL:
            return page
        if self.table.among is not None:
            ranked = self.table.size()
            waiting = self._friends_without_a_figure()[max(0, page.skipped - ranked) :]
        elif number == 1 and len(page.items) < FEW:
            waiting = _on_the_way(self.table.level, self.table.period)
        else:
            return page
        shown = paginate(waiting, 1, PAGE_SIZE - len(page.items))
        return Page([*page.items, *self._without_a_figure(shown.items)], number, shown.has_next, page.skipped)

    def _friends_without_a_figure(self) -> list[int]:
        found = _skills(self.table.level, self.table.period, list(self._friends))
        games = {player: None if rows else games for player, rows, games in found}
        waiting = [friend for friend in self._friends if games.get(friend, 0) is not None]
        return sorted(waiting, key=lambda friend: (-(games.get(friend) or 0), friend))

    def _without_a_figure(self, player_ids: list[int]) -> list[Line]:
        players = {one.pk: one for one in with_accounts(player_ids)}
        games = {player: games for player, _rows, games in _skills(self.table.level, self.table.period, player_ids)}
        scores = (
            Score(one.pk, one.name, one.face, one.listing == Listing.LISTED, games.get(one.pk, 0), None, None)
            for one in map(players.__getitem__, player_ids)
        )
        return [self.line_of(None, score) for score in scores]


@prepared
def _skills(level: str, period: str, player_ids: list[int]) -> QuerySet[Skill, Any]:
    return Skill.objects.filter(level=level, period=period, player__in=player_ids).values_list(
        "player", "rows", "games"
    )


@prepared
def _on_the_way(level: str, period: str) -> QuerySet[Skill, int]:
    skills = Skill.objects.filter(level=level, period=period, listed=True, too_lucky=False)
    begun = skills.filter(games__range=(1, GAMES_TO_BE_LISTED - 1))
    return begun.order_by("-games", "-last_at").values_list("player", flat=True)[:FEW]
