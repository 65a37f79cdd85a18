"""Who makes the secret, and what follows from that for rounds and points."""

from collections.abc import Callable
from typing import NamedTuple

from games.play.state import Room, Seat, SecretBy


class SetterRule(NamedTuple):
    setter: Callable[[Room, Seat], Seat | None]  # given who starts the game
    round_is_over: Callable[[Room], bool] = lambda room: True
    points_are_rows_saved: bool = False


def _next_in_turn(room: Room) -> Seat | None:
    """Someone who sits down during a round sets at its end, and someone who has left is skipped."""
    return next((seat for seat in room.playing() if seat.id not in room.series.have_set), None)


SETTER_RULES: dict[str, SetterRule] = {
    SecretBy.SERVER: SetterRule(setter=lambda room, starter: None),
    SecretBy.HOST: SetterRule(setter=lambda room, starter: starter),
    SecretBy.TURNS: SetterRule(
        setter=lambda room, starter: _next_in_turn(room),
        round_is_over=lambda room: _next_in_turn(room) is None,
        points_are_rows_saved=True,
    ),
}
