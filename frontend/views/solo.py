"""The page of every way to play without a room of one's own, under one choice of level."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.wording import DIFFICULTIES_EXPLAINED, DIFFICULTY_NAMES
from frontend.forms.rooms import NewGameForm
from games.queries import profiles, public_races
from games.queries.rooms import open_boards
from games.queries.training import training_of
from games.rules import LEVELS
from games.sessions.identity import player_of


@require_safe
@never_cache
def solo(request: HttpRequest) -> HttpResponse:
    return render_solo(request)


@require_safe
@never_cache
def crowds(request: HttpRequest) -> HttpResponse:
    if not settings.PUBLIC_RACES:
        raise Http404
    found = public_races.crowds(player_of(request))
    return JsonResponse({level: crowd._asdict() | {"text": _crowd_text(crowd)} for level, crowd in found.items()})


def render_solo(request: HttpRequest, refused: NewGameForm | None = None) -> HttpResponse:
    player = player_of(request)
    found = public_races.crowds(player) if settings.PUBLIC_RACES and not (player and player.is_pupil) else {}
    context = {
        "form": refused or NewGameForm(player=player, initial={"level": profiles.latest_level(player)}),
        "more_levels": refused is not None and refused.data.get("level", "easy") not in LEVELS,
        "open_boards": [board for board in open_boards(player) if board.game.format.averaged] if player else [],
        "training": training_of(player),
        "difficulties": [(key, name, DIFFICULTIES_EXPLAINED[key]) for key, name in DIFFICULTY_NAMES.items()],
        "crowds": {level: _crowd_text(crowd) for level, crowd in found.items()},
    }
    return render(request, "solo.html", context, status=400 if refused else 200)


def _crowd_text(crowd: public_races.Crowd) -> str:
    waiting, racing = crowd
    if waiting:
        return ngettext("%(count)d person waiting", "%(count)d people waiting", waiting) % {"count": waiting}
    if racing:
        return ngettext("%(count)d person racing", "%(count)d people racing", racing) % {"count": racing}
    return _("Strangers or bots")
