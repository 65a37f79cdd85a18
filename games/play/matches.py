"""Rounds, and the matches that are made of them."""

from msgspec.structs import replace

from games.play.edit import Edit
from games.play.state import Seat, Series
from games.play.ways import WAYS, rows_saved


def next_setter(edit: Edit, starter: Seat) -> Seat | None:
    """Moves the series on to the game that is about to start."""
    settings, series = edit.room.settings, edit.room.series
    way = WAYS[settings.secret_by]
    if settings.rounds and (series.over or series.round == 0):
        reset_score(edit)
    if edit.room.series.round == 0 or way.round_is_over(edit.room):
        edit.set_series(replace(edit.room.series, round=edit.room.series.round + 1, have_set=()))
    if setter := way.setter(edit.room, starter):
        edit.set_series(replace(edit.room.series, have_set=(*edit.room.series.have_set, setter.id)))
    return setter


def reset_score(edit: Edit) -> None:
    for seat in edit.room.seats.values():
        edit.set_seat(seat, points=0)
    edit.set_series(Series())


def merge_seats(edit: Edit, source: int, target: int) -> None:
    """One seat takes over another's part in the series."""
    series = edit.room.series
    saved = dict(series.rows_saved)
    if source in saved:
        saved[target] = saved.get(target, 0) + saved.pop(source)

    def moved(seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(target if seat == source else seat for seat in seats))

    edit.set_series(replace(series, rows_saved=saved, have_set=moved(series.have_set), winners=moved(series.winners)))


def count_game(edit: Edit) -> None:
    """Counting rows saved, and not rows used, makes a game that someone was absent from a miss."""
    game, series = edit.game, edit.room.series
    if edit.room.settings.rounds:
        before = series.rows_saved
        saved = {
            board.seat: before.get(board.seat, 0) + rows_saved(game.rules, board) for board in game.boards.values()
        }
        edit.set_series(replace(series, rows_saved=before | saved))
        _end_if_complete(edit)


def review(edit: Edit) -> None:
    """A match is also complete when the last player due to set has left."""
    if _end_if_complete(edit):
        edit.tell_everything()


def _end_if_complete(edit: Edit) -> bool:
    room, series = edit.room, edit.room.series
    is_last_round = series.round == room.settings.rounds and not series.over
    if not is_last_round or room.running_game or not WAYS[room.settings.secret_by].round_is_over(room):
        return False
    scores = {
        seat.id: (seat.points, series.rows_saved[seat.id]) for seat in room.seated() if seat.id in series.rows_saved
    }
    winners = tuple(seat for seat, score in scores.items() if score == max(scores.values()))
    edit.set_series(replace(series, over=True, winners=winners))
    return True
