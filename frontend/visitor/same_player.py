"""A page that was drawn for one player does nothing for the next one in that browser."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.sessions.identity import player_of

FIELD = "as_player"  # assets/js/site/forms.js adds it to every form
_FOR_ANYONE = ("login", "signup", "enter_class", "card", "carry_on", "set_language")


class SamePlayerMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *arguments: object) -> HttpResponse | None:
        assert request.resolver_match
        drawn_for = request.POST.get(FIELD) if request.method == "POST" else None
        if not drawn_for or request.resolver_match.view_name in _FOR_ANYONE:
            return None
        player = player_of(request)
        if player is None or drawn_for in map(str, player.with_merged_guests()):
            return None
        messages.info(request, _("That page was opened by someone else, so nothing was changed."))
        return redirect("home")
