"""From a game's address to the finished game."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from games.models import Game
from games.sessions.identity import player_of

View = Callable[..., HttpResponseBase]


def game_view(view: View) -> View:
    @wraps(view)
    def find(request: HttpRequest, slug: str, **named: Any) -> HttpResponseBase:
        games = Game.objects.visible_to(player_of(request))
        return view(request, get_object_or_404(games, slug=slug.lower(), ended_at__isnull=False), **named)

    return find
