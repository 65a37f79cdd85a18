"""From a group's address to the group, for those whom a view is open to."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from frontend.links import site_url
from frontend.views.errors import problem
from games.models import Group
from games.models.group import GroupKind
from games.queries import groups
from games.reasons import Reason
from games.rules import Refused
from games.sessions.identity import player_of

View = Callable[..., HttpResponseBase]


def group_view(open_to: Literal["link", "members", "owner"], only: GroupKind | None = None) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def find(request: HttpRequest, code: str, **named: Any) -> HttpResponseBase:
            group, player = groups.find_group(code), player_of(request)
            if group is None:
                explanation = _("The link may be mistyped, or its owner may have changed it. Ask them for the new one.")
                return problem(request, 404, _("No group here"), explanation)
            if open_to == "members" and not group.includes(player):
                raise Refused(Reason.MEMBERS_ONLY)
            if open_to == "owner" and not (player and player.pk == group.owner_id):
                return problem(request, 403, _("Not allowed"), _("Only the group's owner can do that."))
            if only == GroupKind.CLASS and group.kind != only:
                return problem(request, 403, _("Not allowed"), _("That is only for a class."))
            if only == GroupKind.FRIENDS and group.kind != only:
                raise Refused(Reason.CLASS_IS_LISTED)
            return view(request, group, **named)

        return never_cache(find)

    return decorate


def by_kind(*, friends: View, school: View) -> View:
    """For an address that a group of friends and a class share."""

    def choose(request: HttpRequest, group: Group, **named: Any) -> HttpResponseBase:
        return (school if group.is_class else friends)(request, group, **named)

    return choose


teacher_view = group_view("owner", GroupKind.CLASS)


def link_to(request: HttpRequest, group: Group) -> str:
    return site_url(request) + reverse("group", args=[group.code])
