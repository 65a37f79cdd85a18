from itertools import groupby

from games.models import Board, Game
from games.play.state import Room
from games.rules.awards import Attempt
from games.rules.sides import one_for_each_side


def attempts_since(room: Room, first_game: int) -> list[Attempt] | None:
    """Oldest first, of those who are still seated. None until the coach has worked those games out.

    A team's are all given as those of one member.
    """
    games = Game.objects.filter(room=room.id, number__gte=first_game, ended_at__isnull=False)
    if games.filter(has_figures=False).exists():
        return None
    seats = {seat.player.id: seat.id for seat in room.seated()}
    latest = room.game.boards.values() if room.game else ()
    teams = {board.team: board.seat for board in latest if board.team is not None and board.player.id in seats}
    boards = Board.objects.filter(game__in=games, struck=False, tosses_lost__isnull=False).order_by("game_id", "place")
    attempts = []
    for _, of_one_game in groupby(boards, lambda board: board.game_id):
        for board in one_for_each_side(of_one_game):
            if seat := seats.get(board.player_id) if board.team is None else teams.get(board.team):
                figures = (board.codes_at_crack, board.against_hints or 0, board.tosses_lost or 0)
                attempts.append(Attempt(seat, board.place or 0, board.row_count, board.time_ms, *figures))
    return attempts
