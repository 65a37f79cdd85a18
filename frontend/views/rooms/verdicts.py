from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from frontend.access.rooms import room_view
from frontend.display.verdict import verdict
from games.play.state import Room, Seat
from games.queries.profiles import best_game, is_unaided
from games.rules.skill import COACH_ROWS


@require_safe
@room_view
def own_verdict(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    """For someone who has cracked the room's latest code, even while the others play on."""
    game = room.game
    board = game.board_at(seat.id) if game and seat else None
    if not (game and board and board.is_won):
        return JsonResponse({"verdict": None}, status=404)
    # Games with a head start, or with rules of their own, have nothing to be measured against.
    comparable = not board.given and game.custom is None
    may_be_a_best = comparable and is_unaided(board.id)
    best = best_game(board.player.id, game.level, other_than=board.id) if may_be_a_best else None
    average = COACH_ROWS.get(game.level) if comparable else None
    return JsonResponse({"game": game.id, "verdict": verdict(board.row_count, average, best.rows if best else None)})
