"""What the coach has to say in a room: of a board that is being watched, of the latest round, and of a match."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from frontend.access.rooms import may_watch, room_view
from games.coach.review import flaw_of
from games.play.output.visibility import knowers
from games.play.state import Room, Seat
from games.queries.awards import attempts_since
from games.rules import awards
from games.services.coaching import codes_left_of_a_rival


@require_safe
@room_view
def watched_board(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    """Only for those who know the code, since it tells of the pegs."""
    game = room.game  # which may have ended while the question was on its way
    if not (game and seat and seat.is_seated and seat.player.id in knowers(room, game)):
        return JsonResponse({}, status=404)
    board = next((board for board in game.boards.values() if str(board.seat) == request.GET.get("seat")), None)
    if board is None:
        return JsonResponse({}, status=404)
    history, free = game.history_of(board), len(board.given)
    flaw, clash = flaw_of(game.rules, history[free:-1], history[-1][0], history[:free]) if board.rows else (None, None)
    return JsonResponse(
        {
            "game": game.id,
            "rows": board.row_count,
            "codes_left": codes_left_of_a_rival(game.rules, tuple(history)),
            "went_against": clash if flaw == "hint" else None,
        }
    )


@require_safe
@room_view
def mentions(request: HttpRequest, room: Room, seat: Seat | None) -> HttpResponse:
    game, series = room.game, room.series
    is_admitted = (seat and seat.is_seated) or may_watch(request, room)
    if not (is_admitted and game and room.format.shared):
        return JsonResponse({}, status=404)
    if not game.is_over:  # the next one began while the question was on its way
        return JsonResponse({"game": game.id, "has_figures": True, "mentions": []})
    is_a_match = series.over and series.first_game > 0
    attempts = attempts_since(room, series.first_game if is_a_match else game.number)
    found = awards.awards(attempts or []) if is_a_match else list(filter(None, [awards.highlight(attempts or [])]))
    return JsonResponse(
        {"game": game.id, "has_figures": attempts is not None, "mentions": [one._asdict() for one in found]}
    )
