"""The home page."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.examples import HOME_EXAMPLE
from frontend.forms.rooms import CodeForm, NewGameForm
from frontend.visitor.zones import next_midnight, today_in, zone_of
from games.models import Player
from games.queries import challenges, daily, profiles, public_races, rivals
from games.queries.rooms import open_boards, recent_rooms
from games.rules import LEVELS, timing
from games.sessions.identity import player_of


@require_safe
@never_cache  # or going back would not show the game just begun
def home(request: HttpRequest) -> HttpResponse:
    return render_home(request)


@require_safe
@never_cache
def crowds(request: HttpRequest) -> HttpResponse:
    if not settings.PUBLIC_RACES:
        raise Http404
    found = public_races.crowds(player_of(request))
    return JsonResponse({level: crowd._asdict() | {"text": _crowd_text(crowd)} for level, crowd in found.items()})


def render_home(request: HttpRequest, new_game: NewGameForm | None = None) -> HttpResponse:
    player, today = player_of(request), today_in(zone_of(request))
    found = public_races.crowds(player) if settings.PUBLIC_RACES else {}
    context = {
        "player": player,
        "form": new_game or NewGameForm(player=player, initial={"level": profiles.latest_level(player)}),
        "more_levels": new_game is not None and new_game.data.get("level", "easy") not in LEVELS,
        "code_form": CodeForm(),
        "example": HOME_EXAMPLE,
        "crowds": {level: _crowd_text(crowd) for level, crowd in found.items()},
        "today": today,
        "next_code_at": next_midnight(zone_of(request)),
        "daily_number": timing.number_of(today),
        "streaks": daily.streaks(player, today),
    }
    if player:
        context |= _what_waits_for(player)
    return render(request, "home/page.html", context, status=400 if new_game else 200)


def _what_waits_for(player: Player) -> dict[str, Any]:
    boards, met = open_boards(player), rivals.recent_rivals(player)
    shown = {board.game.room.code for board in boards} | {rival.room for rival in met}
    waiting = {
        "open_boards": boards,
        "rivals": met,
        "new_results": challenges.new_results(player),
        "challenges_back": challenges.waiting_for(player),
    }
    return waiting | {
        "anything_waits": any(waiting.values()),
        "recent_rooms": [room for room in recent_rooms(player) if room.code not in shown],
        "has_challenges": challenges.has_sent_any(player),
    }


def _crowd_text(crowd: public_races.Crowd) -> str:
    waiting, racing = crowd
    if waiting:
        return ngettext("%(count)d person waiting", "%(count)d people waiting", waiting) % {"count": waiting}
    if racing:
        return ngettext("%(count)d person racing", "%(count)d people racing", racing) % {"count": racing}
    return _("Strangers or bots")
