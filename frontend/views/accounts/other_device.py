"""A link that works once, and lets a guest carry on in another browser. Whoever opens it becomes that guest."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from frontend.access.rooms import room_view
from frontend.forms.accounts import GuestGamesForm
from frontend.links import qr_code_of, site_url
from frontend.views.errors import problem
from frontend.visitor.guests import become_guest
from games.models import Player
from games.play.state import Room, Seat
from games.services import devices
from games.services.merging import merge_guest
from games.sessions.identity import find_guest, guest_of, player_of

SALT = "carry on once"
LASTS = timedelta(minutes=10)


@require_POST
def offer(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return _render_link(request, player, "") if player and player.is_guest else redirect("home")


@require_POST
@room_view
def offer_in_room(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    guest = player_of(request)
    if not (seat and guest and guest.is_guest):
        return redirect("room", room.code)
    return _render_link(request, guest, room.code)


def _render_link(request: HttpRequest, guest: Player, code: str) -> HttpResponse:
    token = signing.dumps([guest.pk, guest.device_links, code], salt=SALT)
    link = site_url(request) + reverse("carry_on", args=[token])
    context = {
        "link": link,
        "qr_code": qr_code_of(link).svg_inline(light="#fff", omitsize=True, svgclass="qr"),
        "in_a_room": bool(code),
        "return_to": reverse("room", args=[code]) if code else reverse("own_games"),
    }
    return render(request, "accounts/carry_on_link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def accept(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST takes it, since chat apps fetch every link that they are sent."""
    try:
        guest_id, number, code = signing.loads(token, salt=SALT, max_age=LASTS)
    except signing.BadSignature:
        guest_id, number, code = None, 0, ""
    guest, onwards = find_guest(guest_id), redirect("room", code) if code else redirect("home")
    if guest is None or guest.pk != guest_id or guest.device_links != number:
        return onwards if guest and guest == player_of(request) else _expired(request)  # as after a second tap
    if request.user.is_authenticated:
        return problem(request, 409, _("You are logged in here"), _("Log out first, and then open this link again."))
    here = guest_of(request)
    form = GuestGamesForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/carry_on.html", {"guest": guest, "guest_here": here != guest and here})
    if not devices.use_device_link(guest, number):
        return _expired(request)
    if here and not form.cleaned_data["leave_games"]:
        merge_guest(here, guest)
    become_guest(request, guest)
    return onwards


def _expired(request: HttpRequest) -> HttpResponse:
    explanation = _("It works once, for 10 minutes. Make a new one in the browser where you played.")
    return problem(request, 410, _("This link has expired"), explanation)
