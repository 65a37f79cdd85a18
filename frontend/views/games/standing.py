"""What a finished game means to one of its players: rankings, rivals, and what to play next."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.access.games import game_view
from frontend.display.daily import people_of, streak_card
from frontend.display.skill_note import skill_note
from frontend.visitor import streaming
from frontend.visitor.guests import has_made_up_name, names_for
from games.models import Board, Game, Group
from games.queries import challenges, rivals, rooms
from games.rules import timing
from games.sessions.identity import player_of


@require_safe
@never_cache
@game_view
def standing(request: HttpRequest, game: Game) -> HttpResponse:
    board = game.boards.filter(player=player_of(request)).select_related("player").first()
    if board is None:
        raise Http404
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
    if game.room.group:
        return {"groups": [game.room.group] if game.format.shared and game.room.group.includes(player) else []}
    if attempt := challenges.finished_attempt(game.pk):
        return {"game": game, "challenger": challenges.other_party(attempt, player)}
    met = rivals.rivals_in(player, game.pk)
    # Where both sit and can play again, a rematch would only lead away.
    here = rooms.seated_players(game.room) if game.format.hosted else set()
    # A room tells two of one name apart, as in "Pau 2".
    known_as = rooms.seat_names(game.room) if game.format.hosted else {}
    kept = list(Group.objects.of(player.pk).filter(kept_from=game.room)) if game.format.hosted else []
    may_keep = game.room.may_become_a_group and len(here) > 1 and not hasattr(game.room, "kept_as")
    return {
        "rivals": [(rival, known_as.get(rival.player.pk), rival.player.pk not in here) for rival in met],
        "groups": kept,
        "room_to_keep": streaming.alias_of(game.room_id) if may_keep else "",
    }
