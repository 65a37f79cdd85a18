"""Games that start from a position which the coach has prepared."""

from games.play import dealing, endings, seating
from games.play.commands import Pose
from games.play.edit import Edit
from games.play.state import Ending


def pose(edit: Edit, command: Pose) -> None:
    seat = edit.room.seat_of(command.player) or seating.take_seat(edit, edit.world.player(command.player))
    if edit.room.running_game:
        endings.end_game(edit, Ending.HOST, edit.now)
    dealing.start_game(edit, seat)
    edit.set_game(secret=command.secret)
    [board] = edit.game.boards.values()
    edit.set_board(board, given=command.given)
