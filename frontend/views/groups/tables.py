"""What every group has: today's code, the week's table, past weeks, and the way into its room."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from frontend.access.groups import group_view, link_to
from frontend.display.groups import MemberList, week_as_json
from frontend.forms.paging import page_of
from frontend.links import qr_code_of
from frontend.visitor.daily_attempts import was_played_here
from frontend.visitor.guests import names_for
from frontend.visitor.zones import find_zone, next_midnight, today_in, zone_of
from games.models import Group, Player
from games.queries import daily, groups
from games.queries.weeks import Weeks, latest_cups
from games.room_codes import spaced
from games.rules import LEVELS, Status, timing
from games.services.groups import race as take_seat
from games.sessions.identity import device_of, player_of

WEEKS_A_PAGE = 5
# With more members than this, a page of past weeks has two of them, and opens one day at a time.
LARGE_GROUP = 20


def page_context(request: HttpRequest, group: Group, player: Player) -> dict[str, Any]:
    zone, weeks, members = zone_of(request), Weeks(group), MemberList(group, names_for(request))
    today, level, link = today_in(zone), group.level, link_to(request, group)
    own = daily.attempt(player.pk, level, today)
    return {
        "group": group,
        "is_owner": player.pk == group.owner_id,
        "own": own,
        "attempts": members.with_attempts(weeks.attempts[today]),
        "may_see_pegs": own is not None and own.is_won,
        "week": members.ranked(weeks.week_of(today), weeks.cups(today)),
        "members": members,
        "cups": latest_cups([group], player),
        "waiting": groups.waiting_in([group], player),
        "link": link,
        "spaced_code": spaced(group.code),
        "qr_code": lambda: qr_code_of(link).svg_inline(light="#fff", omitsize=True, svgclass="qr"),
        # As the daily code's own page has them.
        "level": level,
        "slots": LEVELS[level].pegs,
        "today": today,
        "number": timing.number_of(today),
        "zone": zone.key,
        "next_code_at": next_midnight(zone),
        "would_be_unranked": own is None and was_played_here(request, level, today),
    }


@require_safe
@group_view("members")
def past_weeks(request: HttpRequest, group: Group) -> HttpResponse:
    player, weeks, members = player_of(request), Weeks(group), MemberList(group, names_for(request))
    assert player
    today = today_in(zone_of(request))
    is_large = len(members.people) > LARGE_GROUP
    page = weeks.before(today, page_of(request), 2 if is_large else WEEKS_A_PAGE)
    days: list[dict[str, Any]] = []
    for day in (today - timedelta(days=ago) for ago in range(1, 8) if page.number == 1):
        if attempts := weeks.attempts[day]:
            has_cracked = player.pk in attempts and attempts[player.pk].status == Status.WON
            is_open = has_cracked or timing.end_of(day) <= timezone.now()
            days.append({"day": day, "attempts": members.with_attempts(attempts), "may_see_pegs": is_open})
    if is_large and days:
        opened = next((one for one in days if str(one["day"]) == request.GET.get("day")), days[0])
        days = [one if one is opened else {"day": one["day"]} for one in days]
    tables = [(week, members.ranked(week)) for week in page.items]
    return render(request, "groups/weeks.html", {"group": group, "weeks": tables, "days": days, "page": page})


@require_safe
@group_view("members")
def table_json(request: HttpRequest, group: Group) -> HttpResponse:
    zone = find_zone(request.GET.get("tz", "").strip() or "UTC")
    if zone is None:
        errors = {"tz": [_("That time zone is not known. Write it like Europe/Madrid.")]}
        return JsonResponse({"errors": errors}, status=400)
    weeks, members, today = Weeks(group), MemberList(group, names_for(request)), today_in(zone)
    attempts = members.with_attempts(weeks.attempts[today])
    begun = [{"name": person.called, "status": found.status, "rows": found.rows} for person, found in attempts if found]
    return JsonResponse({"today": begun, "week": week_as_json(members.ranked(weeks.week_of(today)))})


@require_POST
@group_view("members")
def race(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    assert player
    return redirect("room", take_seat(group, player, device_of(request.COOKIES)))
