"""How everyone did on a daily code, which its page and its room both show."""

from datetime import date
from typing import Any

from django.http import HttpRequest

from frontend.display.bars import bars_of
from frontend.visitor.zones import next_midnight, today_in, zone_of
from games.models import Board, Player
from games.queries import daily
from games.rules import LEVELS


def daily_result(
    request: HttpRequest, level: str, day: date, own: Board | None, player: Player | None
) -> dict[str, Any]:
    zone = zone_of(request)
    today, results = today_in(zone), daily.results(level, day)
    streaks = daily.streaks(player, today)
    counted = own is not None and own.pk in results.wins | results.misses
    own_rows = (own.row_count if own.is_won else 0) if own and counted else None
    return {
        "level": level,
        "today": today,
        "is_today": day == today,
        "next_code_at": next_midnight(zone),
        "streak": streaks[level],
        "streaks": streaks,
        "results": results,
        "own_rank": results.rank_of(own),
        "bars": bars_of(results.wins_by_rows, LEVELS[level].rows, len(results.misses), own_rows),
        "percent_beaten": results.percent_beaten(own_rows) if own_rows else None,
    }
