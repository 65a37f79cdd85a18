from games.models import Board, Game
from games.play.state import Room
from games.rules.awards import Attempt


def attempts_since(room: Room, first_game: int) -> list[Attempt] | None:
    """Oldest first, of those who are still seated. None until the coach has worked those games out."""
    games = Game.objects.filter(room=room.id, number__gte=first_game, ended_at__isnull=False)
    if games.filter(has_figures=False).exists():
        return None
    seats = {seat.player.id: seat.id for seat in room.seated()}
    boards = Board.objects.filter(game__in=games, player__in=seats, struck=False, tosses_lost__isnull=False)
    facts = ("player", "place", "row_count", "time_ms", "codes_at_crack", "against_hints", "tosses_lost")
    return [Attempt(seats[player], *rest) for player, *rest in boards.order_by("game_id", "place").values_list(*facts)]
