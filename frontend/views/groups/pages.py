"""The pages of a group of friends: its own, and its owner's page for a member."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from frontend.display.groups import MemberList
from frontend.views.groups.joining import render_invitation
from frontend.views.groups.tables import page_context
from frontend.visitor.guests import names_for
from games.models import Group
from games.services import erasing, groups
from games.sessions.identity import player_of, pupil_of


def group_page(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    if player and group.includes(player):
        return render(request, "groups/page.html", page_context(request, group, player))
    pupil = pupil_of(request)
    return redirect("group", pupil.group.code) if pupil else render_invitation(request, group)


def member_page(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    people = MemberList(group, names_for(request)).people.values()
    person = next((one for one in people if one.member and one.member.pk == number and not one.is_viewer), None)
    if person and person.member:  # or they were removed a moment ago, perhaps by the same tap
        match request.POST.get("action"):
            case None:
                return render(request, "groups/member.html", {"group": group, "person": person})
            case "remove":
                erasing.leave_group(group, person.member.player, is_removed=True)
                if "new_link" in request.POST:
                    groups.change_link(group)
                    messages.info(request, _("The group has a new link. The old one no longer works."))
            case "hand_over":
                groups.hand_over(group, person.member.player)
            case _:
                raise Http404
    return redirect("group", group.code)
