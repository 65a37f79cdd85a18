from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.forms.leaderboards import PageForm
from games.queries import daily
from games.queries.identity import player_of
from games.rules import LEVELS, timing


@require_safe
@never_cache
def daily_page(request: HttpRequest, level: str = "easy") -> HttpResponse:
    level, form, player, day = level.lower(), PageForm(request.GET), player_of(request), daily.today()
    if level not in LEVELS or not form.is_valid():
        raise Http404
    page = form.cleaned_data["page"]
    entries, has_next = daily.table(level, day, page)
    attempt = daily.attempt(player, level, day)
    context = {
        "level": level,
        "day": day,
        "next_day": timing.end_of(day),
        "attempt": attempt,
        "own_rank": daily.rank_of(attempt) if attempt else None,
        "streak": daily.streak(player, level),
        "entries": entries,
        "page": page,
        "has_next": has_next,
    }
    return render(request, "daily.html", context)
