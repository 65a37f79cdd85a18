from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.bars import bars_of
from frontend.forms.paging import page_of
from frontend.visitor.guests import names_for
from games.models import Account, Player
from games.queries import profiles, rivals
from games.rules import LEVELS
from games.sessions.identity import player_of


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    try:
        account = Account.objects.get_by_natural_key(username)
    except Account.DoesNotExist:
        raise Http404 from None
    if not names_for(request).may_see_profile(account.player):
        raise Http404
    return _render(request, account.player, account)


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponse:
    """A guest has no public profile, but can see the same page."""
    if isinstance(request.user, Account):
        return redirect("profile", request.user.username)
    guest = player_of(request)
    return _render(request, guest, None) if guest else redirect("login")


def _render(request: HttpRequest, player: Player, account: Account | None) -> HttpResponse:
    page, viewer = page_of(request), player_of(request)
    totals = [level for level in profiles.totals_by_level(player) if level.games]
    history, has_next = profiles.history(player, page, names_for(request))
    met = rivals.head_to_head(viewer, [player.pk]) if viewer and viewer != player else {}
    context = {
        "subject": player,
        "account": account,
        "own": viewer == player,
        "levels": [(level, bars_of(level.wins_by_rows, LEVELS[level.level].rows)) for level in totals],
        "games": sum(level.games for level in totals),
        "races_won": sum(level.races_won for level in totals),
        "head_to_head": met.get(player.pk),
        "history": history,
        "page": page,
        "has_next": has_next,
    }
    return render(request, "profile.html", context)
