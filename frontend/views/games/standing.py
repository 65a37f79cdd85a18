"""What a finished game means to one of its players: rankings, rivals, and what to play next."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.access.games import game_view
from frontend.display.daily import people_of, streak_card
from frontend.display.skill_note import skill_note
from frontend.visitor import streaming
from frontend.visitor.guests import has_made_up_name, names_for
from games.db.prepared import first, prepared
from games.models import Board, Game
from games.models.group import groups_of
from games.play.formats import Kind
from games.play.state import SeatStatus
from games.queries import challenges, rivals, rooms
from games.rules import timing
from games.sessions.identity import player_of


@require_safe
@never_cache
@game_view
def standing(request: HttpRequest, game: Game) -> HttpResponse:
    player = player_of(request)
    board = first(_boards(game.pk, player.pk)) if player else None
    if not (board and player):
        raise Http404
    board.game, board.player = game, player
    addressee, afterwards = challenges.addressee_of(board), _afterwards(request, board)
    is_for_the_streak = game.day and board.is_won and not game.late
    return JsonResponse(
        {
            "has_figures": game.has_figures,
            "note": render_to_string("room/skill_note.html", skill_note(board), request).strip(),
            "unnamed": has_made_up_name(board.player),
            "challengeable": board.is_challengeable,
            "addressee": names_for(request).of_acquaintance(addressee) if addressee else None,
            "html": render_to_string("room/afterwards.html", afterwards, request),
            "streak": afterwards["streak"].current if is_for_the_streak else 0,
        }
    )


def _afterwards(request: HttpRequest, board: Board) -> dict[str, Any]:
    """What there is to come back for."""
    game, player = board.game, board.player
    if game.day:
        people = [] if game.late else people_of(request, game.level, game.day, player)
        ending = {"people": people, "number": timing.number_of(game.day), "day": game.day}
        return streak_card(request, game.level, player) | ending
    if game.difficulty:
        return {"puzzle": board}
    if game.room.group_id:
        return {"groups": [one for one in groups_of(player.pk) if one.room_id == game.room_id]}
    if game.kind == Kind.CHALLENGE and (attempt := challenges.finished_attempt(game.pk)):
        return {"game": game, "challenger": challenges.other_party(attempt, player)}
    if not game.format.shared:
        return {}
    met, seats = rivals.rivals_in(player, game.pk), rooms.seats_in(game.room_id) if game.format.hosted else []
    # Where both sit and can play again, a rematch would only lead away.
    here = {seat.player_id for seat in seats if seat.status == SeatStatus.SEATED}
    # A room tells two of one name apart, as in "Pau 2".
    known_as = {seat.player_id: seat.name for seat in seats}
    kept = [group for group in groups_of(player.pk) if group.kept_from_id == game.room_id]
    may_keep = game.room.may_become_a_group and len(here) > 1 and not hasattr(game.room, "kept_as")
    return {
        "rivals": [(rival, known_as.get(rival.player.pk), rival.player.pk not in here) for rival in met],
        "groups": kept,
        "room_to_keep": streaming.alias_of(game.room_id) if may_keep else "",
    }


@prepared
def _boards(game_id: int, player_id: int) -> QuerySet[Board]:
    return Board.objects.filter(game=game_id, player=player_id)
