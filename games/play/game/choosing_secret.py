"""The time in which a person chooses the code. The spare that the server drew is used if they do not."""

from games.play.edit import Edit
from games.play.game import dealing, rows
from games.play.state import Seat
from games.protocol import incoming
from games.reasons import Reason
from games.rules import Refused


def set_secret(edit: Edit, seat: Seat, message: incoming.SetSecret) -> None:
    game, secret = rows.find_game(edit, message.game), tuple(peg for peg in message.pegs if peg is not None)
    if game is None or game.setter != seat.id:
        raise Refused(Reason.NOT_SETTER)
    if len(secret) != len(message.pegs) or not game.rules.admits(secret):
        raise Refused(Reason.BAD_SECRET)
    if game.is_being_set:
        edit.set_game(secret=secret)
        dealing.begin_play(edit)
    elif secret != game.secret:  # sending the same one again changes nothing
        raise Refused(Reason.NOT_SETTER)


def settle(edit: Edit) -> None:
    game = edit.room.game
    if game is None or game.setting_until is None or game.setter is None:
        return
    if game.setting_until <= edit.now or not edit.room.seats[game.setter].is_seated:
        edit.set_game(drawn=True)
        dealing.begin_play(edit)
