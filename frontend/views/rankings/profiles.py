from itertools import chain
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.display import progress
from frontend.display.bars import bars_of
from frontend.display.calendar import weeks_until
from frontend.display.skill import Standing
from frontend.display.trend_chart import trend_chart
from frontend.forms.leaderboards import ProfileForm, RaceAPlayerForm
from frontend.views.errors import problem
from frontend.visitor.guests import named_player, names_for
from frontend.visitor.zones import next_midnight, today_in, zone_of
from games.models import Account, Board, Player
from games.privacy import Listing
from games.queries import daily, profiles, rivals
from games.queries.skill import games_given_up
from games.rules import LEVELS, Hint, timing
from games.rules.skill import COACH_ROWS
from games.services import challenges
from games.sessions.identity import player_of


@require_safe
@never_cache
def profile(request: HttpRequest, username: str) -> HttpResponse:
    account = _account_named(request, username)
    return _render(request, account.player, account)


@require_POST
def race(request: HttpRequest, username: str) -> HttpResponse:
    account, player = _account_named(request, username), player_of(request)
    form = RaceAPlayerForm(request.POST, player=player, name_needed=False)
    if not form.is_valid():
        return problem(request, 400, _("Bad request"), " ".join(map(str, chain(*form.errors.values()))))
    board = _board_to_race(account, form.cleaned_data["level"])
    if board is None:
        return problem(request, 404, _("No game to race"), _("This player has no public win on that level."))
    return redirect("room", challenges.race_against(named_player(request, form.typed_name), board))


def _account_named(request: HttpRequest, username: str) -> Account:
    try:
        account = Account.objects.named(username)
    except Account.DoesNotExist:
        raise Http404 from None
    if not names_for(request).may_see_profile(account.player):
        raise Http404
    return account


def _board_to_race(account: Account, level: str) -> Board | None:
    wins = Board.objects.to_race_against().filter(player=account.player, level=level).order_by("-ended_at")
    return wins.first() if account.listing == Listing.LISTED else None


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponse:
    """A guest has no public profile, but can see the same page."""
    if isinstance(request.user, Account):
        return redirect(reverse("profile", args=[request.user.username], query=request.GET))
    guest = player_of(request)
    return _render(request, guest, None) if guest else redirect("login")


def _render(request: HttpRequest, player: Player, account: Account | None) -> HttpResponse:
    """With a `page`, it is only the list of games. One's own has a second page, with the calendar and the rest."""
    form, viewer = ProfileForm(request.GET), player_of(request)
    if not form.is_valid():
        raise Http404
    until = form.cleaned_data["until"]
    context: dict[str, Any] = {"subject": player, "account": account, "own": viewer == player}
    if "page" in request.GET:
        page = profiles.history(player, viewer, names_for(request), form.cleaned_data["page"])
        return render(request, "profile/games.html", context | {"page": page})
    context["level"] = level = form.cleaned_data["level"] or profiles.latest_level(player)
    if viewer == player and ("more" in request.GET or until):
        context |= _totals(player, viewer, level) | _daily_codes(request, player, level, until)
        context |= {
            "rivals": [] if player.is_pupil else rivals.usual_rivals(player),
            "trophies": profiles.trophies_of(player.pk),
        }
        return render(request, "profile/more.html", context)
    context |= _skill_and_trend(player, viewer, level)
    context["page"] = profiles.latest_games(player, viewer, names_for(request))
    if viewer == player:
        context |= {
            "suggestion": progress.suggestion_for(level, context["points"]),
            "streak": daily.streak_of(daily.attempts_by_level(player)[level], today_in(zone_of(request))),
        }
        return render(request, "profile/you.html", context)
    if account and (board := _board_to_race(account, level)):
        hints = [Hint(*row) for row in board.rows.order_by("number").values_list("exact", "misplaced")]
        is_known = board.game.boards.filter(player=viewer).exists()
        context["to_race"] = {"hints": hints, "slots": LEVELS[level].pegs, "is_known": is_known}
    return render(request, "profile/theirs.html", context | _totals(player, viewer, level))


def _skill_and_trend(player: Player, viewer: Player | None, level: str) -> dict[str, Any]:
    points = profiles.trend(player, viewer, level)
    return {
        "standing": Standing.of(player, level),
        "trophies": profiles.trophies_of(player.pk),
        "points": points,
        "coach_rows": COACH_ROWS[level],
        "chart": trend_chart([point.rows_without_luck for point in points], COACH_ROWS[level]) if points else None,
        "sentence": progress.sentence_on(points),
    }


def _totals(player: Player, viewer: Player | None, level: str) -> dict[str, Any]:
    totals = profiles.totals(player, level)
    met = rivals.head_to_head(viewer, [player.pk]) if viewer and viewer != player else {}
    return {
        "totals": totals,
        "best": profiles.best_game(player.pk, level, is_own=viewer == player),
        "bars": bars_of(totals.wins_by_rows, LEVELS[level].rows),
        "races_won": profiles.races_won(player, viewer),
        "matches_won": profiles.matches_won(player, viewer),
        "head_to_head": met.get(player.pk),
        "given_up": games_given_up(player, level) if viewer == player else 0,
        "rows_of_a_miss": LEVELS[level].rows + 1,
    }


def _daily_codes(request: HttpRequest, player: Player, level: str, until: int | None) -> dict[str, Any]:
    zone = zone_of(request)
    today, attempts = today_in(zone), daily.attempts_by_level(player)[level]
    last = min(today, timing.day_numbered(until)) if until else today
    days = weeks_until(last, today, attempts)
    return {
        "days": days,
        "next_code_at": next_midnight(zone),
        "weekdays": [WEEKDAYS_ABBR[number] for number in range(7)],
        "earlier": days[0].number - 1,
        "is_latest": days[-1].number >= timing.number_of(today),
        "streak": daily.streak_of(attempts, today),
        "zone": zone.key,
    }
