"""What a group's owner can do to it and to its members."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from frontend.display.groups import MemberList
from frontend.forms.fields import refusals_shown_on
from frontend.forms.groups import DeleteGroupForm
from frontend.forms.rooms import RealNameForm
from frontend.views.groups.lookup import group_view
from frontend.visitor.guests import names_for
from games.models import Group, Member
from games.services import classes, erasing, groups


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
def member_page(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    people = MemberList(group, names_for(request)).people.values()
    person = next((one for one in people if one.member and one.member.pk == number and not one.is_viewer), None)
    back = redirect("pupils" if group.is_class else "group", group.code)
    if person is None or person.member is None:
        return back  # removed a moment ago, perhaps by the same tap
    action = request.POST.get("action", "")
    form = RealNameForm(request.POST if action == "rename" else None, initial={"name": person.called})
    form.fields["name"].label = _("Name")
    if group.is_class and form.is_valid():
        with refusals_shown_on(form, name_field="name"):
            classes.rename_pupil(person.member, form.cleaned_data["name"])
            return back
    elif action and action != "rename":
        _act_on(group, person.member, action)
        return redirect(request.path) if action in ("renew", "unblock") else back
    context = {"group": group, "person": person, "member": person.member, "form": form}
    return render(request, "groups/member.html", context, status=400 if form.errors else 200)


def _act_on(group: Group, member: Member, action: str) -> None:
    match action, group.is_class:
        case "remove", False:
            groups.leave(group, member.player)
        case "hand_over", False:
            groups.hand_over(group, member.player)
        case "remove", True:
            erasing.erase_pupil(group, member.player)
        case "renew", True:
            classes.renew_key(member)
        case "unblock", True:
            classes.let_try_again(member)
        case _:
            raise Http404
