"""Games that start from a position which the coach has prepared."""

from games.play.commands import StartFromPosition
from games.play.edit import Edit
from games.play.game import dealing
from games.play.people import seating


def start_from_position(edit: Edit, command: StartFromPosition) -> None:
    seat = edit.room.seat_of(command.player) or seating.seat_person(edit, command.player)
    if edit.room.running_game:
        return
    dealing.start_game(edit, seat)
    edit.set_game(secret=command.secret)
    [board] = edit.game.boards.values()
    edit.set_board(board, given=command.given)
