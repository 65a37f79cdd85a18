"""The daily code's page, for today or an earlier date."""

from datetime import date, timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.daily import daily_result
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
    # A friend further east may already have sent tomorrow's number.
    number = min(number or timing.number_of(today), timing.number_of(today))
    if level not in LEVELS:
        raise Http404
    day = timing.day_numbered(number)
    context = _date_and_attempt(request, level, day, player)
    context |= daily_result(request, level, day, context["attempt"], player)
    context |= {
        "slots": LEVELS[level].pegs,
        "page": None if player and player.is_pupil else context["results"].page(page),
        "zone": zone_of(request).key,
        "day_before": _date_and_attempt(request, level, day - timedelta(days=1), player) if number > 1 else None,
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
