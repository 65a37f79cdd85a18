"""Keeps pupils within their class, whichever view is asked for."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from frontend.visitor import pupils
from games.queries.groups import find_group
from games.sessions.identity import CARD_SESSION_KEY, pupil_of

# By the routes' names. A new route is closed to pupils until it is listed. Its view still checks whose it is.
FOR_PUPILS = {
    *("group", "group_weeks", "group_table", "group_race", "enter_class", "card", "hand_over", "still_here"),
    *("room", "join", "coach", "verdict", "watched_board", "mentions", "room_call", "past_games"),
    *("solo", "play", "practice", "puzzle", "guided_game", "guided_row"),
    *("learn", "learn_step", "learn_puzzle", "learn_stay"),
    *("rules", "privacy", "set_language", "logout", "own_games"),
    *("daily", "daily_level", "daily_past", "play_daily", "choose_daily"),
    *("replay", "review", "retry", "standing", "missed_row"),
}
_WAYS_IN = ("group", "enter_class", "card", "login")


class PupilAccessMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], arguments: object, named: dict[str, Any]
    ) -> HttpResponse | None:
        if not getattr(view, "needs_session", True):
            return None
        assert request.resolver_match
        if turned_away := _check_pupil(request, request.resolver_match.view_name):
            return turned_away
        vars(request)["guest_aside_cookie"] = pupils.bring_guest_back(request)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if (cookie := vars(request).get("guest_aside_cookie")) and cookie not in response.cookies:
            response.delete_cookie(cookie, samesite="Lax")
        return response


def _check_pupil(request: HttpRequest, route: str) -> HttpResponse | None:
    if pupil := pupil_of(request):
        pupils.note_use(request)
        if route in FOR_PUPILS:
            return None
        if request.path.endswith((".json", ".csv")) or request.method == "POST":
            raise PermissionDenied
        if route != "home":
            messages.info(request, _("That page is not for pupils. To leave the class, tap your name."))
        return redirect("group", pupil.group.code)
    if CARD_SESSION_KEY in request.session:  # unused for too long, or the card has been renewed
        group = find_group(pupils.end_pupils_session(request) or "")
        if route not in _WAYS_IN:
            return redirect("group", group.code) if group else redirect("home")
    return None
