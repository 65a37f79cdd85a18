"""A short-lived link that lets a guest carry on in another browser. Whoever opens it becomes that guest."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from frontend.forms.accounts import GuestGamesForm
from frontend.links import qr_code_of, site_url
from frontend.views.errors import problem
from frontend.views.rooms.lookup import room_view
from frontend.visitor.guests import become_guest
from games.play.state import PlayerKind, Room, Seat
from games.services.merging import merge_guest
from games.sessions.identity import find_guest, guest_of, player_of

SALT = "carry on"
LASTS = timedelta(minutes=10)


@require_POST
def offer(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return _render_link(request, player.pk, "") if player and player.is_guest else redirect("home")


@require_POST
@room_view
def offer_in_room(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if seat is None or seat.player.kind != PlayerKind.GUEST:
        return redirect("room", room.code)
    return _render_link(request, seat.player.id, room.code)


def _render_link(request: HttpRequest, guest_id: int, code: str) -> HttpResponse:
    link = site_url(request) + reverse("carry_on", args=[signing.dumps([guest_id, code], salt=SALT)])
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
        guest_id, code = signing.loads(token, salt=SALT, max_age=LASTS)
    except signing.BadSignature:
        guest_id, code = None, ""
    guest = find_guest(guest_id)
    if guest is None:
        return problem(request, 410, _("This link has expired"), _("Make a new one in the browser where you played."))
    if request.user.is_authenticated:
        return problem(request, 409, _("You are logged in here"), _("Log out first, and then open this link again."))
    here = guest_of(request)
    form = GuestGamesForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/carry_on.html", {"guest": guest, "guest_here": here != guest and here})
    if here and not form.cleaned_data["leave_games"]:
        merge_guest(here, guest)
    become_guest(request, guest)
    return redirect("room", code) if code else redirect("home")
