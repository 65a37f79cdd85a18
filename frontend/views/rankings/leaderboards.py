from dataclasses import replace
from datetime import UTC
from typing import Any, NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.forms.leaderboards import SearchableTableForm, TableForm
from frontend.views.errors import problem
from games.models import Player
from games.models.record import ALL_TIME, GAMES_FOR_AN_AVERAGE, month_of
from games.queries.leaderboards import PAGE_SIZE, SKILL, Entry, Score, Table
from games.queries.paging import Page
from games.queries.profiles import latest_level
from games.queries.rivals import friends_of
from games.rules import LEVELS
from games.rules.skill import COACH_ROWS, GAMES_TO_BE_LISTED
from games.sessions.identity import player_of

STEPS = 3


class Shown(NamedTuple):
    table: Table
    page: Page[Entry]
    own: Entry | None = None
    score: Score | None = None  # the viewer's, listed or not

    @property
    def podium(self) -> list[Entry]:
        leaders = self.page.items[:STEPS]
        return leaders if [leader.rank for leader in leaders] == list(range(1, STEPS + 1)) else []

    @property
    def below_podium(self) -> list[Entry]:
        return self.page.items[len(self.podium) :]


@require_safe
def level_page(request: HttpRequest, level: str = "") -> HttpResponse:
    form, player = SearchableTableForm(request.GET), player_of(request)
    level = level.lower() or latest_level(player)
    if level not in LEVELS:
        raise Http404
    if not form.is_valid():
        explanation = _("This link has a value that is not known for: %(names)s.") % {"names": ", ".join(form.errors)}
        return problem(request, 400, _("No such leaderboard"), explanation)
    asked = form.cleaned_data
    if not request.GET.get("ranking", "").strip():
        asked["ranking"] = "best" if not Table(level).entries(1, 1) else SKILL
    kinds = ["solo", "race"] if asked["ranking"] == "best" else ["solo"]
    tables = _show(level, kinds, asked, player, asked["name"])
    filled = [shown for shown in tables if shown.page.items]
    context = {
        "level": level,
        "asked": asked,
        "rankings": {SKILL: _("Skill"), "best": _("Best game"), "average": _("Average")},
        "tables": filled,
        "page": max((shown.page for shown in tables), key=lambda page: page.has_next),
        "player": player,
        "own_lines": [shown for shown in tables if shown.own],
        "missing": "" if any(shown.own for shown in tables) else _what_is_missing(tables[0], player),
        "coach_rows": COACH_ROWS[level],
    }
    return render(request, "leaderboards/level.html", context)


@require_safe
def level_json(request: HttpRequest, level: str) -> HttpResponse:
    level, form = level.lower(), TableForm(request.GET)
    if level not in LEVELS:
        return JsonResponse({"errors": {"level": [f"Must be one of: {', '.join(LEVELS)}."]}}, status=404)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    asked = form.cleaned_data
    [shown] = _show(level, [asked["mode"]], asked, player_of(request))
    return JsonResponse(
        {
            "level": level,
            **asked,
            "page_size": PAGE_SIZE,
            "has_next": shown.page.has_next,
            "entries": [_entry_json(entry, asked["ranking"]) for entry in shown.page.items],
            "you": _entry_json(shown.own, asked["ranking"]) if shown.own else None,
        }
    )


def _show(level: str, kinds: list[str], asked: dict[str, Any], player: Player | None, name: str = "") -> list[Shown]:
    among = frozenset(friends_of(player)) if player and asked["who"] == "raced" else None
    tables = [
        Table(level, asked["ranking"], kind, ALL_TIME if asked["period"] == "all" else month_of(timezone.now()), among)
        for kind in kinds
    ]
    pages = [Page(table.search(name)) if name else table.page(asked["page"]) for table in tables]
    return [_with_own_rank(table, page, player) for table, page in zip(tables, pages, strict=True)]


def _with_own_rank(table: Table, page: Page[Entry], player: Player | None) -> Shown:
    score = table.score_of(player.pk) if player else None
    if score and score.listed:
        on_page = next((entry.rank for entry in page.items if entry.score == score), None)
        if rank := on_page or table.rank_of(score):
            return Shown(table, page, Entry(rank, score), score)
    return Shown(table, page, score=score)


def _what_is_missing(shown: Shown, player: Player | None) -> str:
    """What the viewer lacks to be listed, apart from an account."""
    table, score = shown.table, shown.score
    if player is None:
        return ""
    if not player.is_guest and player.account.opted_out:
        return _("You have chosen to stay off the leaderboards.")
    if not player.is_guest and player.account.hidden:
        return _("Whoever runs this server has hidden your account.")
    if player.is_guest and not settings.SIGNUPS:
        return _("Only accounts are listed.")
    if score and (rank := replace(table, among=None).rank_of(score)):
        return _("With an account, you would be number %(rank)d on the leaderboard.") % {"rank": rank}
    if table.ranking == "best":
        return _("Win a solo game to be listed.")
    played = score.games if score else 0
    if table.ranking == SKILL:
        games = GAMES_TO_BE_LISTED - played
        text = ngettext(
            "Play %(games)d more solo or daily game to be listed.",
            "Play %(games)d more solo or daily games to be listed.",
            games,
        )
    else:
        games = GAMES_FOR_AN_AVERAGE - played
        text = ngettext(
            "Play %(games)d more solo game to be listed.", "Play %(games)d more solo games to be listed.", games
        )
    return text % {"games": games}


def _entry_json(entry: Entry, ranking: str) -> dict[str, Any]:
    score = entry.score
    shown = {"rank": entry.rank, "name": score.name, "games": score.games}
    if ranking != "best":
        return shown | {"rows": score.rows}
    assert score.best_at
    return shown | {
        "rows": score.rows,
        "time_ms": score.best_ms,
        "played_at": score.best_at.replace(tzinfo=UTC),
        "lucky": score.rows == 1,
        "replay": reverse("replay", args=[score.best_game_slug]),
    }
