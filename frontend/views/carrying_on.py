"""A short-lived link that lets a guest carry on in another browser. Whoever opens it becomes that guest."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from frontend.links import qr_code_of, site_url
from frontend.views.errors import problem
from frontend.views.finding_rooms import room_view
from frontend.visitors import become_guest
from games.models import Player
from games.play.state import PlayerKind, Room, Seat

SALT = "carry on"
LASTS = timedelta(minutes=10)


@require_POST
@room_view
def offer(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if seat is None or seat.player.kind != PlayerKind.GUEST:
        return redirect("room", room.code)
    link = site_url(request) + reverse("carry_on", args=[signing.dumps([seat.player.id, room.code], salt=SALT)])
    context = {"link": link, "qr_code": qr_code_of(link).svg_inline(light="#fff", omitsize=True, svgclass="qr")}
    return render(request, "accounts/carry_on_link.html", context | {"return_to": reverse("room", args=[room.code])})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def accept(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST takes it, since chat apps fetch every link that they are sent."""
    try:
        guest_id, code = signing.loads(token, salt=SALT, max_age=LASTS)
        guest = Player.objects.get(pk=guest_id, kind=PlayerKind.GUEST)
    except (signing.BadSignature, Player.DoesNotExist):
        return problem(request, 410, _("This link has expired"), _("Make a new one in the browser where you played."))
    if request.user.is_authenticated:
        return problem(request, 409, _("You are logged in here"), _("Log out first, and then open this link again."))
    if request.method != "POST":
        return render(request, "accounts/carry_on.html", {"guest": guest})
    become_guest(request, guest)
    return redirect("room", code)
