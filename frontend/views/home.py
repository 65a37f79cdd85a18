"""The home page: a board to try on a first visit, and a room or today's code for someone who returns."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.skill import Standing
from frontend.visitor.daily_attempts import was_played_here
from frontend.visitor.guests import has_made_up_name
from frontend.visitor.zones import next_midnight, today_in, zone_of
from games.models import Group, Player
from games.models.group import groups_of
from games.queries import challenges, daily, groups, profiles, rivals
from games.queries.rooms import open_boards, recent_rooms
from games.queries.weeks import latest_cups
from games.rules import LEVELS, timing
from games.sessions.identity import player_of


@require_safe
@never_cache  # or going back would not show the game just begun
def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player is None:
        return render(request, "home/first_visit.html", {"needs_name": True})
    context: dict[str, Any] = {"player": player, "needs_name": has_made_up_name(player)}
    own_groups = groups_of(player.pk)
    context |= _todays_code(request, player, own_groups)
    context |= _what_waits_for(player, own_groups, (context["level"], context["today"]))
    context["standing"] = Standing.of(player, context["latest_level"])
    return render(request, "home/returning.html", context)


def _todays_code(request: HttpRequest, player: Player, own_groups: list[Group]) -> dict[str, Any]:
    """On the level of their longest streak, or else of a group of theirs, or else the one that they last played."""
    zone, latest = zone_of(request), profiles.latest_level(player)
    today = today_in(zone)
    attempts = daily.attempts_by_level(player)
    streaks = {level: daily.streak_of(attempts[level], today) for level in LEVELS}
    in_groups = {group.level for group in own_groups}
    level = max(LEVELS, key=lambda key: (streaks[key].current, key in in_groups, key == latest))
    return {
        "latest_level": latest,
        "level": level,
        "slots": LEVELS[level].pegs,
        "today": today,
        "number": timing.number_of(today),
        "zone": zone.key,
        "next_code_at": next_midnight(zone),
        "streak": streaks[level],
        "would_be_unranked": not streaks[level].today and was_played_here(request, level, today),
    }


def _what_waits_for(player: Player, own_groups: list[Group], todays_code: tuple[str, date]) -> dict[str, Any]:
    boards = [board for board in open_boards(player.pk) if (board.level, board.day) != todays_code]
    met = rivals.waiting_rivals(player)
    shown = {board.game.room.code for board in boards} | {rival.room for rival in met}
    waiting = {
        "open_boards": boards,
        "rivals": met,
        "waiting_in_groups": groups.waiting_in(own_groups, player) if own_groups else [],
        "invitations": groups.invitations_for(player),
        "new_results": challenges.new_results(player),
        "challenges_back": challenges.waiting_for(player),
    }
    return waiting | {
        "cups": latest_cups(own_groups, player),
        "anything_waits": any(waiting.values()),
        "recent_rooms": [recent for recent in recent_rooms(player) if recent.room.code not in shown],
    }
