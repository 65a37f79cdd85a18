"""What is under a group's "Manage"."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from frontend.access.groups import group_view
from frontend.forms.fields import refusals_shown_on
from frontend.forms.groups import DeleteGroupForm, TitleForm
from frontend.forms.rooms import RealNameForm
from games.models import Group
from games.models.group import GroupKind
from games.reasons import Reason
from games.rules import Refused
from games.services import erasing, groups
from games.sessions.identity import player_of


@require_POST
@group_view("owner")
def change_link(request: HttpRequest, group: Group) -> HttpResponse:
    groups.change_link(group)
    messages.info(request, _("The group has a new link. The old one no longer works."))
    return redirect("group", group.code)


@require_http_methods(["GET", "HEAD", "POST"])
@group_view("owner")
def delete(request: HttpRequest, group: Group) -> HttpResponse:
    form = DeleteGroupForm(request.POST if request.method == "POST" else None, group=group)
    if form.is_valid():
        erasing.erase_group(group)
        messages.info(request, _("The group is deleted."))
        return redirect("groups")
    return render(request, "groups/delete.html", {"group": group, "form": form}, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@group_view("owner")
def rename(request: HttpRequest, group: Group) -> HttpResponse:
    form = TitleForm(request.POST if request.method == "POST" else None, initial={"title": group.title})
    if form.is_valid():
        groups.set_title(group, form.cleaned_data["title"])
        return redirect("group", group.code)
    context = {"group": group, "form": form, "heading": _("Change the title")}
    return render(request, "groups/rename.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@group_view("members", GroupKind.FRIENDS)
def rename_self(request: HttpRequest, group: Group) -> HttpResponse:
    member = group.members.current().filter(player=player_of(request)).first()
    if member is None:
        raise Refused(Reason.MEMBERS_ONLY)
    form = RealNameForm(request.POST if request.method == "POST" else None, initial={"name": member.name})
    if form.is_valid():
        with refusals_shown_on(form, name_field="name"):
            groups.rename_member(group, member.player, form.cleaned_data["name"])
            return redirect("group", group.code)
    context = {"group": group, "form": form, "heading": _("Your name in this group")}
    return render(request, "groups/rename.html", context, status=400 if form.errors else 200)


@require_POST
@group_view("members", GroupKind.FRIENDS)
def take_over(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    assert player
    groups.take_over(group, player)
    messages.info(request, _("You are now the group's owner."))
    return redirect("group", group.code)
