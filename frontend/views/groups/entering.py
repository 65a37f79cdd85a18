"""How a pupil comes in, by face and key or by card, and hands the tablet over."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from frontend.forms.fields import refusals_shown_on
from frontend.forms.groups import KeyForm
from frontend.views.errors import problem
from frontend.views.groups.lookup import group_view
from frontend.visitor.pupils import become_pupil, end_pupils_session
from games.models import Group, Member
from games.queries import groups
from games.reasons import Reason
from games.rules import Refused
from games.services import accounts, classes
from games.services.groups import race
from games.sessions.identity import pupil_of


@require_POST
@group_view("link")
def enter(request: HttpRequest, group: Group) -> HttpResponse:
    if not group.is_class:
        return problem(request, 403, _("Not allowed"), _("That is only for a class."))
    form = KeyForm(request.POST)
    if form.is_valid():
        pupil = group.members.filter(pk=form.cleaned_data["pupil"]).select_related("player").first()
        with refusals_shown_on(form):
            if pupil is None:
                raise Refused(Reason.CLASS_IS_LISTED)
            classes.check_key(pupil.pk, form.cleaned_data["key"])
            return _let_in(request, pupil)
    return render_faces(request, group, form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def card(request: HttpRequest, token: str) -> HttpResponse:
    """Its page posts by itself. A GET alone signs nobody in, since scanners fetch links to preview them."""
    pupil = Member.objects.filter(card=token).select_related("player", "group").first()
    if pupil is None:
        return problem(request, 404, _("This card no longer works"), _("Ask your teacher for your new one."))
    if request.method != "POST":
        return render(request, "classes/card.html")
    classes.let_try_again(pupil)
    return _let_in(request, pupil)


@require_POST
def hand_over(request: HttpRequest) -> HttpResponse:
    pupil = pupil_of(request)
    if pupil is None:  # by a second tap, or in another tab
        group = groups.find_group(request.POST.get("class", ""))
        return redirect("group", group.code) if group else redirect("home")
    end_pupils_session(request)
    accounts.recheck_sockets(pupil.player)
    return redirect("group", pupil.group.code)


@require_POST
def still_here(request: HttpRequest) -> HttpResponse:
    """Any request counts as use, and a long game makes no other."""
    return HttpResponse(status=204)


def render_faces(request: HttpRequest, group: Group, form: KeyForm | None = None) -> HttpResponse:
    context = {
        "group": group,
        "pupils": groups.members_of(group),
        "form": form,
        "chosen": form.cleaned_data.get("pupil") if form else None,
        "key_pegs": classes.KEY_PEGS,
        "key_colours": classes.KEY_COLOURS,
    }
    return render(request, "classes/faces.html", context, status=400 if form else 200)


def _let_in(request: HttpRequest, pupil: Member) -> HttpResponse:
    response = redirect("group", pupil.group.code)
    if groups.is_lesson_on(pupil.group):
        with suppress(Refused):  # put out of the room by the teacher
            response = redirect("room", race(pupil.group, pupil.player))
    become_pupil(request, response, pupil)
    return response
