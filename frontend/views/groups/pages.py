"""A group's page, its past weeks, and the way into its room."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from frontend.display.groups import MemberList
from frontend.forms.groups import PastedListForm
from frontend.links import qr_code_of
from frontend.views.groups.class_list import render_pupils
from frontend.views.groups.entering import render_faces
from frontend.views.groups.joining import render_invitation
from frontend.views.groups.lookup import group_view, is_in, link_to
from frontend.visitor.daily_attempts import was_begun_here
from frontend.visitor.guests import names_for
from frontend.visitor.zones import find_zone, next_midnight, today_in, zone_of
from games.models import Group
from games.queries import daily, groups
from games.queries.group_weeks import GroupHistory
from games.room_codes import spaced
from games.rules import LEVELS, Status, timing
from games.services.groups import race as take_seat
from games.sessions.identity import player_of, pupil_of


@require_safe
@group_view("link")
def group_page(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    if not (player and is_in(request, group)):
        if group.is_class:
            return render_faces(request, group)
        pupil = pupil_of(request)
        return redirect("group", pupil.group.code) if pupil else render_invitation(request, group)
    if group.is_class and not group.members.exists():
        return render_pupils(request, group, PastedListForm())
    zone, history, members = zone_of(request), GroupHistory(group), MemberList(group, names_for(request))
    today, level = today_in(zone), group.level
    week = members.ranked(history.week_of(today).points, history.cups(today))
    own = daily.attempt(player.pk, level, today)
    context = {
        "group": group,
        "is_owner": player.pk == group.owner_id,
        "is_teacher": group.is_class and player.pk == group.owner_id,
        "own": own,
        "attempts": members.with_attempts(history.attempts_on(today)),
        "may_see_pegs": own is not None and own.is_won,
        # A pupil who was absent is not shown to the class at the bottom.
        "week": [line for line in week if line.points or line.person.is_viewer or not group.is_class],
        "by_skill": members.by_skill(history.skills()),
        "waiting": groups.waiting_in([group], player),
        "link": link_to(request, group),
        "spaced_code": spaced(group.code),
        "qr_code": ""
        if player.is_pupil
        else qr_code_of(link_to(request, group)).svg_inline(light="#fff", omitsize=True, svgclass="qr"),
        # As the daily code's own page has them.
        "level": level,
        "slots": LEVELS[level].pegs,
        "today": today,
        "number": timing.number_of(today),
        "zone": zone.key,
        "next_code_at": next_midnight(zone),
        "would_be_unranked": own is None and was_begun_here(request, level, today),
    }
    return render(request, "groups/page.html", context)


@require_safe
@group_view("members")
def past_weeks(request: HttpRequest, group: Group) -> HttpResponse:
    player, history, members = player_of(request), GroupHistory(group), MemberList(group, names_for(request))
    assert player
    today = today_in(zone_of(request))
    days: list[dict[str, Any]] = []
    for day in (today - timedelta(days=ago) for ago in range(1, 8)):
        if attempts := history.attempts_on(day):
            has_cracked = player.pk in attempts and attempts[player.pk].status == Status.WON
            is_open = has_cracked or timing.end_of(day) <= timezone.now()
            days.append({"day": day, "attempts": members.with_attempts(attempts), "may_see_pegs": is_open})
    weeks = [
        (week, members.ranked(week.points, dict.fromkeys(week.cup_winners, 1))) for week in history.weeks_before(today)
    ]
    return render(request, "groups/weeks.html", {"group": group, "weeks": weeks, "days": days})


@require_safe
@group_view("members")
def table_json(request: HttpRequest, group: Group) -> HttpResponse:
    zone = find_zone(request.GET.get("tz", "").strip() or "UTC")
    if zone is None:
        return JsonResponse(
            {"errors": {"tz": [_("That time zone is not known. Write it like Europe/Madrid.")]}}, status=400
        )
    history, members, today = GroupHistory(group), MemberList(group, names_for(request)), today_in(zone)
    attempts = members.with_attempts(history.attempts_on(today))
    return JsonResponse(
        {
            "today": [
                {"name": person.called, "status": found.status, "rows": found.rows}
                for person, found in attempts
                if found
            ],
            "week": [
                {"name": line.person.called, "points": line.points}
                for line in members.ranked(history.week_of(today).points, {})
            ],
        }
    )


@require_POST
@group_view("members")
def race(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    assert player
    return redirect("room", take_seat(group, player))
