"""The page for playing alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.forms.rooms import NewGameForm
from games.queries import profiles
from games.queries.rooms import open_boards
from games.queries.training import training_of
from games.sessions.identity import player_of


@require_safe
@never_cache
def solo(request: HttpRequest) -> HttpResponse:
    return render_solo(request)


def render_solo(request: HttpRequest, refused: NewGameForm | None = None) -> HttpResponse:
    player = player_of(request)
    context = {
        "form": refused,
        "chosen": profiles.latest_level(player),
        "open_boards": [board for board in open_boards(player.pk) if board.game.format.averaged] if player else [],
        "training": training_of(player),
    }
    return render(request, "solo.html", context, status=400 if refused else 200)
