"""Games that start from a position which the coach has prepared."""

from games.play import dealing, seating
from games.play.commands import Pose
from games.play.edit import Edit


def pose(edit: Edit, command: Pose) -> None:
    seat = edit.room.seat_of(command.player) or seating.seat_person(edit, command.player)
    if edit.room.running_game:
        return
    dealing.start_game(edit, seat)
    edit.set_game(secret=command.secret)
    [board] = edit.game.boards.values()
    edit.set_board(board, given=command.given)
