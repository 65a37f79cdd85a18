"""A row that is being built. It changes nothing, so it is passed on without the engine, a lock or a write."""

from games.play.output.changes import Change
from games.play.output.visibility import knowers
from games.play.state import Room
from games.protocol import incoming, outgoing


def pass_on(room: Room, player_id: int | None, draft: incoming.Draft) -> Change:
    """Its `knowers_text` is also the sender's answer. One that is late or makes no sense has no knowers."""
    seat, game = room.seat_of(player_id), room.running_game
    board = game.board_of(player_id) if game and game.id == draft.game else None
    audience: list[int] = []
    if game and board and board.is_playing and draft.row == board.row_count + 1:
        colours = {None, *range(game.rules.colours)}
        if len(draft.pegs) == game.rules.pegs and colours.issuperset(draft.pegs):
            mates = (other for other in game.team_of(board) if other.is_playing and other is not board)
            audience = [*knowers(room, game), *(mate.player.id for mate in mates)]
    message = outgoing.Drafted(draft.game, seat.id if seat else None, draft.row, draft.pegs)
    return Change(room.code, None, knowers=tuple(audience), knowers_text=outgoing.encode(message))
