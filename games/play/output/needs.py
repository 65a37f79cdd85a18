"""What a player needs from a match's last round. Each answer is enough by itself, whatever else happens.

| Kind | Says |
|---|---|
| `safe` | Nobody can catch you |
| `crack_in` | Crack it in `amount` rows, and you win |
| `stay_within` | Use at most `amount` rows more than `seat`, and you stay ahead of them |
| `beat_by` | Use `amount` rows fewer than `seat`, and you pass them |
| `first_to_win`, `first_to_pass` | Crack it first, and you win, or pass `seat` |
| `outscore` | Score `amount` points more than `seat`, and you pass them |
"""

from games.play.output.team_scores import as_single_players
from games.play.state import Room, Seat, SecretBy
from games.protocol.outgoing import NeedView
from games.rules import Mode

# It is mostly luck to crack a code in fewer rows, or to beat someone by more, so a nearer goal is told instead.
LIKELY_ROWS = 4


def need_of(room: Room, seat_id: int | None) -> NeedView | None:
    room = as_single_players(room, seat_id)
    settings, own = room.settings, room.seats.get(seat_id or 0)
    if own is None or own.watching or room.running_game or room.series.round + 1 != settings.rounds:
        return None
    if settings.secret_by == SecretBy.HOST and own.id == room.hosting.host:
        return None
    # Someone who has left may yet come back.
    best_other = max((seat.points for seat in room.seats.values() if seat is not own), default=0)
    rivals = sorted((seat for seat in room.playing() if seat is not own), key=lambda seat: -seat.points)
    if not rivals:
        return None
    ahead = [rival for rival in rivals if rival.points >= own.points]
    if settings.secret_by == SecretBy.TURNS:
        return _in_turns(room, own, ahead)
    if settings.mode == Mode.FIRST_TO_CRACK:
        return _first_to_crack(room, own, best_other, ahead)
    rows, lead = settings.rules.rows, own.points - best_other
    if lead > rows:
        return NeedView("safe")
    if lead >= LIKELY_ROWS:
        return NeedView("crack_in", lead)
    if not ahead:
        return NeedView("stay_within", own.points - rivals[0].points - 1, rivals[0].id)
    rival = next((rival for rival in ahead if rival.points - own.points < LIKELY_ROWS), ahead[-1])
    gap = rival.points - own.points
    return NeedView("beat_by", gap + 1, rival.id) if gap < rows - 1 else None


def _in_turns(room: Room, own: Seat, ahead: list[Seat]) -> NeedView | None:
    is_between_rounds = all(seat.id in room.series.have_set for seat in room.playing())
    return NeedView("outscore", ahead[0].points - own.points + 1, ahead[0].id) if ahead and is_between_rounds else None


def _first_to_crack(room: Room, own: Seat, best_other: int, ahead: list[Seat]) -> NeedView | None:
    """The winner scores one for each board, and nobody else scores. Only those who are here are sure of a board."""
    setter = room.hosting.host if room.settings.secret_by == SecretBy.HOST else None
    total = own.points + sum(seat.is_online and seat.id != setter for seat in room.playing())
    if total > best_other:
        return NeedView("first_to_win")
    rival = next((rival for rival in ahead if rival.points < total), None)
    return NeedView("first_to_pass", seat=rival.id) if rival else None
