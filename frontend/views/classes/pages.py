"""A class's page, the teacher's page for a pupil, and handing the class to a colleague."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from frontend.access.groups import teacher_view
from frontend.forms.fields import refusals_shown_on
from frontend.forms.groups import ColleagueForm, PastedListForm
from frontend.forms.rooms import RealNameForm
from frontend.views.classes.class_list import render_pupils
from frontend.views.classes.entering import render_faces
from frontend.views.groups.tables import page_context
from games.models import Group, Pupil
from games.services import class_keys, classes, erasing
from games.sessions.identity import player_of


def class_page(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    if not (player and group.includes(player)):
        return render_faces(request, group)
    if not group.members.exists():
        return render_pupils(request, group, PastedListForm())
    context = page_context(request, group, player)
    # A pupil who was absent is not shown to the class at the bottom.
    context["week"] = [line for line in context["week"] if line.points or line.person.is_viewer]
    return render(request, "classes/page.html", context)


def pupil_page(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    pupil = (
        Pupil.objects.filter(member__group=group, pk=number).select_related("member__player", "member__group").first()
    )
    if pupil is None:  # removed a moment ago, perhaps by the same tap
        return redirect("pupils", group.code)
    action = request.POST.get("action")
    form = RealNameForm(request.POST if action == "rename" else None, initial={"name": pupil.member.name})
    form.fields["name"].label = _("Name")
    if form.is_valid():
        with refusals_shown_on(form, name_field="name"):
            classes.rename_pupil(pupil, form.cleaned_data["name"])
            return redirect("pupils", group.code)
    elif action == "remove":
        erasing.erase_pupil(group, pupil.player)
        return redirect("pupils", group.code)
    elif action in ("renew", "unblock"):
        (class_keys.renew_key if action == "renew" else class_keys.let_try_again)(pupil)
        return redirect(request.path)
    elif action not in (None, "rename"):
        raise Http404
    context = {"group": group, "pupil": pupil, "form": form, "must_wait": pupil.pk in class_keys.kept_waiting(group)}
    return render(request, "classes/pupil.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_view
def colleague(request: HttpRequest, group: Group) -> HttpResponse:
    form = ColleagueForm(request.POST if request.method == "POST" else None, group=group)
    if "take_back" in request.POST or form.is_valid():
        classes.offer_to(group, None if "take_back" in request.POST else form.cleaned_data["colleague"])
        return redirect(request.path)
    offer = group.invitations.open().select_related("player__account").first()
    context = {"group": group, "form": form, "offered_to": offer.player if offer else None}
    return render(request, "classes/colleague.html", context, status=400 if form.errors else 200)
