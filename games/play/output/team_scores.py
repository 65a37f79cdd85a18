"""The teams' score, in the terms of single players."""

from msgspec.structs import replace

from games.play.state import Room, TeamScore


def as_single_players(room: Room, viewer: int | None = None) -> Room:
    """The room as if one member were each whole team, for whatever works out what a score means."""
    if room.settings.teams is None:
        return room
    best_last = sorted(room.seats.values(), key=lambda seat: (seat.id == viewer, seat.is_seated, seat.is_online))
    members = {seat.team: seat for seat in best_last if seat.team is not None}
    scores = {seat.id: room.series.teams[team] for team, seat in members.items() if team in room.series.teams}
    series = replace(
        room.series,
        rows_saved={seat: score.rows_saved for seat, score in scores.items()},
        places={seat: score.place for seat, score in scores.items() if score.place},
    )
    seats = {seat.id: replace(seat, points=scores.get(seat.id, TeamScore()).points) for seat in members.values()}
    return replace(room, seats=seats, series=series)
