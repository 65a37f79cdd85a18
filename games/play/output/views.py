"""A room as messages for one viewer. They are built by listing what goes out, never by deleting."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import UNSET, UnsetType

from games.play.formats import SKILL_KINDS
from games.play.game.turns import Turn, turn_of
from games.play.output.needs import need_of
from games.play.output.team_scores import as_single_players
from games.play.output.visibility import Visible, knows_secret, setter_of, shown_places, visible
from games.play.state import Board, Game, LastCall, Room, Seat, by_arrival
from games.protocol import outgoing
from games.rules import Guess, Status
from games.rules.head_start import free_rows
from games.rules.timing import milliseconds, number_of


def state_for(room: Room, player_id: int | None, now: datetime, *, on_screen: bool = False) -> outgoing.State:
    """A state `on_screen` is for a whole room to look at, so it has only what a spectator sees of the game."""
    game = None if room.is_due_a_fresh_start(now) else room.game
    dealt = {board.seat for board in game.boards.values()} | {game.setter} if game else set()
    kept = dealt | set(room.series.places)
    shown = sorted((seat for seat in room.seats.values() if seat.is_seated or seat.id in kept), key=by_arrival)
    you = next((seat.id for seat in shown if seat.player.id == player_id and seat.is_seated), None)
    removed = room.removed() if you is not None and you == room.hosting.owner else []
    return outgoing.State(
        version=room.version,
        room=room_view(room),
        you=you,
        seats=seat_views(room, shown),
        game=_game_view(room, game, None if on_screen else player_id, now) if game else None,
        match=_match_view(room, None if on_screen else you),
        have_set=room.series.have_set or UNSET,
        gathering_ms=milliseconds(room.gathers_until - now) if room.gathers_until else UNSET,
        removed=[outgoing.RemovedView(seat.id, seat.name) for seat in removed] or UNSET,
        team_scores=_team_scores(room) or UNSET,
    )


def row_message(
    game: Game, board: Board, number: int, status: str, allowed: Visible, now: datetime, turn: Turn | None
) -> outgoing.Row:
    row = board.rows[number - 1]
    view = _row_view(row.pegs, row.exact, row.misplaced, allowed)
    left_ms = _row_ms(board, now) if status == Status.PLAYING else UNSET
    message = outgoing.Row(
        row.version, game.id, board.seat, number, view.exact, view.misplaced, status, view.pegs, view.shown, left_ms
    )
    if row.by:
        message.by = row.by
    if turn:
        message.turn, message.turn_ms = turn.seat, milliseconds(turn.left)
    return message


def room_view(room: Room) -> outgoing.RoomView:
    settings, allows = room.settings, room.format
    owner = room.owner.id if room.owner and room.owner.is_seated else None
    return outgoing.RoomView(
        code=room.code,
        title=settings.title,
        kind=room.kind,
        format=outgoing.FormatView(
            shared=allows.shared,
            hosted=allows.hosted,
            timed=allows.timed,
            scored=allows.scored,
            ranked=allows.ranked,
            averaged=allows.averaged,
            coached=allows.coached,
            challengeable=allows.challengeable,
            public=allows.public,
            attempts=allows.attempts,
        ),
        level=settings.level,
        rules=settings.rules,
        codes=settings.rules.secret_count,
        secret_by=settings.secret_by,
        rounds=settings.rounds,
        teams=settings.teams,
        mode=settings.mode,
        time_limit=settings.time_limit,
        hide_hints=settings.hide_hints,
        locked=settings.locked,
        muted=settings.muted,
        just_for_fun=settings.just_for_fun,
        automatic_last_call=settings.automatic_last_call,
        unranked=settings.unranked or None,
        host=room.hosting.stand_in or owner,
        owner=owner,
        caretaker=room.has_caretaker,
    )


def seat_views(room: Room, seats: Iterable[Seat]) -> list[outgoing.SeatView]:
    numbers = {seat_id: number for number, seat_id in enumerate(sorted(room.seats), start=1)}
    return [_seat_view(seat, numbers[seat.id], room.series.places.get(seat.id)) for seat in seats]


def _seat_view(seat: Seat, number: int, match_place: int | None) -> outgoing.SeatView:
    return outgoing.SeatView(
        id=seat.id,
        number=number,
        name="" if seat.is_removed else seat.name,
        face=seat.player.face,
        kind=seat.player.kind,
        online=seat.is_online,
        seated=seat.is_seated,
        watching=seat.watching,
        ready=seat.ready,
        learning=seat.learning,
        points=seat.points,
        head_start=seat.head_start,
        team=seat.team,
        strength=seat.player.strength or UNSET,
        removed=seat.is_removed or UNSET,
        match_place=match_place or UNSET,
    )


def _match_view(room: Room, seat_id: int | None) -> outgoing.MatchView | None:
    series, rounds = room.series, room.settings.rounds
    if not (rounds and series.round):
        return None
    need, decided_by = need_of(room, seat_id) or UNSET, _decided_by(as_single_players(room))
    return outgoing.MatchView(series.round, rounds, series.over, series.winners, decided_by or UNSET, need)


def _decided_by(room: Room) -> str:
    series = room.series
    if not series.over:
        return ""
    played = [room.seats[seat] for seat in series.rows_saved if seat in room.seats]
    placed = sorted((seat for seat in played if seat.id in series.places), key=lambda seat: series.places[seat.id])
    if any(seat.points > (placed[0].points if placed else 0) for seat in played):
        return "leaving"
    if len(series.winners) != 1 or len(placed) < 2 or placed[0].points != placed[1].points:
        return ""
    return "time" if series.rows_saved[placed[0].id] == series.rows_saved[placed[1].id] else "rows"


def _game_view(room: Room, game: Game, player_id: int | None, now: datetime) -> outgoing.GameView:
    elapsed = game.elapsed(game.ended_at or now)
    elapsed_ms = milliseconds(elapsed)
    removed = {board.id for board in game.boards.values() if room.seats[board.seat].is_removed}
    places = shown_places({board.id: board.place for board in game.boards.values()}, removed)
    own_board, boards = game.board_of(player_id), game.boards.values()
    cracked = own_board is not None and own_board.is_won
    is_setter = player_id is not None and player_id == setter_of(room, game)
    sides = game.sides
    winners = sorted((board for board in sides if board.is_won), key=lambda board: board.rows[-1].version)
    order = {one.id: number for number, side in enumerate(winners, start=1) for one in game.team_of(side) if one.is_won}

    def view_of(board: Board) -> outgoing.BoardView:
        allowed = visible(game, now, own=board is own_board, knows=cracked or is_setter)
        view = _board_view(room, game, board, places, allowed)
        view.cracked = order.get(board.id, UNSET)
        if board.row_due_at and not room.is_absent(board):
            view.row_ms = _row_ms(board, now)
        return view

    return outgoing.GameView(
        id=game.id,
        number=game.number,
        phase="over" if game.is_over else "setting" if game.is_being_set else "playing",
        setter=game.setter,
        setter_name=_name_played_under(room.seats[game.setter], game.setter_name) if game.setter else UNSET,
        drawn=game.drawn or UNSET,
        called_off=game.called_off or UNSET,
        last_call=game.last_call == LastCall.ON if game.last_call and not game.is_over else UNSET,
        setting_ms=milliseconds(game.setting_until - now) if game.setting_until else UNSET,
        level=game.level,
        rules=game.rules,
        mode=game.mode,
        starts_in_ms=0 if game.is_over else milliseconds(-elapsed),
        elapsed_ms=elapsed_ms,
        ends_in_ms=milliseconds(game.time_limit_at - now) if game.time_limit_at and not game.is_over else None,
        quiet_ms=max(0, elapsed_ms - max((board.time_ms for board in boards), default=0)),
        boards=[view_of(board) for board in boards],
        secret=game.secret if is_setter or knows_secret(game, now, cracked=cracked) else UNSET,
        day=game.day or UNSET,
        difficulty=game.difficulty or UNSET,
        late=game.late or UNSET,
        day_number=number_of(game.day) if game.day else UNSET,
        ending=game.ending or UNSET,
        replay=game.slug if game.is_over else UNSET,
        teams=_team_views(room, game, sides, now) if game.in_teams else UNSET,
    )


def _team_views(room: Room, game: Game, sides: list[Board], now: datetime) -> list[outgoing.TeamView]:
    views = []
    for side in sides:
        turn, seats = turn_of(room, game, side, now), [board.seat for board in game.team_of(side)]
        views.append(outgoing.TeamView(side.team or 0, seats, turn.seat, milliseconds(turn.left)))
    return sorted(views, key=lambda view: view.team)


def _team_scores(room: Room) -> list[outgoing.TeamScoreView]:
    scores = sorted(room.series.teams.items())
    return [outgoing.TeamScoreView(team, score.points, score.place or UNSET) for team, score in scores]


def _board_view(room: Room, game: Game, board: Board, places: dict[int, int], allowed: Visible) -> outgoing.BoardView:
    rows = [_row_view(row.pegs, row.exact, row.misplaced, allowed, row.by) for row in board.rows]
    given = [_row_view(pegs, *hint, allowed) for pegs, hint in free_rows(game.secret, board.given)]
    view = outgoing.BoardView(board.seat, board.status, rows, given)
    view.timed_out = board.timed_out or UNSET
    view.name, view.absent = _name_played_under(room.seats[board.seat], board.name), board.absent or UNSET
    if allowed.pegs and board.is_playing and not board.unranked and board.kind in SKILL_KINDS:
        view.at_stake = True
    if board.id in places:
        view.time_ms, view.place, view.points = board.time_ms, places[board.id], board.points
    return view


def _row_ms(board: Board, now: datetime) -> int | UnsetType:
    return milliseconds(board.row_due_at - now) if board.row_due_at else UNSET


def _name_played_under(seat: Seat, name: str) -> str | UnsetType:
    return name if name and name != seat.name and not seat.is_removed else UNSET


def _row_view(pegs: Guess, exact: int, misplaced: int, allowed: Visible, by: int | None = None) -> outgoing.RowView:
    return outgoing.RowView(
        exact=exact if allowed.hints else None,
        misplaced=misplaced if allowed.hints else None,
        pegs=pegs if allowed.pegs else UNSET,
        shown=pegs if allowed.shown else UNSET,
        by=by or UNSET,
    )
