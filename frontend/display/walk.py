"""What `game/board.html` and `game/row.html` need to step through a board."""

from frontend.display import review_words
from frontend.display.deductions import Known
from games.queries import coaching
from games.queries.replays import Replay


def walk_through(replay: Replay) -> dict[str, object]:
    game, board = replay.game, replay.subject.board
    played = [(row.pegs or (), row.hint) for row in replay.subject.rows]
    known = Known(game.rules, [*board.free_rows, *played], len(board.free_rows))
    context: dict[str, object] = {
        "replay": replay,
        "game": game,
        "board": board,
        "team": replay.subject.team,
        "free_rows": [(known.label(number), *row) for number, row in enumerate(board.free_rows, start=1)],
    }
    if replay.secret and (rows := coaching.stored_review(board)):
        described = review_words.describe(known, rows[: len(played)])
        context |= {
            "rows": described,
            "is_whole": len(rows) == board.row_count,
            "summary": review_words.summary(known, described),
        }
    return context
