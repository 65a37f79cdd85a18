"""The page where a public race's level is chosen, and how many are in each."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.forms.rooms import NewGameForm
from games.queries import profiles, public_races
from games.sessions.identity import player_of


def render_race_now(request: HttpRequest, refused: NewGameForm | None = None) -> HttpResponse:
    player = player_of(request)
    context = {
        "form": refused,
        "chosen": profiles.latest_level(player),
        "crowds": {level: _crowd_text(crowd) for level, crowd in public_races.crowds(player).items()},
    }
    return render(request, "race_now.html", context, status=400 if refused else 200)


@require_safe
@never_cache
def crowds(request: HttpRequest) -> HttpResponse:
    if not settings.PUBLIC_RACES:
        raise Http404
    found = public_races.crowds(player_of(request))
    return JsonResponse({level: crowd._asdict() | {"text": _crowd_text(crowd)} for level, crowd in found.items()})


def _crowd_text(crowd: public_races.Crowd) -> str:
    waiting, racing = crowd
    if waiting:
        return ngettext("%(count)d person waiting", "%(count)d people waiting", waiting) % {"count": waiting}
    if racing:
        return ngettext("%(count)d person racing", "%(count)d people racing", racing) % {"count": racing}
    return _("Strangers or bots")
