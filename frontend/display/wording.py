"""The game's nouns in the player's language."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.models import Board
from games.play.state import Unranked
from games.rules import Mode

TIER_NAMES = {
    "master": _("Master"),
    "diamond": _("Diamond"),
    "gold": _("Gold"),
    "silver": _("Silver"),
    "bronze": _("Bronze"),
}
TROPHY_NAMES = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}

LEVEL_NAMES = {
    "easy": _("Easy"),
    "intermediate": _("Intermediate"),
    "hard": _("Hard"),
    "extreme": _("Extreme"),
    "starter": _("Starter"),
    "classic": _("Classic"),
    "custom": _("Custom"),
}
WAY_NAMES = {"server": _("Race"), "teams": _("Teams"), "turns": _("Take turns"), "host": _("I set the code")}
TEAM_NAMES = (
    _("Team Sun"),
    _("Team Moon"),
    _("Team Leaf"),
    _("Team Flame"),
    _("Team Wave"),
    _("Team Star"),
    _("Team Cloud"),
    _("Team Comet"),
    _("Team Fox"),
    _("Team Owl"),
    _("Team Bee"),
    _("Team Whale"),
)
TEAMS_EXPLAINED = _("Each team shares one board.")
WAYS_EXPLAINED = {"turns": _("You take turns to set the code."), "host": _("The host sets the code.")}
RULE_NAMES = {"pegs": _("Pegs"), "colours": _("Colours"), "rows": _("Rows"), "max_repeats": _("Copies")}
MODE_NAMES = {Mode.FEWEST_ROWS: _("Fewest rows"), Mode.FIRST_TO_CRACK: _("First to crack")}
MODE_GOALS = {Mode.FEWEST_ROWS: _("The fewest rows wins."), Mode.FIRST_TO_CRACK: _("The first to crack it wins.")}
KIND_NAMES = {
    "race": _("Race"),
    "public": _("Public race"),
    "solo": _("Solo"),
    "practice": _("Practice"),
    "puzzle": _("Puzzle"),
    "retry": _("Another try"),
    "daily": _("Daily code"),
    "challenge": _("Challenge"),
    "reply": _("Return challenge"),
}
STAGE_NAMES = {
    "nothing_counted": _("Nothing counted"),
    "right_slots": _("Right slots"),
    "counting": _("Counting"),
    "elimination": _("What is left"),
    "comparing": _("Compare two rows"),
    "supposing": _("Suppose not"),
    **{level: LEVEL_NAMES[level] for level in ("intermediate", "hard", "extreme")},
}
DIFFICULTY_NAMES = {"gentle": _("Gentle"), "tricky": _("Tricky"), "fiendish": _("Fiendish")}
DIFFICULTIES_EXPLAINED = {
    "gentle": _("One row at a time"),
    "tricky": _("Compare two rows"),
    "fiendish": _("Suppose not"),
}
STRENGTH_NAMES = {"casual": _("Casual"), "steady": _("Steady"), "expert": _("Expert")}
REACTIONS = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "nice": _("Nice one!"),
    "close": _("So close!"),
    "thinking": _("Thinking…"),
    "good_game": _("Good game!"),
}
_COLOUR_NAMES = (
    _("Red"),
    _("Yellow"),
    _("Blue"),
    _("Orange"),
    _("Violet"),
    _("Green"),
    _("Brown"),
    _("Black"),
    _("Grey"),
    _("Pink"),
)


def team_name(board: Board) -> str:
    """Empty outside a team game, and for a bot, which goes by its own name."""
    return "" if board.team is None or board.unranked != Unranked.TEAMS else str(TEAM_NAMES[board.team])


class Colour(NamedTuple):
    name: str
    letters: str


def palette() -> list[Colour]:
    """A peg carries its colour's first two letters or, if those are taken, the first and the last."""
    return _palette_in(get_language())


@cache
def _palette_in(language: str) -> list[Colour]:
    colours: list[Colour] = []
    for name in map(str, _COLOUR_NAMES):
        taken = any(colour.letters == name[:2] for colour in colours)
        colours.append(Colour(name, name[0] + name[-1] if taken else name[:2]))
    return colours
