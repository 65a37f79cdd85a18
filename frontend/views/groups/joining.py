"""One's own groups, making one, and joining or leaving one of friends."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.forms.fields import refusals_shown_on
from frontend.forms.groups import NewGroupForm
from frontend.forms.rooms import NameForm
from frontend.views.groups.lookup import group_view, is_in
from frontend.visitor import streaming
from frontend.visitor.guests import has_made_up_name, named_player, network_of
from frontend.visitor.zones import today_in, zone_of
from games import limits
from games.models import Group, Player, Room
from games.models.group import GroupKind
from games.names import name_key
from games.queries import groups as queries
from games.queries import profiles, rooms
from games.reasons import Reason
from games.rules import LEVELS, Refused
from games.services import groups
from games.sessions.identity import player_of
from games.store import quotas

FACES_SHOWN = 5


@require_safe
@never_cache
def own_groups(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    found = queries.groups_of(player.pk) if player else []
    return render(request, "groups/list.html", {"groups": [(group, _faces_of(group)) for group in found]})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_group(request: HttpRequest) -> HttpResponse:
    player, asked = player_of(request), request.POST or request.GET
    is_class, room = (
        asked.get("kind", "").strip().lower() == GroupKind.CLASS,
        _room_to_keep(player, asked.get("room", "")),
    )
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
@group_view("link")
def join(request: HttpRequest, group: Group) -> HttpResponse:
    if group.is_class:
        raise Refused(Reason.CLASS_IS_LISTED)
    if is_in(request, group):
        return redirect("group", group.code)
    form = NameForm(request.POST, player=player_of(request))
    if form.is_valid():
        with refusals_shown_on(form, name_field="name"):
            if any(name_key(member.player.name) == name_key(form.typed_name) for member in queries.members_of(group)):
                raise Refused(Reason.NAME_IN_GROUP)
            groups.join(group, named_player(request, form.typed_name), today_in(zone_of(request)))
            return redirect("group", group.code)
    return render_invitation(request, group, form)


@require_POST
@group_view("members")
def leave(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    if player is None or group.is_class:
        raise Refused(Reason.CLASS_IS_LISTED)
    groups.leave(group, player)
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


def _ask_for_a_real_name(form: NameForm, player: Player | None) -> None:
    if player and has_made_up_name(player):
        del form.initial["name"]


def _faces_of(group: Group) -> list[int]:
    return list(group.members.filter(left_on=None).order_by("pk").values_list("player__face", flat=True)[:FACES_SHOWN])


def _room_to_keep(player: Player | None, handle: str) -> Room | None:
    """It goes by its alias, so that a streamer's address has no code."""
    room_id = streaming.room_id_in(handle)
    room = rooms.find_room(rooms.code_for_seated(player, room_id) or "") if room_id else None
    return room if room and room.may_become_a_group else None
