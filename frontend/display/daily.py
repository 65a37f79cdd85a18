"""What a daily code ends with: the streak, the player's people and their week. Its page and its room both show it."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.display.groups import MemberList
from frontend.visitor.guests import names_for
from frontend.visitor.zones import next_midnight, today_in, zone_of
from games.models import Group, Player
from games.models.group import groups_of
from games.models.player import with_accounts
from games.queries import daily
from games.queries.daily import Attempt
from games.queries.rivals import friends_of
from games.queries.weeks import Weeks
from games.rules import Status, timing

PEOPLE_SHOWN = 8
GROUPS_SHOWN = 2


class Fellow(NamedTuple):
    name: str
    face: int
    is_viewer: bool
    attempt: Attempt | None


class People(NamedTuple):
    group: Group | None  # without one, they are the player's Friends
    fellows: list[Fellow]
    week: str


def streak_card(request: HttpRequest, level: str, player: Player | None) -> dict[str, Any]:
    zone = zone_of(request)
    today, attempts = today_in(zone), daily.attempts_by_level(player)[level]
    streak = daily.streak_of(attempts, today)
    days = [today - timedelta(days=ago) for ago in reversed(range(7))]
    return {
        "level": level,
        "today": today,
        "zone": zone.key,
        "next_code_at": next_midnight(zone),
        "streak": streak,
        "week": [(day, attempts.get(day), day in streak.forgiven) for day in days],
    }


def people_of(request: HttpRequest, level: str, day: date, player: Player) -> list[People]:
    """Their groups on that level or, if they have none, their Friends who have played it this week."""
    if groups := [group for group in groups_of(player.pk) if group.level == level][:GROUPS_SHOWN]:
        return [_group(request, group, day, player) for group in groups]
    return [] if player.is_pupil else _friends(request, level, day, player)


def _group(request: HttpRequest, group: Group, day: date, player: Player) -> People:
    weeks, members = Weeks(group), MemberList(group, names_for(request))
    fellows = {
        person.member.player_id: Fellow(person.called, person.member.player.face, person.is_viewer, attempt)
        for person, attempt in members.with_attempts(weeks.attempts[day])
        if person.member
    }
    points = {result.player_id or 0: result.points for result in weeks.week_of(day).results}
    return People(group, _shown(fellows), _week_for(request, day, player, fellows, points))


def _friends(request: HttpRequest, level: str, day: date, player: Player) -> list[People]:
    known_as, monday = friends_of(player), timing.monday_of(day)
    attempts = daily.first_attempts(known_as, level, since=monday) if len(known_as) > 1 else {}
    points = Counter[int]()
    for played_on, found in attempts.items():
        if timing.monday_of(played_on) == monday:
            points.update({who: daily.rows_saved(attempt, level) for who, attempt in found.items()})
    if not points.keys() - {player.pk}:
        return []
    names, today = names_for(request), attempts.get(day, {})
    fellows = {
        one.pk: Fellow(names.of_acquaintance(one, known_as[one.pk]), one.face, one == player, today.get(one.pk))
        for one in with_accounts(list(points))
    }
    return [People(None, _shown(fellows), _week_for(request, day, player, fellows, points))]


def _shown(fellows: Mapping[int, Fellow]) -> list[Fellow]:
    """The best first. The viewer is always there."""

    def order(fellow: Fellow) -> tuple[bool, bool, int]:
        is_won = fellow.attempt is not None and fellow.attempt.status == Status.WON
        return not is_won, fellow.attempt is None, fellow.attempt.rows if fellow.attempt and is_won else 0

    ordered = sorted(fellows.values(), key=order)
    own = [fellow for fellow in ordered[PEOPLE_SHOWN:] if fellow.is_viewer]
    return ordered[: PEOPLE_SHOWN - len(own)] + own


def _week_for(
    request: HttpRequest, day: date, player: Player, fellows: Mapping[int, Fellow], points: Mapping[int, int]
) -> str:
    """Against the leader, or the nearest if the player leads. Nothing about a week that is not the present one."""
    others = [who for who in fellows if who != player.pk and points.get(who)]
    if player.pk not in points or not others or timing.monday_of(day) != timing.monday_of(today_in(zone_of(request))):
        return ""
    rival = max(others, key=points.__getitem__)
    lead = points[player.pk] - points[rival]
    values = {"name": fellows[rival].name, "rows": abs(lead)}
    if lead > 0:
        text = ngettext(
            "You lead this week, %(rows)d row ahead of %(name)s.",
            "You lead this week, %(rows)d rows ahead of %(name)s.",
            lead,
        )
    elif lead < 0:
        text = ngettext(
            "You are %(rows)d row behind %(name)s this week.", "You are %(rows)d rows behind %(name)s this week.", -lead
        )
    else:
        text = _("You and %(name)s share the lead this week.")
    return text % values
