"""Starting a game in a player's own room, where they sit down if it is new."""

from games.play.commands import PlayAlone, StartFromPosition
from games.play.edit import Edit
from games.play.game import dealing
from games.play.people import seating
from games.play.state import Unranked


def start(edit: Edit, command: PlayAlone) -> None:
    seat = edit.room.seat_of(command.player) or seating.seat_person(edit, command.player)
    if command.zone:
        edit.set_settings(zone=command.zone)
    if not (edit.room.running_game or dealing.start_refusal(edit, seat, command.day)):
        dealing.start_game(edit, seat, command.day)
    # A board with no row is no attempt yet, so what its player has seen since it was dealt counts too.
    board = edit.room.running_board(command.player)
    if board and not board.rows and (reason := Unranked.LATE if edit.game.late else command.unranked):
        dealing.unrank(edit, reason)


def start_from_position(edit: Edit, command: StartFromPosition) -> None:
    seat = edit.room.seat_of(command.player) or seating.seat_person(edit, command.player)
    if not edit.room.running_game:
        dealing.start_game(edit, seat)
        edit.set_game(secret=command.secret, difficulty=command.difficulty)
        [board] = edit.game.boards.values()
        edit.set_board(board, given=command.given)
