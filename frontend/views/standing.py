"""What a finished game means to one of its players: rankings, rivals, and what to play next."""

from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display.daily import daily_result
from frontend.visitors import has_made_up_name
from games.models import Board, Player
from games.play.state import PlayerKind, SeatStatus
from games.queries import challenges, daily, rivals
from games.queries.identity import player_of
from games.queries.leaderboards import Score, Table


@require_safe
@never_cache
def standing(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = player_of(request)
    # A seat follows a guest who logs in, and its finished board stays the guest's.
    finished = Board.objects.finished().filter(Q(player=viewer) | Q(seat__player=viewer), game__slug=slug)
    boards = sorted(finished.select_related("game__room", "player"), key=lambda board: board.player != viewer)
    if not boards:
        raise Http404
    board = boards[0]
    is_own, is_daily = board.player == viewer, board.game.day is not None
    if is_own:
        notes = _daily_notes(board) if is_daily else _notes(board)
    else:
        notes = [_("You played this game as a guest, so it does not count for your account.")]
    addressee = challenges.addressee_of(board) if is_own else None
    return JsonResponse(
        {
            "notes": notes,
            "guest": is_own and board.player.is_guest,
            "unnamed": is_own and has_made_up_name(board.player),
            "challengeable": is_own and board.is_challengeable,
            "addressee": addressee.name if addressee else None,
            "leaderboard": reverse("daily_level" if is_daily else "leaderboard", args=[board.game.level]),
            "html": render_to_string("room/afterwards.html", _afterwards(request, board), request) if is_own else "",
        }
    )


def _afterwards(request: HttpRequest, board: Board) -> dict[str, Any]:
    """What there is to come back for."""
    game, player = board.game, board.player
    if game.day:
        return daily_result(request, game.level, game.day, board, player)
    if attempt := challenges.finished_attempt(pk=game.pk):
        return {"game": game, "challenger": challenges.other_party(attempt, player)}
    met = rivals.rivals_in(player, game.pk)
    arrivals = list(game.room.seats.order_by("pk").values_list("player", flat=True))
    tints = {player_id: index for index, player_id in enumerate(arrivals)}  # as the room's page has them
    # Where both sit and can play again, a rematch would only lead away.
    here = (
        game.room.seats.filter(status=SeatStatus.SEATED).values_list("player", flat=True) if game.format.hosted else []
    )
    return {"rivals": [(rival, tints.get(rival.id), rival.id not in here) for rival in met]}


def _daily_notes(board: Board) -> list[str]:
    assert board.game.day
    if not board.ranked:
        return [_("Today's code was already played in this browser, so this game is unranked.")]
    rank = daily.results(board.game.level, board.game.day).rank_of(board)
    return [_("You are number %(rank)d in its table.") % {"rank": rank}] if rank else []


def _notes(board: Board) -> list[str]:
    game, player = board.game, board.player
    if not (game.ranked and game.format.table):
        return []
    if not board.ranked:
        return [_("This game is unranked, because you logged in during it.")]
    best = Table(game.level, kind=game.format.table)
    score = best.score_of(player)
    if score is None or board.row_count == 0:
        return []
    notes = []
    if score.best_game_slug == game.slug:
        notes.append(_("A personal best in a race!") if game.format.shared else _("A personal best in a solo game!"))
    if board.is_won and score.listed:
        notes.append(_("Your best game is number %(rank)d on the leaderboard.") % {"rank": best.rank_of(score)})
    elif board.is_won and player.is_guest:
        notes.append(_rank_with_an_account(board, best, score))
    if game.format.averaged and score.listed and score.average:
        values = {"rows": floatformat(score.average, 2), "rank": Table(game.level, "average").rank_of(score)}
        notes.append(_("Your average of %(rows)s rows is number %(rank)d.") % values)
    return notes


def _rank_with_an_account(board: Board, best: Table, score: Score) -> str:
    """The other guests of this game are being made the same offer."""
    guests = Player.objects.filter(boards__game=board.game, kind=PlayerKind.GUEST).values_list("pk", flat=True)
    ahead, rank = best.unlisted_ahead_of(score, list(guests)), best.rank_of(score) or 0
    if ahead:
        return _("With an account, you would be number %(rank)d or better.") % {"rank": rank + ahead}
    return _("With an account, you would be number %(rank)d on the leaderboard.") % {"rank": rank}
