"""From a game's address to the finished game."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from games.db.prepared import first, prepared
from games.models import Game
from games.sessions.identity import player_of

View = Callable[..., HttpResponseBase]


def game_view(view: View) -> View:
    @wraps(view)
    def find(request: HttpRequest, slug: str, **named: Any) -> HttpResponseBase:
        viewer = player_of(request)
        game = first(_finished(slug.lower(), viewer.pk if viewer else None, bool(viewer and viewer.is_pupil)))
        if game is None:
            raise Http404
        return view(request, game, **named)

    return find


@prepared
def _finished(slug: str, viewer_id: int | None, is_pupil: bool) -> QuerySet[Game]:
    return Game.objects.visible_to(viewer_id, is_pupil).filter(slug=slug, ended_at__isnull=False).select_related("room")
