"""The coach's help in a practice game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from frontend.views.rooms import room_view
from games import limits
from games.coach import codes_left, suggest
from games.coach.review import flaw_of
from games.play.state import Room, Seat
from games.reasons import Reason
from games.refusals import REFUSALS, status_of
from games.rules import Refused
from games.services.reviews import release_connection
from games.store import quotas
from games.workers import adviser


@require_POST
@room_view
def coach(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    game = room.running_game if room.format.coached else None
    board = game.board_at(seat.id) if game and seat else None
    if game is None or board is None:
        return JsonResponse({"error": REFUSALS[Reason.NOT_PRACTICE]}, status=403)
    level, history = game.rules, game.history_of(board)
    answer: dict[str, object] = {"game": game.id, "rows": len(history)}
    try:
        quotas.spend(limits.COACH_QUESTIONS, board.player.id)
        release_connection()
        with adviser.place_in_queue():
            if "suggest" in request.POST:
                answer["suggestion"] = pegs = adviser.run(suggest, level, history)
                answer["could_win"] = flaw_of(level, history, pegs)[0] is None
            else:
                answer["codes_left"] = adviser.run(codes_left, level, history) if history else level.secret_count
    except Refused as refusal:
        return JsonResponse({"error": REFUSALS[refusal.code]}, status=status_of(refusal.code))
    return JsonResponse(answer)
