"""A room's page, its invitation, and the views of it for those who only watch."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import to_builtins
from msgspec.structs import replace

from frontend.access.rooms import handle_of, may_watch, own_seat_at, room_view
from frontend.display import wording
from frontend.forms.fields import refusals_shown_on
from frontend.forms.rooms import NameForm, SomeoneElseForm
from frontend.links import qr_code_of, site_url
from frontend.visitor import earlier_guests
from frontend.visitor.guests import become_guest, named_player, new_guest
from games import limits
from games.models import Group, Invitation
from games.names import plain_key
from games.play import commands
from games.play.output.views import state_for
from games.play.people import access
from games.play.state import PlayerKind, Room, Seat
from games.queries.groups import invitations_for
from games.refusals import REFUSALS
from games.room_codes import spaced
from games.rules import Mode, timing
from games.sessions.identity import device_of, player_of
from games.store import transactions

FACES_SHOWN = 5
ROUNDS_OFFERED = (1, 3, 5, 10)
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
    if not (seat and seat.is_seated) and access.seating_refusal(room, seat):
        return _render_invitation(request, room, seat, form, status=403)
    if form.is_valid() and "may_ask" in request.POST and not seat and _is_away_under(room, form.typed_name):
        return render(request, "room/are_you.html", {"room": room, "name": form.typed_name})
    if form.is_valid():
        with refusals_shown_on(form):
            player = named_player(request, form.typed_name)
            transactions.execute(room.code, commands.Join(player.pk, device=device_of(request.COOKIES)))
            return redirect("room", room.code)
    return _render_invitation(request, room, seat, form, status=400)


@require_http_methods(["GET", "HEAD", "POST"])
@room_view
def someone_else(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    """Another person has picked up a guest's tablet. They get a seat of their own."""
    if request.user.is_authenticated or room.group:
        return redirect("room", room.code)
    form, present = SomeoneElseForm(request.POST if request.method == "POST" else None), player_of(request)
    if form.is_valid():
        with refusals_shown_on(form):
            name, key = form.cleaned_data["name"], form.cleaned_data["key"]
            guest = earlier_guests.named(request, name) or new_guest(request, name)
            if earlier_guests.may_come_back(request, guest, key):
                transactions.execute(room.code, commands.Join(guest.pk, device=device_of(request.COOKIES)))
                become_guest(request, guest)
                return redirect("room", room.code)
            form.add_error(
                "key",
                _("That is not their key.") if key else _("That name needs its key. Type it, or choose another name."),
            )
    key_to_keep = earlier_guests.key_for_coming_back(request) if present and earlier_guests.needs_key(present) else ""
    context = {"form": form, "present": present, "key_to_keep": key_to_keep}
    return render(request, "room/someone_else.html", context, status=400 if form.errors else 200)


@require_safe
@never_cache
def call(request: HttpRequest, code: str) -> HttpResponse:
    """Asked by the other pages that a room has led to, so that nobody misses a game while reading a review."""
    if not (found := own_seat_at(request, code)):
        return JsonResponse({"seated": False})
    room, seat = found
    game, board = room.running_game, room.running_board(seat.player.id)
    is_awaited = game and (
        board.is_playing if board else seat.owed_board or (game.is_being_set and game.setter == seat.id)
    )
    return JsonResponse({"seated": True, "game": game.id if game and is_awaited else None})


@require_safe
@room_view
def invitation_to_group(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    return render(request, "room/invited.html", {"invitations": _invitations(request, room)})


def _invitations(request: HttpRequest, room: Room) -> list[Invitation]:
    return [one for one in invitations_for(player_of(request)) if one.group.kept_from_id == room.id]


@require_safe
@room_view
def watch(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if (seat and seat.is_seated) or not may_watch(request, room):
        return redirect("room", room.code)
    return _render_room(request, room, seat, "watch")


@require_safe
@room_view
def big_screen(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if not room.format.hosted or not ((seat and seat.is_seated) or may_watch(request, room)):
        return redirect("room", room.code)
    return _render_room(request, room, seat, "screen")


@require_safe
@room_view
def qr_code(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    image = BytesIO()
    qr_code_of(_invite_link(request, room)).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def _is_away_under(room: Room, name: str) -> bool:
    """Whether a guest of that name is, who may be this very person in a chat app's own browser."""
    away = (seat for seat in room.seated() if seat.player.kind == PlayerKind.GUEST and not seat.is_online)
    return any(plain_key(seat.name) == plain_key(name) for seat in away)


def _named_host(room: Room) -> str:
    """For someone who has only the link."""
    return room.owner.name if room.owner and not room.settings.locked else ""


def _invite_link(request: HttpRequest, room: Room) -> str:
    group = _group_of(room)
    return site_url(request) + (reverse("group", args=[group.code]) if group else reverse("room", args=[room.code]))


def _group_of(room: Room) -> Group | None:
    return Group.objects.filter(pk=room.group).first() if room.group else None


def _render_invitation(
    request: HttpRequest, room: Room, seat: Seat | None, form: NameForm, status: int = 200
) -> HttpResponse:
    refusal = access.seating_refusal(room, seat)
    if not refusal and (group := _group_of(room)):
        return redirect("group", group.code)  # its page has the way in
    context = {
        "room": room,
        "form": form,
        "refusal": REFUSALS[refusal] if refusal else None,
        "may_watch": may_watch(request, room),
        "host": _named_host(room),
        "way_explained": wording.TEAMS_EXPLAINED
        if room.settings.teams
        else wording.WAYS_EXPLAINED.get(room.settings.secret_by, ""),
        "goal": wording.MODE_GOALS[Mode(room.settings.mode)],
        "seated": sum(
            seat.away_since is None or timezone.now() - seat.away_since < limits.BREAK
            for seat in room.seated()
            if seat.player.is_person
        ),
        "faces": [] if room.settings.locked else [seat.player.face for seat in room.seated()[:FACES_SHOWN]],
        "title": "" if room.settings.locked else room.settings.title,
        "invite_link": _invite_link(request, room),
        "return_to": reverse("room", args=[room.code]),
    }
    return render(request, "room/invitation.html", context, status=status)


def _first_state(room: Room, seat: Seat | None) -> object:
    """A new room's lobby is drawn while its socket opens. A game's pegs and clock always wait for the socket."""
    if not (seat and room.format.hosted) or room.game:
        return None
    arrived = replace(room, seats={**room.seats, seat.id: replace(seat, away_since=None)})
    return to_builtins(state_for(arrived, seat.player.id, timezone.now()))


def _render_room(request: HttpRequest, room: Room, seat: Seat | None, view: str) -> HttpResponse:
    invite_link, handle = _invite_link(request, room), handle_of(request, room, seat)
    group = _group_of(room)
    config: dict[str, Any] = {
        "code": room.code,
        "path": reverse("room", args=[handle]),
        "view": view,
        "inviteLink": invite_link,
        "quietLimitMs": timing.milliseconds(timing.QUIET_ONCE_CRACKED),
        "breakMs": timing.milliseconds(limits.BREAK),
        "inGroup": group is not None,
        "inClass": bool(group and group.is_class),
        "ways": wording.WAY_NAMES,
        "teams": wording.TEAM_NAMES,
        "teamSize": limits.TEAM_SIZE,
        "afterABreak": bool(seat and seat.away_since and timezone.now() - seat.away_since >= limits.BREAK),
        "refusals": REFUSALS,
        "difficulties": wording.DIFFICULTY_NAMES,
        "strengths": wording.STRENGTH_NAMES,
        "reactions": wording.REACTIONS,
        "firstState": _first_state(room, seat) if view == "seat" else None,
        "notices": [str(message) for message in messages.get_messages(request)],
    }
    context = {
        "room": room,
        "host": _named_host(room),
        "view": view,
        "handle": handle,
        "seated": seat and seat.is_seated,
        "code_hidden": handle != room.code,
        "race_again": room.format.public and settings.PUBLIC_RACES,
        "config": config,
        "invite_link": invite_link,
        "group": group,
        "invitations": lambda: _invitations(request, room),
        "spaced_code": spaced(group.code if group else room.code),
        "ways": wording.WAY_NAMES,
        "most_teams": limits.TEAMS,
        "rounds": ROUNDS_OFFERED,
        "modes": wording.MODE_NAMES,
        "strengths": wording.STRENGTH_NAMES,
        "time_limits": {minutes * 60: minutes for minutes in TIME_LIMIT_MINUTES},
        "reactions": wording.REACTIONS,
    }
    return render(request, "room/room.html", context)
