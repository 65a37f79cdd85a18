from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.forms.leaderboards import PageForm
from games.models import Account
from games.queries import profiles
from games.queries.identity import player_of
from games.rules import LEVELS

MOST_BARS = 12


class Bar(NamedTuple):
    label: str
    wins: int
    percent: int


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    form, viewer = PageForm(request.GET), player_of(request)
    try:
        account = Account.objects.get_by_natural_key(username)
    except Account.DoesNotExist:
        raise Http404 from None
    own = account.player == viewer
    if not (account.is_public or own) or not form.is_valid():
        raise Http404
    totals = profiles.totals_by_level(account.player)
    boards, has_next = profiles.history(account.player, form.cleaned_data["page"])
    context = {
        "account": account,
        "own": own,
        "levels": [(level, _chart(level)) for level in totals],
        "games": sum(level.games for level in totals),
        "races_won": sum(level.races_won for level in totals),
        "head_to_head": profiles.head_to_head(viewer, account.player) if viewer and not own else None,
        "boards": boards,
        "page": form.cleaned_data["page"],
        "has_next": has_next,
    }
    return render(request, "profile.html", context)


def _chart(totals: profiles.LevelTotals) -> list[Bar]:
    """Wins by rows used. On the long levels, the last bar holds all the slower wins."""
    rows, wins = LEVELS[totals.level].rows, totals.wins_by_rows
    counts = {str(used): wins[used] for used in range(1, min(rows, MOST_BARS) + 1)}
    if rows > MOST_BARS:
        counts[f"{MOST_BARS + 1}+"] = sum(count for used, count in wins.items() if used > MOST_BARS)
    tallest = max(*counts.values(), 1)
    return [Bar(label, count, round(100 * count / tallest)) for label, count in counts.items()]
