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
from games.queries import groups
from games.reasons import Reason
from games.rules import Refused
from games.sessions.identity import player_of

View = Callable[..., HttpResponseBase]


def group_view(open_to: Literal["link", "members", "owner", "teacher"]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def find(request: HttpRequest, code: str, **named: Any) -> HttpResponseBase:
            group, player = groups.find_group(code), player_of(request)
            if group is None:
                explanation = _("The link may be mistyped, or its owner may have changed it. Ask them for the new one.")
                return problem(request, 404, _("No group here"), explanation)
            if open_to == "members" and not is_in(request, group):
                raise Refused(Reason.MEMBERS_ONLY)
            if open_to in ("owner", "teacher") and not (player and player.pk == group.owner_id):
                return problem(request, 403, _("Not allowed"), _("Only the group's owner can do that."))
            if open_to == "teacher" and not group.is_class:
                return problem(request, 403, _("Not allowed"), _("That is only for a class."))
            return view(request, group, **named)

        return never_cache(find)

    return decorate


def is_in(request: HttpRequest, group: Group) -> bool:
    player = player_of(request)
    return player is not None and groups.includes(group.pk, player.pk)


def link_to(request: HttpRequest, group: Group) -> str:
    return site_url(request) + reverse("group", args=[group.code])
