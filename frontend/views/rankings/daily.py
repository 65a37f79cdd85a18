"""The daily code's page, for today or an earlier date."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.bars import bars_of
from frontend.display.daily import people_of, streak_card
from frontend.forms.paging import page_of
from frontend.visitor.daily_attempts import was_played_here
from frontend.visitor.zones import today_in, zone_of
from games.models import Player
from games.play.output.visibility import knows_secret
from games.queries import daily, profiles
from games.rules import LEVELS, timing
from games.sessions.identity import player_of


@require_safe
@never_cache
def daily_page(request: HttpRequest, level: str = "", number: int | None = None) -> HttpResponse:
    page, player, today = page_of(request), player_of(request), today_in(zone_of(request))
    level = level.lower() or profiles.latest_level(player)
    if level not in LEVELS:
        raise Http404
    # A friend further east may already have sent tomorrow's number. Its link still previews as that code.
    asked = min(number or timing.number_of(today), timing.number_of(timing.last_open_day(timezone.now())))
    day = min(today, timing.day_numbered(asked))
    context = _date_and_attempt(request, level, day, player) | streak_card(request, level, player)
    own, results = context["attempt"], daily.results(level, day)
    if player and own and not own.is_playing and not own.game.late:
        context["people"] = people_of(request, level, day, player)
    own_rows = (own.row_count if own.is_won else 0) if own and own.pk in results.wins | results.misses else None
    context |= {
        "asked": asked,
        "is_today": day == today,
        "levels": LEVELS,
        "slots": LEVELS[level].pegs,
        "results": results,
        "own_rank": results.rank_of(own),
        "bars": bars_of(results.wins_by_rows, LEVELS[level].rows, len(results.misses), own_rows),
        "percent_beaten": results.percent_beaten(own_rows) if own_rows else None,
        "page": None if player and player.is_pupil else results.page(page),
    }
    return render(request, "daily/page.html", context)


def _date_and_attempt(request: HttpRequest, level: str, day: date, player: Player | None) -> dict[str, Any]:
    attempt, now = daily.attempt(player.pk, level, day) if player else None, timezone.now()
    is_public = timing.end_of(day) <= now
    knows = attempt is not None and knows_secret(attempt.game, now, cracked=attempt.is_won)
    return {
        "day": day,
        "number": timing.number_of(day),
        "attempt": attempt,
        "would_be_unranked": attempt is None and not is_public and was_played_here(request, level, day),
        "secret": daily.secret(level, day) if is_public or knows else None,
        "public_at": None if is_public else timing.end_of(day),
        "may_review": attempt is not None and knows and attempt.row_count > 0,
    }
