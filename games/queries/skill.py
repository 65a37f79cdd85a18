"""Skill, as the boards make it."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Window

from games.db.prepared import prepared
from games.models import Board, Player, Skill
from games.models.record import ALL_TIME, month_of
from games.models.skill import SKILL_ORDER
from games.rules import LEVELS, Status
from games.rules.skill import GAMES_COUNTED, Counted, is_too_lucky, skill, whole_games

_IS_WHOLE = Q(cut_short=False, second_attempt=False)


class Game(NamedTuple):
    id: int
    ended_at: datetime
    counted: Counted


def games_of(
    player_ids: Collection[int], levels: Collection[str] = LEVELS, *, whole_games_back: int | None = None
) -> dict[tuple[int, str], list[Game]]:
    """By player and level, newest first."""
    found = defaultdict(list)
    boards = _scored_boards(player_ids, list(levels), whole_games_back)
    for player, level, game, ended_at, status, rows, figure, *flaws in boards:
        luck = figure - (rows if status == Status.WON else LEVELS[level].rows + 1)
        found[player, level].append(Game(game, ended_at, Counted(figure, luck, *flaws)))
    return found


def skills_of(player_ids: Collection[int], levels: Collection[str] = LEVELS, *, only_month: str = "") -> list[Skill]:
    """For all time, and for every month or only the present one."""
    skills = []
    for (player, level), games in games_of(
        player_ids, levels, whole_games_back=GAMES_COUNTED if only_month else None
    ).items():
        periods = defaultdict(list, {ALL_TIME: games})
        for game in games:
            periods[month_of(game.ended_at)].append(game)
        too_lucky = is_too_lucky([game.counted for game in games])
        for period, some in periods.items():
            if not only_month or period in (ALL_TIME, only_month):
                counted = [game.counted for game in some]
                figures = {"games": len(whole_games(counted)), "rows": None if too_lucky else skill(level, counted)}
                skills.append(
                    Skill(
                        player_id=player,
                        level=level,
                        period=period,
                        too_lucky=too_lucky,
                        last_at=some[0].ended_at,
                        **figures,
                    )
                )
    return skills


def games_given_up(player: Player, level: str) -> int:
    """Among those that make up their Skill."""
    latest = (
        Board.objects.for_skill().filter(_IS_WHOLE, player=player, level=level).order_by("-ended_at")[:GAMES_COUNTED]
    )
    return sum(status not in (Status.WON, Status.LOST) for status in latest.values_list("status", flat=True))


@prepared
def stored_skills(player_ids: list[int], level: str) -> QuerySet[Skill]:
    """For all time, the best first."""
    return Skill.objects.filter(player__in=player_ids, level=level, period=ALL_TIME).order_by(*SKILL_ORDER)


@prepared
def players_counted_in(game_ids: Collection[int]) -> QuerySet[Board, int]:
    return Board.objects.for_skill().filter(game__in=game_ids).values_list("player", flat=True)


@prepared
def latest_counted_game(player_id: int, level: str) -> QuerySet[Board, int]:
    boards = Board.objects.for_skill().filter(player=player_id, level=level).order_by("-ended_at", "-game_id")
    return boards.values_list("game", flat=True)[:1]


@prepared
def _scored_boards(
    player_ids: Collection[int], levels: list[str], whole_games_back: int | None
) -> QuerySet[Board, Any]:
    boards = Board.objects.for_skill().filter(player__in=player_ids, level__in=levels, rows_without_luck__isnull=False)
    order = (F("ended_at").desc(), F("game").desc())
    if whole_games_back is not None:
        so_far = Window(Count("pk", filter=_IS_WHOLE), partition_by=(F("player"), F("level")), order_by=order)
        boards = boards.alias(so_far=so_far).filter(so_far__lte=whole_games_back)
    facts = ("status", "row_count", "rows_without_luck", "cut_short", "second_attempt")
    return boards.order_by(*order).values_list("player", "level", "game", "ended_at", *facts)
