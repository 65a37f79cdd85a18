"""A public race before its start: people arrive for a few seconds, and bots keep a lone one company."""

from games import limits
from games.play import bots, dealing, seating
from games.play.edit import Edit
from games.play.events import GatheringEnded
from games.play.state import Seat

# Seconds. Ample for a careful player, and short enough that an idler keeps nobody from their result for long.
TIME_LIMITS = {"easy": 240, "intermediate": 360, "hard": 720, "extreme": 1200}

# The mean rows of each bot, as `make bench-coach` measures them.
BOT_ROWS = {
    "easy": {"casual": 5.5, "steady": 4.6, "expert": 3.9},
    "intermediate": {"casual": 7.2, "steady": 6.1, "expert": 5.2},
    "hard": {"casual": 8.5, "steady": 7.3, "expert": 6.3},
    "extreme": {"casual": 9.1, "steady": 8.1, "expert": 7.1},
}


def arrive(edit: Edit, player_id: int) -> None:
    """Too late is no refusal, which would undo the start that this very command may have made due."""
    if edit.room.gathers_until:
        seating.join(edit, player_id)


def review(edit: Edit) -> None:
    until = edit.room.gathers_until
    if until is None or (edit.now < until and len(edit.room.seated()) < limits.PEOPLE_IN_A_PUBLIC_RACE):
        return
    edit.record(GatheringEnded())
    people = edit.room.playing()
    if not people:
        edit.tell_everything()
        return
    if len(people) == 1:
        strength = _strength_near(edit, people[0])
        for name in bots.NAMES[strength]:
            bots.seat_new_bot(edit, strength, name)
    dealing.deal_game(edit, edit.room.playing())


def _strength_near(edit: Edit, person: Seat) -> str:
    level = edit.room.settings.level
    usual = edit.world.usual_rows(person.player.id, level)
    if usual is None:
        return "casual"
    return min(BOT_ROWS[level], key=lambda strength: abs(BOT_ROWS[level][strength] - usual))
