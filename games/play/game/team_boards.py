"""A team game while it runs: the turn, late arrivals, and keeping each browser in one team."""

from collections import Counter

from msgspec.structs import replace

from games.limits import SOCKETS_PER_PLAYER, TEAM_SIZE
from games.play.edit import Edit
from games.play.game.turns import turn_of
from games.play.state import Board, Game, Room, Seat
from games.reasons import Reason
from games.rules import Refused

DEVICES_A_BOARD = 2 * SOCKETS_PER_PLAYER


def take_turn(edit: Edit, board: Board) -> None:
    """For the row that it is about to play. A turn that someone else had to take is spent all the same."""
    turn = turn_of(edit.room, edit.game, board, edit.now)
    if turn.seat != board.seat and turn.left:
        raise Refused(Reason.NOT_YOUR_TURN)
    edit.set_seat(edit.room.seats[turn.seat or board.seat], had_turn=edit.room.version + 1)


def copy_row(edit: Edit, board: Board) -> list[Board]:
    """Its latest, to each teammate who is still playing. Returns their boards."""
    copies = []
    for mate in edit.game.team_of(board):
        if mate.is_playing and mate.id != board.id:
            rows = (*mate.rows, replace(board.rows[-1], version=edit.next_version()))
            copies.append(edit.set_board(mate, rows=rows, status=board.status, row_due_at=board.row_due_at))
    return copies


def tell_of_moved_turns(edit: Edit, before: Room) -> None:
    """A row says whose turn is next. Only a state says so when someone comes, goes or resigns."""
    game, earlier = edit.room.running_game, before.running_game
    if game is None or earlier is None or game.id != earlier.id or any(change.whole for change in edit.changes):
        return
    for board in game.sides:
        was = earlier.boards.get(board.id)
        has_moved = (
            was and turn_of(before, earlier, was, edit.now).seat != turn_of(edit.room, game, board, edit.now).seat
        )
        if was and has_moved and was.row_count == board.row_count:
            edit.tell_everything()
            return


def team_for_a_latecomer(room: Room, game: Game, seat: Seat, device: str) -> int | None:
    """Their browser's, or the one that they were in when the game began, or else the smallest. None if it cannot be."""
    stopped = {board.team for board in game.sides if not board.is_playing}
    sizes = Counter(other.team for other in room.playing() if other.id != seat.id)
    has_room = [team for team in range(room.settings.teams or 0) if team not in stopped and sizes[team] < TEAM_SIZE]
    bound = _teams_seen_on(game, device) or ({seat.team} if seat.owed_board else set())
    allowed = [team for team in has_room if bound <= {team}]
    playing = Counter(board.team for board in game.boards.values() if board.is_playing)
    return min(allowed, key=lambda team: (playing[team], sizes[team]), default=None)


def catch_up(edit: Edit, board: Board) -> None:
    """A latecomer's board gets the team's rows so far, and its clock."""
    if mate := next((one for one in edit.game.team_of(board) if one.is_playing and one.id != board.id), None):
        edit.set_board(board, rows=mate.rows, row_due_at=mate.row_due_at)


def check_device(room: Room, seat: Seat | None, device: str) -> None:
    """Logging in, or handing a tablet over, must not show one browser the colours of two teams."""
    game = room.running_game
    board = game.board_at(seat.id) if game and game.in_teams and seat else None
    if game and board and _teams_seen_on(game, device) - {board.team}:
        raise Refused(Reason.OTHER_TEAM)


def note_devices(edit: Edit, board: Board) -> None:
    connected = (one.device for one in edit.room.connections.values() if one.player == board.player.id and one.device)
    edit.set_board(board, devices=tuple(dict.fromkeys([*board.devices, *connected]))[-DEVICES_A_BOARD:])


def _teams_seen_on(game: Game, device: str) -> set[int | None]:
    return {board.team for board in game.boards.values() if device in board.devices}
