"""Striking a game from every figure, which only an operator can do. Weeks that are over stay as they are."""

from games.models import Board, Game
from games.store import history, records


def set_struck(game_id: int, *, struck: bool) -> bool:
    """Returns whether it could be done, which takes a game that is over."""

    def players() -> list[int]:
        return list(Board.objects.filter(game=game_id).values_list("player", flat=True))

    with history.rewriting(players, lambda: history.group_rooms_of(players())):
        if not Game.objects.filter(pk=game_id, ended_at__isnull=False).update(struck=struck):
            return False
        Board.objects.filter(game=game_id).update(struck=struck)
        records.rebuild(players())
    return True
