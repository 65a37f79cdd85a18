"""The daily code's page, for today or an earlier date, and the result that a room shows too."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.bars import bars_of
from frontend.forms.leaderboards import PageForm
from frontend.zones import today_in, zone_of
from games.models import Board, Player
from games.play.sight import knows_secret
from games.queries import daily, profiles
from games.queries.identity import player_of
from games.rules import LEVELS, timing


@require_safe
@never_cache
def daily_page(request: HttpRequest, level: str = "", number: int | None = None) -> HttpResponse:
    form, player, today = PageForm(request.GET), player_of(request), today_in(zone_of(request))
    level = level.lower() or profiles.latest_level(player)
    # A friend further east may already have sent tomorrow's number.
    number = min(number or timing.number_of(today), timing.number_of(today))
    if level not in LEVELS or not form.is_valid():
        raise Http404
    day, page = timing.day_numbered(number), form.cleaned_data["page"]
    context = _date_and_attempt(level, day, player)
    context |= result(request, level, day, context["attempt"], player)
    entries, has_next = context["results"].page(page)
    context |= {
        "entries": entries,
        "page": page,
        "has_next": has_next,
        "zone": zone_of(request).key,
        "day_before": _date_and_attempt(level, day - timedelta(days=1), player) if number > 1 else None,
    }
    return render(request, "daily/page.html", context)


def result(request: HttpRequest, level: str, day: date, own: Board | None, player: Player | None) -> dict[str, Any]:
    zone = zone_of(request)
    today, results = today_in(zone), daily.results(level, day)
    streaks = daily.streaks(player, today)
    counted = own is not None and own.ranked and not own.is_playing
    own_rows = (own.row_count if own.is_won else 0) if own and counted else None
    return {
        "level": level,
        "today": today,
        "is_today": day == today,
        "next_code_at": datetime.combine(today + timedelta(days=1), time(), zone),
        "streak": streaks[level],
        "streaks": streaks,
        "results": results,
        "own_rank": results.rank_of(own),
        "bars": bars_of(results.wins_by_rows, LEVELS[level].rows, results.misses, own_rows),
        "percent_beaten": results.percent_beaten(own_rows) if own_rows else None,
    }


def _date_and_attempt(level: str, day: date, player: Player | None) -> dict[str, Any]:
    attempt, now = daily.attempt(player.pk, level, day) if player else None, timezone.now()
    is_public = timing.end_of(day) <= now
    knows = attempt is not None and knows_secret(attempt.game, now, cracked=attempt.is_won)
    return {
        "day": day,
        "number": timing.number_of(day),
        "attempt": attempt,
        "secret": daily.secret(level, day) if is_public or knows else None,
        "public_at": None if is_public else timing.end_of(day),
        "may_review": attempt is not None and knows and attempt.row_count > 0,
    }
