"""How a pupil comes in, by their face and key, and hands the tablet over."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from frontend.access.groups import group_view
from frontend.forms.fields import refusals_shown_on
from frontend.forms.groups import KeyForm
from frontend.views.errors import problem
from frontend.visitor.cookie_lists import CLASSES_ENTERED
from frontend.visitor.pupils import become_pupil, end_pupils_session
from games.models import Group, Pupil
from games.models.group import GroupKind
from games.names.class_lists import short_names
from games.queries import groups
from games.reasons import Reason
from games.rules import Refused
from games.services import class_keys
from games.services.class_keys import WayIn
from games.services.groups import race
from games.sessions.identity import browser_of, device_of, pupil_of


@require_POST
@group_view("link", GroupKind.CLASS)
def enter(request: HttpRequest, group: Group) -> HttpResponse:
    is_known = str(group.pk) in CLASSES_ENTERED.read(request)
    return _try_key(request, group, WayIn.CLASS_TABLET if is_known else WayIn.LINK)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def card(request: HttpRequest, token: str) -> HttpResponse:
    """It picks the class and the face. The key is still tapped, since the address stays in the browser's history."""
    pupil = Pupil.objects.filter(card=token).select_related("member__group").first()
    if pupil is None:
        return problem(request, 404, _("This card no longer works"), _("Ask your teacher for your new one."))
    if request.method != "POST":
        return render_faces(request, pupil.group, card_of=pupil)
    is_own_card = request.POST.get("pupil") == str(pupil.pk)
    return _try_key(request, pupil.group, WayIn.CARD if is_own_card else WayIn.LINK, card_of=pupil)


@require_POST
def hand_over(request: HttpRequest) -> HttpResponse:
    pupil = pupil_of(request)
    if pupil is None:  # by a second tap, or in another tab
        group = groups.find_group(request.POST.get("class", ""))
        return redirect("group", group.code) if group else redirect("home")
    end_pupils_session(request)
    return redirect("group", pupil.group.code)


@require_POST
def still_here(request: HttpRequest) -> HttpResponse:
    """Any request counts as use, and a long game makes no other."""
    return HttpResponse(status=204)


def render_faces(
    request: HttpRequest, group: Group, form: KeyForm | None = None, *, card_of: Pupil | None = None
) -> HttpResponse:
    """Anyone with the link sees this, so it has no surnames."""
    pupils = groups.members_of(group)
    context = {
        "group": group,
        "pupils": list(zip(pupils, short_names([pupil.name for pupil in pupils]), strict=True)),
        "form": form,
        "by_card": card_of is not None,
        "chosen": (form.cleaned_data.get("pupil") if form else None) or (card_of.pk if card_of else None),
        "key_pegs": class_keys.KEY_PEGS,
        "key_colours": class_keys.KEY_COLOURS,
    }
    return render(request, "classes/faces.html", context, status=400 if form else 200)


def _try_key(request: HttpRequest, group: Group, way_in: WayIn, card_of: Pupil | None = None) -> HttpResponse:
    form = KeyForm(request.POST)
    if form.is_valid():
        pupils = Pupil.objects.select_related("member__player", "member__group")
        with refusals_shown_on(form):
            pupil = pupils.filter(member__group=group, pk=form.cleaned_data["pupil"]).first()
            if pupil is None:
                raise Refused(Reason.CLASS_IS_LISTED)
            class_keys.sign_in(pupil, form.cleaned_data["key"], way_in, browser_of(request.COOKIES))
            return _let_in(request, pupil)
    return render_faces(request, group, form, card_of=card_of)


def _let_in(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    response = redirect("group", pupil.group.code)
    if groups.is_lesson_on(pupil.group):
        with suppress(Refused):  # put out of the room by the teacher
            response = redirect("room", race(pupil.group, pupil.player, device_of(request.COOKIES)))
    become_pupil(request, response, pupil)
    CLASSES_ENTERED.add(request, response, str(pupil.group.pk))
    return response
