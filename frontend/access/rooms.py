"""From a room's address to the room, and the visitor's seat in it."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from frontend.forms.rooms import CodeForm
from frontend.views.errors import problem
from frontend.visitor import streaming
from games.models import Player
from games.models.group import groups_of
from games.play import state
from games.play.people import access
from games.play.state import Room, Seat
from games.queries.rooms import code_for_seated
from games.reasons import Reason
from games.refusals import REFUSALS
from games.room_codes import find_code
from games.sessions.identity import browser_of, player_of
from games.store import cache


def room_view(view: Callable[[HttpRequest, Room, Seat | None], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Also keeps strangers out of solo rooms and groups' rooms, and the code out of a streamer's address bar."""

    @wraps(view)
    def find(request: HttpRequest, code: str) -> HttpResponseBase:
        player, aliased, room = player_of(request), streaming.room_id_in(code), _find(request, code)
        if room is None and aliased is not None:
            explanation = _("This address works only for those who are in the room. Ask the host for its link.")
            return problem(request, 404, _("The room's code is hidden"), explanation)
        if room is None:
            return render(request, "errors/unknown_room.html", {"code_form": CodeForm()}, status=404)
        seat = room.seat_of(player.pk) if player else None
        if not (seat and seat.is_seated) and "signed_out" in request.GET:
            if not messages.get_messages(request):  # such as that the password was changed
                changed = _("This browser changed player in another tab, so that seat is not yours here.")
                messages.info(request, changed if player else _("That player has logged out, or has been erased."))
            return redirect("room", room.code) if room.format.shared and not room.group else redirect("home")
        if not (seat and seat.is_seated) and (reason := _door_refusal(room, player)):
            title = _("A game for one") if reason == Reason.PRIVATE_ROOM else _("Not allowed")
            return problem(request, 403, title, REFUSALS[reason])
        handle = handle_of(request, room, seat)
        if request.method == "GET" and (aliased is None) != (handle == room.code):
            assert request.resolver_match
            return redirect(reverse(request.resolver_match.view_name, args=[handle], query=request.GET))
        response = view(request, room, seat)
        if streaming.is_on(request) and request.resolver_match and request.resolver_match.url_name == "room":
            streaming.remember(response, on=True)  # use renews it
        return response

    return never_cache(find)


def own_seat_at(request: HttpRequest, code: str) -> tuple[Room, Seat] | None:
    """For what a page asks in the background, where having no seat any more is an answer and not an error."""
    player, room = player_of(request), _find(request, code)
    seat = room.seat_of(player.pk) if player and room else None
    return (room, seat) if room and seat and seat.is_seated else None


def _find(request: HttpRequest, code: str) -> Room | None:
    aliased = streaming.room_id_in(code)
    return cache.read_room((find_code(code) if aliased is None else code_for_seated(player_of(request), aliased)) or "")


def _door_refusal(room: Room, player: Player | None) -> Reason | None:
    is_member = bool(room.group and player and room.group in (group.pk for group in groups_of(player.pk)))
    return access.door_refusal(room, state.Player(player.pk, player.kind) if player else None, is_member=is_member)


def may_watch(request: HttpRequest, room: Room) -> bool:
    player = player_of(request)
    return access.watching_refusal(room, player.pk if player else None, browser_of(request.COOKIES)) is None


def handle_of(request: HttpRequest, room: Room, seat: Seat | None) -> str:
    """What stands for the room in this visitor's addresses."""
    hidden = streaming.is_on(request) and room.format.shared and seat and seat.is_seated
    return streaming.alias_of(room.id) if hidden else room.code


def room_at(address: str) -> Room | None:
    path = urlsplit(address).path
    return cache.read_room(find_code(path) or "") if path.lower().startswith("/r/") else None
