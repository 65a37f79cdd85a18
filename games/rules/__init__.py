"""The rules of Codebreaker. Standard library only; time and randomness come in as arguments."""

from games.rules.board import Move, Status, play
from games.rules.levels import LEVELS, Level
from games.rules.pegs import Code, Guess, read_code, read_pegs, write_pegs
from games.rules.refused import Refused
from games.rules.scoring import Hint, score
from games.rules.secret import draw_secret
from games.rules.standings import Finish, Mode, is_settled, places

__all__ = [
    "LEVELS",
    "Code",
    "Finish",
    "Guess",
    "Hint",
    "Level",
    "Mode",
    "Move",
    "Refused",
    "Status",
    "draw_secret",
    "is_settled",
    "places",
    "play",
    "read_code",
    "read_pegs",
    "score",
    "write_pegs",
]
