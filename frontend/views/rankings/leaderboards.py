from datetime import UTC
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.forms.leaderboards import TableForm
from frontend.views.errors import problem
from games.models import Player
from games.models.record import GAMES_FOR_AN_AVERAGE
from games.queries.leaderboards import PAGE_SIZE, Entry, Page, Score, Table, raced_with
from games.queries.profiles import latest_level
from games.rules import LEVELS
from games.sessions.identity import player_of

STEPS = 3


class Shown(NamedTuple):
    table: Table
    page: Page
    own: Entry | None = None
    missing: str = ""  # what the viewer lacks to be listed

    @property
    def podium(self) -> list[Entry]:
        leaders = self.page.entries[:STEPS]
        return leaders if len(leaders) == STEPS and leaders[0].rank == 1 else []

    @property
    def below_podium(self) -> list[Entry]:
        return self.page.entries[len(self.podium) :]

    @property
    def off_page(self) -> list[Entry]:
        """The viewer's own entry, if the page lacks it."""
        return [self.own] if self.own and self.own not in self.page.entries else []


@require_safe
def level_page(request: HttpRequest, level: str = "") -> HttpResponse:
    form, player = TableForm(request.GET), player_of(request)
    level = level.lower() or latest_level(player)
    if level not in LEVELS:
        raise Http404
    if not form.is_valid():
        explanation = _("This link has a value that is not known for: %(names)s.") % {"names": ", ".join(form.errors)}
        return problem(request, 400, _("No such leaderboard"), explanation)
    asked = form.cleaned_data
    kinds = ["solo", "race"] if asked["ranking"] == "best" else ["solo"]
    tables = sorted(_show(level, kinds, asked, player), key=lambda shown: not shown.page.entries)
    context = {
        "level": level,
        "asked": asked,
        "tables": tables,
        "is_empty": asked["page"] == 1 and not any(shown.page.entries for shown in tables),
        "has_next": any(shown.page.has_next for shown in tables),
        "player": player,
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
            "entries": [_entry_json(entry, asked["ranking"]) for entry in shown.page.entries],
            "you": _entry_json(shown.own, asked["ranking"]) if shown.own else None,
        }
    )


def _show(level: str, kinds: list[str], asked: dict[str, Any], player: Player | None) -> list[Shown]:
    among = raced_with(player) if player and asked["who"] == "raced" else None
    tables = [Table(level, asked["ranking"], kind, asked["period"], among) for kind in kinds]
    return [_with_own_rank(table, table.page(asked["page"]), player) for table in tables]


def _with_own_rank(table: Table, page: Page, player: Player | None) -> Shown:
    score = table.score_of(player) if player else None
    if score and score.listed:
        on_page = next((entry.rank for entry in page.entries if entry.score == score), None)
        if rank := on_page or table.rank_of(score):
            return Shown(table, page, own=Entry(rank, score))
    return Shown(table, page, missing=_what_is_missing(table, player, score))


def _what_is_missing(table: Table, player: Player | None, score: Score | None) -> str:
    if player is None or player.is_guest:
        return ""  # the page says once that it takes an account
    if player.account.opted_out:
        return _("You have chosen to stay off the leaderboards.")
    if player.account.hidden:
        return _("Whoever runs this server has hidden your account.")
    if table.ranking == "average":
        games = GAMES_FOR_AN_AVERAGE - (score.games if score else 0)
        return ngettext(
            "Play %(games)d more solo game to be listed.", "Play %(games)d more solo games to be listed.", games
        ) % {"games": games}
    return _("Win a solo game to be listed.") if table.kind == "solo" else _("Crack the code in a race to be listed.")


def _entry_json(entry: Entry, ranking: str) -> dict[str, Any]:
    score = entry.score
    shown = {"rank": entry.rank, "name": score.name, "games": score.games}
    if ranking == "average":
        return shown | {"rows": score.average}
    assert score.best_at
    return shown | {
        "rows": score.best_rows,
        "time_ms": score.best_ms,
        "played_at": score.best_at.replace(tzinfo=UTC),
        "lucky": score.best_rows == 1,
        "replay": reverse("replay", args=[score.best_game_slug]),
    }
