"""One's own groups, making one, and joining or leaving one of friends."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.access.groups import group_view
from frontend.forms.fields import refusals_shown_on
from frontend.forms.groups import NewGroupForm
from frontend.forms.rooms import NameForm
from frontend.visitor import streaming
from frontend.visitor.earlier_guests import key_for_coming_back
from frontend.visitor.guests import become_guest, has_made_up_name, named_player, network_of, new_guest
from frontend.visitor.zones import today_in, zone_of
from games import limits
from games.models import Group, Player, Room
from games.models.group import GroupKind, groups_of
from games.names import name_key
from games.queries import groups as queries
from games.queries import profiles, rooms
from games.reasons import Reason
from games.rules import LEVELS, Refused
from games.services import erasing, groups
from games.sessions.identity import player_of
from games.store import quotas

FACES_SHOWN = 5


@require_safe
@never_cache
def own_groups(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    found = [(group, _faces_of(group)) for group in groups_of(player.pk)] if player else []
    return render(request, "groups/list.html", {"groups": found, "invitations": queries.invitations_for(player)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_group(request: HttpRequest) -> HttpResponse:
    player, asked = player_of(request), request.POST or request.GET
    is_class, room = (
        asked.get("kind", "").strip().lower() == GroupKind.CLASS,
        _room_to_keep(player, asked.get("room", "")),
    )
    if room and player and player.invitations.open().filter(group__kept_from=room).exists():
        return redirect("groups")  # someone else has just kept it
    form = NewGroupForm(request.POST if request.method == "POST" else None, player=player)
    form.initial["title"] = (room.title if room else "") or ("" if is_class else _("Our group"))
    form.initial["level"] = room.level if room and room.level in LEVELS else profiles.latest_level(player)
    _ask_for_a_real_name(form, player)
    if form.is_valid():
        with refusals_shown_on(form):
            if is_class and not request.user.is_authenticated:
                raise Refused(Reason.CLASS_NEEDS_ACCOUNT)
            quotas.spend(limits.ROOMS_PER_ADDRESS, network_of(request))
            owner, chosen = named_player(request, form.typed_name), form.cleaned_data
            group = groups.create_group(owner, chosen["title"], chosen["level"], chosen["kind"], zone_of(request), room)
            return redirect("group", group.code)
    context = {
        "form": form,
        "is_class": is_class,
        "room": room,
        "asks_name": player is None or has_made_up_name(player),
    }
    return render(request, "groups/new.html", context, status=400 if form.errors else 200)


@require_POST
@group_view("link", GroupKind.FRIENDS)
def join(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    if group.includes(player):
        return redirect("group", group.code)
    form, who = NameForm(request.POST, player=player), request.POST.get("who")
    if form.is_valid():
        with refusals_shown_on(form, name_field="name"):
            name = form.typed_name
            if any(name_key(member.name) == name_key(name) for member in queries.members_of(group)):
                raise Refused(Reason.NAME_IN_GROUP)
            if not (player and name and _is_known_by_another_name(player, name)):
                player = named_player(request, name)
            elif who == "someone_else":
                player = new_guest(request, name)
                become_guest(request, player)
            elif who != "me":
                context = {"group": group, "name": name, "present": player, "key_to_keep": key_for_coming_back(request)}
                return render(request, "groups/who.html", context, status=400)
            groups.join(group, player, today_in(zone_of(request)), name)
            return redirect("group", group.code)
    return render_invitation(request, group, form)


@require_POST
def answer_invitation(request: HttpRequest, number: int) -> HttpResponse:
    """`number` is the group's id, which is no way in without an invitation."""
    player, group = player_of(request), Group.objects.filter(pk=number).first()
    if player is None or group is None:
        raise Refused(Reason.NO_INVITATION)
    if "decline" in request.POST:
        group.invitations.filter(player=player).delete()
        return redirect("groups")
    groups.accept(group, player, today_in(zone_of(request)))
    return redirect("group", group.code)


@require_POST
@group_view("members", GroupKind.FRIENDS)
def leave(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    assert player
    erasing.leave_group(group, player)
    messages.info(request, _("You have left the group."))
    return redirect("groups")


def render_invitation(request: HttpRequest, group: Group, form: NameForm | None = None) -> HttpResponse:
    player = player_of(request)
    form = form or NameForm(player=player)
    _ask_for_a_real_name(form, player)
    context = {
        "group": group,
        "form": form,
        "faces": _faces_of(group),
        "name_is_taken": form.has_error("name", Reason.NAME_IN_GROUP),
    }
    return render(request, "groups/invitation.html", context, status=400 if form.errors else 200)


def _is_known_by_another_name(guest: Player, typed: str) -> bool:
    """Then the tablet may have changed hands."""
    known_as = [name_key(name) for name in guest.memberships.current().values_list("name", flat=True)]
    return bool(known_as) and name_key(typed) not in (name_key(guest.name), *known_as)


def _ask_for_a_real_name(form: NameForm, player: Player | None) -> None:
    if player and has_made_up_name(player):
        del form.initial["name"]


def _faces_of(group: Group) -> list[int]:
    return list(group.members.current().order_by("pk").values_list("player__face", flat=True)[:FACES_SHOWN])


def _room_to_keep(player: Player | None, handle: str) -> Room | None:
    """It goes by its alias, so that a streamer's address has no code."""
    room_id = streaming.room_id_in(handle)
    room = rooms.find_room(rooms.code_for_seated(player, room_id) or "") if room_id else None
    return room if room and room.may_become_a_group else None
