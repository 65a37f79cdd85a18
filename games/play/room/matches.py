"""Rounds, and the matches that are made of them."""

from games.play.edit import Edit
from games.play.game.modes import rows_saved
from games.play.room import teams
from games.play.room.setters import SETTER_RULES
from games.play.state import Room, Seat, Series


def next_setter(edit: Edit, starter: Seat) -> Seat | None:
    """Moves the series on to the game that is about to start."""
    settings, series = edit.room.settings, edit.room.series
    rule = SETTER_RULES[settings.secret_by]
    if settings.rounds and (series.over or series.round == 0):
        reset_score(edit)
    if edit.room.series.round == 0:
        edit.set_series(first_game=edit.room.game.number + 1 if edit.room.game else 1)
    if edit.room.series.round == 0 or rule.round_is_over(edit.room):
        edit.set_series(round=edit.room.series.round + 1, have_set=())
    if setter := rule.setter(edit.room, starter):
        edit.set_series(have_set=(*edit.room.series.have_set, setter.id))
    return setter


def reset_score(edit: Edit) -> None:
    edit.set_seats(edit.room.seats.values(), points=0)
    edit.set_room(series=Series())


def is_mid_round(edit: Edit) -> bool:
    """Whether some have had their turn to set, and others are still to."""
    room = edit.room
    return (
        bool(room.series.have_set)
        and not room.series.over
        and not SETTER_RULES[room.settings.secret_by].round_is_over(room)
    )


def merge_seats(edit: Edit, source: Seat, target: Seat, both_played: bool) -> None:
    """One seat takes over another's score. If both played one game, only the better counts, so none counts twice."""
    series = edit.room.series
    counted = [max(target, source, key=lambda seat: seat.points)] if both_played else [target, source]
    edit.set_seat(target, points=sum(seat.points for seat in counted))
    edit.set_seat(source, points=0)

    def added(totals: dict[int, int]) -> dict[int, int]:
        merged = {seat: total for seat, total in totals.items() if seat != source.id}
        if source.id in totals:
            merged[target.id] = sum(totals.get(seat.id, 0) for seat in counted)
        return merged

    places = dict(series.places)
    if place := places.pop(source.id, None):
        places[target.id] = min(place, places.get(target.id, place))
    have_set = tuple(dict.fromkeys(target.id if seat == source.id else seat for seat in series.have_set))
    totals = {"rows_saved": added(series.rows_saved), "time_ms": added(series.time_ms)}
    edit.set_series(have_set=have_set, places=places, **totals)


def count_game(edit: Edit) -> None:
    """Counting rows saved, and not rows used, makes a game that someone was absent from a miss."""
    game, series = edit.game, edit.room.series
    if game.in_teams:
        teams.count_game(edit)
    if game.called_off:
        _give_turn_back(edit)
    elif edit.room.settings.rounds:
        saved, time_ms = dict(series.rows_saved), dict(series.time_ms)
        for board in game.boards.values():
            saved[board.seat] = saved.get(board.seat, 0) + rows_saved(game, board)
            time_ms[board.seat] = time_ms.get(board.seat, 0) + (board.time_ms if board.is_won else 0)
        edit.set_series(rows_saved=saved, time_ms=time_ms)
        _end_if_complete(edit)


def _give_turn_back(edit: Edit) -> None:
    series = edit.room.series
    edit.set_series(have_set=tuple(seat for seat in series.have_set if seat != edit.game.setter))
    if SETTER_RULES[edit.room.settings.secret_by].round_is_over(edit.room):  # then the next start would move on a round
        edit.set_series(round=series.round - 1)


def keep_time(edit: Edit) -> None:
    if edit.room.series.round and edit.room.is_due_a_fresh_start(edit.now):
        reset_score(edit)
        edit.tell_everything()


def settle(edit: Edit) -> None:
    """A match is also complete when the last player due to set has left."""
    if _end_if_complete(edit):
        edit.tell_everything()


def _end_if_complete(edit: Edit) -> bool:
    room, series = edit.room, edit.room.series
    is_last_round = series.round == room.settings.rounds and not series.over
    if not is_last_round or room.running_game or not SETTER_RULES[room.settings.secret_by].round_is_over(room):
        return False
    places = teams.place_in_match(edit) if room.settings.teams else _places_in_match(room)
    edit.set_series(over=True, places=places)
    for seat in edit.room.champions:
        edit.set_seat(seat, matches_won=seat.matches_won + 1)
    return True


def _places_in_match(room: Room) -> dict[int, int]:
    scores = {
        seat.id: (seat.points, room.series.rows_saved[seat.id], -room.series.time_ms.get(seat.id, 0))
        for seat in room.seated()
        if seat.id in room.series.rows_saved
    }
    return {seat: 1 + sum(other > score for other in scores.values()) for seat, score in scores.items()}
