"""Whose turn it is to submit. It follows from who last had it and who is here, so a restart loses nothing."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.play.state import Board, Game, Room
from games.rules import timing


class Turn(NamedTuple):
    seat: int | None  # None once the team has stopped
    left: timedelta  # until anyone in the team may submit


def turn_of(room: Room, game: Game, board: Board, now: datetime) -> Turn:
    team = game.team_of(board)
    latest = max(team, key=lambda one: room.seats[one.seat].had_turn)
    first = team.index(latest) + 1 if room.seats[latest.seat].had_turn else 0
    in_order = [one for one in team[first:] + team[:first] if one.is_playing]
    if not in_order:
        return Turn(None, timedelta())
    holder = next((one for one in in_order if room.seats[one.seat].is_online), in_order[0])
    waited = max(timedelta(), game.elapsed(now) - timedelta(milliseconds=holder.time_ms))
    left = timing.TURN - waited
    if holder.row_due_at:
        left = min(left, holder.row_due_at - timing.OPEN_BEFORE_TIME_IS_UP - now)
    return Turn(holder.seat, max(timedelta(), left))
