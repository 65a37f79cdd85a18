"""A room's page, its invitation, and the views of it for those who only watch."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from frontend.display import wording
from frontend.forms.fields import refusals_shown_on
from frontend.forms.rooms import NameForm
from frontend.links import qr_code_of, site_url
from frontend.views.finding_rooms import handle_of, room_view
from frontend.visitors import named_player
from games import limits
from games.play import commands, seating
from games.play.state import Room, Seat, SeatStatus
from games.queries.identity import player_of
from games.reasons import Reason
from games.refusals import REFUSALS
from games.room_codes import spaced
from games.rules import timing
from games.store import door

TIME_LIMIT_MINUTES = (1, 2, 3, 5, 10, 20, 30)


@require_safe
@room_view
def room_page(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if (
        request.path != (address := reverse("room", args=[handle_of(request, room, seat)]))
        or "signed_out" in request.GET
    ):
        return redirect(address)
    if seat and seat.is_seated:
        return _render_room(request, room, seat, "seat")
    return _render_invitation(request, room, seat, NameForm(player=player_of(request)))


@require_POST
@room_view
def join(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    form = NameForm(request.POST, player=player_of(request))
    if not (seat and seat.is_seated) and seating.entry_refusal(room, seat):
        return _render_invitation(request, room, seat, form, status=403)
    if form.is_valid():
        with refusals_shown_on(form):
            door.ask(room.code, commands.Join(named_player(request, form.typed_name).pk))
            return redirect("room", room.code)
    return _render_invitation(request, room, seat, form, status=400)


@require_safe
@room_view
def watch(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    return (
        redirect("room", room.code)
        if seat and seat.status != SeatStatus.LEFT
        else _render_room(request, room, seat, "watch")
    )


@require_safe
@room_view
def big_screen(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if not room.format.hosted or (seat and seat.status == SeatStatus.REMOVED):
        return redirect("room", room.code)
    return _render_room(request, room, seat, "screen")


@require_safe
@room_view
def qr_code(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    image = BytesIO()
    qr_code_of(_invite_link(request, room)).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def _invite_link(request: HttpRequest, room: Room) -> str:
    return site_url(request) + reverse("room", args=[room.code])


def _render_invitation(
    request: HttpRequest, room: Room, seat: Seat | None, form: NameForm, status: int = 200
) -> HttpResponse:
    refusal = seating.entry_refusal(room, seat)
    context = {
        "room": room,
        "form": form,
        "refusal": REFUSALS[refusal] if refusal else None,
        "may_watch": refusal != Reason.REMOVED,
        "way_explained": wording.WAYS_EXPLAINED.get(room.settings.secret_by, ""),
        "seated": len(room.seated()),
        "invite_link": _invite_link(request, room),
        "return_to": reverse("room", args=[room.code]),
    }
    return render(request, "room/invitation.html", context, status=status)


def _render_room(request: HttpRequest, room: Room, seat: Seat | None, view: str) -> HttpResponse:
    invite_link, handle = _invite_link(request, room), handle_of(request, room, seat)
    config: dict[str, Any] = {
        "code": room.code,
        "path": reverse("room", args=[handle]),
        "view": view,
        "inviteLink": invite_link,
        "quietLimitMs": timing.milliseconds(timing.QUIET_ONCE_CRACKED),
        "refusals": REFUSALS,
        "strengths": wording.STRENGTH_NAMES,
        "reactions": wording.REACTIONS,
        "notices": [str(message) for message in messages.get_messages(request)],
    }
    context = {
        "room": room,
        "view": view,
        "handle": handle,
        "seated": seat and seat.is_seated,
        "code_hidden": handle != room.code,
        "race_again": room.format.public and settings.PUBLIC_RACES,
        "config": config,
        "invite_link": invite_link,
        "spaced_code": spaced(room.code),
        "difficulties": wording.DIFFICULTY_NAMES,
        "ways": wording.WAY_NAMES,
        "rounds": range(1, limits.ROUNDS + 1),
        "modes": wording.MODE_NAMES,
        "strengths": wording.STRENGTH_NAMES,
        "time_limits": {minutes * 60: minutes for minutes in TIME_LIMIT_MINUTES},
        "reactions": wording.REACTIONS,
    }
    return render(request, "room/room.html", context)
