"""A finished game: its replay, and what it did for the player's rankings."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Board
from games.queries import daily
from games.queries.identity import player_of
from games.queries.leaderboards import Table
from games.queries.replays import find_replay


@require_safe
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    found = find_replay(slug.lower(), player_of(request))
    if found is None:
        raise Http404
    return render(request, "replay.html", {"replay": found, "game": found.game})


@require_safe
@never_cache
def standing(request: HttpRequest, slug: str) -> HttpResponse:
    finished = Board.objects.finished().select_related("game", "player")
    board = get_object_or_404(finished, game__slug=slug, player=player_of(request))
    is_daily = board.game.day is not None
    return JsonResponse(
        {
            "notes": _daily_notes(board) if is_daily else _notes(board),
            "guest": board.player.is_guest,
            "leaderboard": reverse("daily_level" if is_daily else "leaderboard", args=[board.game.level]),
        }
    )


def _daily_notes(board: Board) -> list[str]:
    """The streak comes first, since the share text repeats it."""
    days = daily.streak(board.player, board.game.level).current
    notes = [ngettext("Streak: %(days)d day.", "Streak: %(days)d days.", days) % {"days": days}]
    if board.game.day == daily.today() and (rank := daily.rank_of(board)):
        notes.append(_("You are number %(rank)d today.") % {"rank": rank})
    return notes


def _notes(board: Board) -> list[str]:
    game, player = board.game, board.player
    if not board.ranked:
        return [_("This game is unranked, because you logged in during it.")]
    best = Table(game.level, kind=game.kind)
    score = best.score_of(player)
    if score is None or board.row_count == 0:
        return []
    notes = []
    if score.best_game_slug == game.slug:
        notes.append(_("A new personal best!"))
    if board.is_won and score.listed:
        notes.append(_("Your best game is number %(rank)d on the leaderboard.") % {"rank": best.rank_of(score)})
    elif board.is_won and player.is_guest:
        note = _("With an account, you would be number %(rank)d on the leaderboard.")
        notes.append(note % {"rank": best.rank_of(score)})
    if game.format.averaged and score.listed and score.average:
        values = {
            "rows": number_format(round(score.average, 2), 2),
            "rank": Table(game.level, "average").rank_of(score),
        }
        notes.append(_("Your average of %(rows)s rows is number %(rank)d.") % values)
    return notes
