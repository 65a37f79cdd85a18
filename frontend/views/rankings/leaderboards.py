"""A level's leaderboard, as a page and as JSON."""

from datetime import UTC
from math import ceil, isfinite
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.leaderboard import IN_SIGHT, STEPS, Leaderboard, Line
from frontend.display.skill import Standing, climbs
from frontend.forms.leaderboards import SearchableTableForm, TableForm
from frontend.views.errors import problem
from games.models import Player, Trophy
from games.models.record import ALL_TIME, GAMES_FOR_AN_AVERAGE, month_after, month_of, start_of
from games.queries.leaderboards import PAGE_SIZE, SKILL, Table
from games.queries.paging import Page
from games.queries.profiles import latest_level
from games.queries.rivals import friends_of
from games.queries.skill import latest_counted_game
from games.rules import LEVELS
from games.rules.skill import COACH_ROWS, GAMES_TO_BE_LISTED, TIERS
from games.sessions.identity import player_of


@require_safe
@never_cache  # or going back after a game would show the place before it
def level_page(request: HttpRequest, level: str = "") -> HttpResponse:
    form, player = SearchableTableForm(request.GET), player_of(request)
    level = level.lower() or latest_level(player)
    if level not in LEVELS:
        raise Http404
    if not form.is_valid():
        explanation = _("This link has a value that is not known for: %(names)s.") % {"names": ", ".join(form.errors)}
        return problem(request, 400, _("No such leaderboard"), explanation)
    asked = form.cleaned_data
    board = _leaderboard(level, asked, player)
    if asked["ranking"] == "best" and "mode" not in request.GET and not board.table.entries(1, 1):
        races = _leaderboard(level, asked | {"mode": "race"}, player)
        if races.table.entries(1, 1) or races.own:
            board, asked["mode"] = races, "race"
    page = Page(board.lines(board.table.search(asked["name"]))) if asked["name"] else board.page(asked["page"])
    context = {
        "level": level,
        "asked": asked,
        "board": board,
        "page": page,
        "missing": _what_is_missing(board, player) if player else "",
        "may_take_place": settings.SIGNUPS and player and player.is_guest and board.own,
        "places_moved": _places_moved(board, player),
        "coach_rows": COACH_ROWS[level],
        "tiers": [(tier, times * COACH_ROWS[level] if isfinite(times) else None) for tier, times in TIERS.items()],
    }
    context |= _layout(board, page.items, is_first_sight=not asked["name"] and "page" not in request.GET)
    context |= _months(board.table)
    return render(request, "leaderboards/level.html", context)


@require_safe
def level_json(request: HttpRequest, level: str) -> HttpResponse:
    level, form = level.lower(), TableForm(request.GET)
    if level not in LEVELS:
        return JsonResponse({"errors": {"level": [f"Must be one of: {', '.join(LEVELS)}."]}}, status=404)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    asked = form.cleaned_data
    board = _leaderboard(level, asked, player_of(request))
    page = board.table.page(asked["page"])
    return JsonResponse(
        {
            "level": level,
            **asked,
            "page_size": PAGE_SIZE,
            "has_next": page.has_next,
            "entries": [_line_json(line, asked["ranking"]) for line in board.lines(page.items)],
            "you": _line_json(board.own, asked["ranking"]) if board.is_in_table and board.own else None,
        }
    )


def _leaderboard(level: str, asked: dict[str, Any], player: Player | None) -> Leaderboard:
    friends = (friends_of(player) if player else {}) if asked["who"] == "raced" else None
    period = month_of(timezone.now()) if asked["period"] == "month" else asked["period"]
    kind = asked["mode"] if asked["ranking"] == "best" else "solo"
    table = Table(level, asked["ranking"], kind, period, None if friends is None else frozenset(friends))
    return Leaderboard(table, player, friends)


def _layout(board: Leaderboard, lines: list[Line], *, is_first_sight: bool) -> dict[str, Any]:
    """The podium, the lines under it and, if the viewer's own is too far down to be seen, those around it."""
    podium = lines[:STEPS] if [line.rank for line in lines[:STEPS]] == [*range(1, STEPS + 1)] else []
    rest, own, around = lines[len(podium) :], board.own, []
    if own and own.rank and is_first_sight:
        if own.rank > IN_SIGHT:
            around = board.neighbours
        elif own.rank <= len(podium) or not board.is_in_table:
            rest.insert(max(0, own.rank - 1 - len(podium)), own)
    return {
        "podium": podium,
        "rest": rest,
        "around": around,
        "has_own_line": any(line.is_own for line in rest + around),
    }


def _months(table: Table) -> dict[str, Any]:
    this_month = month_of(timezone.now())
    month = None if table.period == ALL_TIME else table.period
    context: dict[str, Any] = {"this_month": this_month, "month": month, "past_months": table.months_before(this_month)}
    if month and table.ranking == SKILL:
        context["trophies"] = dict(Trophy.objects.filter(level=table.level, month=month).values_list("player", "place"))
    if table.ranking == SKILL and month in (None, this_month):
        context["days_left"] = ceil((start_of(month_after(this_month)) - timezone.now()).total_seconds() / 86400)
    return context


def _places_moved(board: Leaderboard, player: Player | None) -> int:
    """By their latest game."""
    table, score = board.table, board.score
    if not (player and score and board.own and (table.ranking, table.period) == (SKILL, ALL_TIME)):
        return 0
    found = climbs(Standing(player, table.level, score.rows), latest_counted_game(player.pk, table.level), table)
    return found[0].places if found else 0


def _what_is_missing(board: Leaderboard, player: Player) -> str:
    """What the viewer lacks to be in this table."""
    table, played = board.table, board.score.games if board.score else 0
    if board.own and board.is_in_table:
        return ""
    if not (player.is_guest or (table.among is not None and table.ranking == SKILL)):
        if player.account.hidden:
            return _("Whoever runs this server has hidden your account.")
        if player.account.name_is_email:
            return _("Your name is an email address, so it is kept private. Change it to be listed.")
        if player.account.opted_out:
            return _("You have chosen to stay off the leaderboards.")
    if board.score and board.score.rows is not None:
        return _("Only accounts are listed.")
    if table.period not in (ALL_TIME, month_of(timezone.now())):
        return ""
    if table.ranking == "best":
        return _("Win a solo game to be listed.") if table.kind == "solo" else _("Crack a code in a race to be listed.")
    if table.ranking == "average":
        games = GAMES_FOR_AN_AVERAGE - played
        text = ngettext(
            "Play %(games)d more solo game to be listed.", "Play %(games)d more solo games to be listed.", games
        )
        return text % {"games": games}
    standing, games = Standing.of(player, table.level), GAMES_TO_BE_LISTED - played
    if table.period == ALL_TIME or standing.too_lucky:
        return standing.what_is_missing
    return ngettext("%(games)d more game this month", "%(games)d more games this month", games) % {"games": games}


def _line_json(line: Line, ranking: str) -> dict[str, Any]:
    score = line.score
    shown = {"rank": line.rank, "name": line.name, "games": score.games, "rows": score.rows}
    if ranking != "best":
        return shown | {"tier": line.tier} if ranking == SKILL else shown
    assert score.best_at
    return shown | {
        "time_ms": score.best_ms,
        "played_at": score.best_at.replace(tzinfo=UTC),
        "lucky": score.rows == 1,
        "replay": reverse("replay", args=[score.best_game_slug]),
        "seat": score.best_seat,
    }
