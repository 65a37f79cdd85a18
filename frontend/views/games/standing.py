"""What a finished game means to one of its players: rankings, rivals, and what to play next."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.display import progress
from frontend.display.daily import daily_result
from frontend.visitor import streaming
from frontend.visitor.guests import has_made_up_name, names_for
from games.coach.path import Phase
from games.models import Board
from games.models.record import SKILL
from games.queries import challenges, daily, groups, replays, rivals, rooms
from games.queries.leaderboards import Score, Table
from games.queries.training import training_of
from games.sessions.identity import player_of


@require_safe
@never_cache
def standing(request: HttpRequest, slug: str) -> HttpResponse:
    board = replays.own_finished_board(slug, player_of(request))
    if board is None:
        raise Http404
    is_daily, addressee = board.game.day is not None, challenges.addressee_of(board)
    return JsonResponse(
        {
            "notes": []
            if board.player.is_pupil
            else (_daily_notes(board) if is_daily else _notes(board)) + _skill_notes(board),
            "scored": board.game.scored,
            "without_luck": _without_luck(board),
            "may_sign_up": board.player.is_guest and settings.SIGNUPS,
            "unnamed": has_made_up_name(board.player),
            "challengeable": board.is_challengeable,
            "addressee": names_for(request).of_acquaintance(addressee) if addressee else None,
            "leaderboard": reverse("daily_level" if is_daily else "leaderboard", args=[board.game.level]),
            "html": render_to_string("room/afterwards.html", _afterwards(request, board), request),
        }
    )


def _afterwards(request: HttpRequest, board: Board) -> dict[str, Any]:
    """What there is to come back for."""
    game, player = board.game, board.player
    if game.day:
        own_groups = groups.groups_of(player.pk).filter(level=game.level)
        return daily_result(request, game.level, game.day, board, player) | {"groups": [] if game.late else own_groups}
    if game.difficulty:
        return {"is_training": training_of(player).phase == Phase.PUZZLE}
    if game.room.group:
        return {
            "groups": [game.room.group] if game.format.shared and groups.includes(game.room.group.pk, player.pk) else []
        }
    if attempt := challenges.finished_attempt(pk=game.pk):
        return {"game": game, "challenger": challenges.other_party(attempt, player)}
    met = rivals.rivals_in(player, game.pk)
    # Where both sit and can play again, a rematch would only lead away.
    here = rooms.seated_players(game.room) if game.format.hosted else set()
    # A room tells two of one name apart, as in "Pau 2".
    known_as = rooms.seat_names(game.room) if game.format.hosted else {}
    kept = list(groups.groups_of(player.pk).filter(kept_from=game.room)) if game.format.hosted else []
    may_keep = game.room.may_become_a_group and len(here) > 1 and not hasattr(game.room, "kept_as")
    return {
        "rivals": [(rival, known_as.get(rival.player.pk), rival.player.pk not in here) for rival in met],
        "groups": kept,
        "room_to_keep": streaming.alias_of(game.room_id) if may_keep else "",
    }


def _without_luck(board: Board) -> str:
    if board.rows_without_luck is None:
        return ""
    return _("%(rows)s rows without luck") % {"rows": floatformat(board.rows_without_luck, 1)}


def _skill_notes(board: Board) -> list[str]:
    game, table = board.game, Table(board.game.level, SKILL)
    counts = game.format.skill and game.scored and board.ranked and board.row_count and not game.struck
    score = table.score_of(board.player) if counts else None
    if not (score and score.listed and score.average):
        return []
    note = _("Your Skill of %(rows)s is number %(rank)d.") % {
        "rows": floatformat(score.average, 2),
        "rank": table.rank_of(score),
    }
    gained = table.places_gained(score)
    return [note, progress.moved(gained)] if gained else [note]


def _daily_notes(board: Board) -> list[str]:
    assert board.game.day
    if board.game.late:
        return [_("This game is unranked, because its day was over.")]
    if not board.ranked:
        return [_("This game is unranked: it was not the first attempt in its browser, or it came from another.")]
    rank = daily.results(board.game.level, board.game.day).rank_of(board)
    return [_("You are number %(rank)d in its table.") % {"rank": rank}] if rank else []


def _notes(board: Board) -> list[str]:
    game, player = board.game, board.player
    if not (game.ranked and game.format.table) or game.struck:
        return []
    if not board.ranked:
        return [_("This game is unranked, because a guest's games joined yours after it began.")]
    best = Table(game.level, kind=game.format.table)
    score = best.score_of(player)
    if score is None or board.row_count == 0:
        return []
    notes = []
    if score.best_game_slug == game.slug:
        notes.append(_("A personal best in a race!") if game.format.shared else _("A personal best in a solo game!"))
    if board.is_won and score.listed:
        in_races = _("Your best race is number %(rank)d on the leaderboard.")
        note = in_races if game.format.shared else _("Your best solo game is number %(rank)d on the leaderboard.")
        notes.append(note % {"rank": best.rank_of(score)})
    elif board.is_won and player.is_guest and settings.SIGNUPS:
        notes.append(_rank_with_an_account(board, best, score))
    return notes


def _rank_with_an_account(board: Board, best: Table, score: Score) -> str:
    """The other guests of this game are being made the same offer."""
    ahead, rank = best.unlisted_ahead_of(score, replays.guests_in(board.game)), best.rank_of(score) or 0
    if ahead:
        return _("With an account, you would be number %(rank)d or better.") % {"rank": rank + ahead}
    return _("With an account, you would be number %(rank)d on the leaderboard.") % {"rank": rank}
