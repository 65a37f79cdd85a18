"""Where a secret comes from. Each function is given a game that has just been dealt, with a random secret."""

from collections.abc import Callable

from games.play.edit import Edit
from games.play.formats import Source
from games.play.people import seating
from games.play.state import PlayerKind, SeatStatus
from games.rules import timing


def _daily(edit: Edit) -> None:
    game = edit.game
    assert game.day
    # It ends once its date is over everywhere, because everyone's replays show the secret from then on.
    ends_at = timing.end_of(game.day)
    edit.set_game(secret=edit.world.daily_secret(game.day, game.level, game.secret), late=ends_at <= edit.now)
    if not edit.game.late:
        edit.set_game(time_limit_at=ends_at, due_at=ends_at)


def _challenge(edit: Edit) -> None:
    """The challenger's secret and, if they played it, a recording that repeats their rows.

    The recording's seat is the challenger's, so the name follows a rename or a deletion. Its board is not, so it
    stays out of their history.
    """
    assert edit.room.challenge
    secret, original = edit.world.original(edit.room.challenge)
    edit.set_game(secret=secret)
    if original is None:
        return
    challenger = edit.world.player(original.player.id)
    seat = seating.new_seat(edit, challenger.player, SeatStatus.LEFT)
    seating.name_seat(edit, seat, challenger)
    recording = seating.new_player(edit, PlayerKind.RECORDING)
    [board_id] = edit.world.new_ids("board", 1)
    edit.set_board(edit.game.new_board(board_id, seat.id, recording), move_due_at=edit.now)


SOURCES: dict[Source, Callable[[Edit], None]] = {
    Source.RANDOM: lambda edit: None,
    Source.DAILY: _daily,
    Source.CHALLENGE: _challenge,
}
