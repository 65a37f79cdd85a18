"""A public race: people arrive for a few seconds, and someone who is alone gets bots to race."""

from datetime import datetime

from games import limits
from games.play.edit import Edit
from games.play.game import dealing, endings
from games.play.people import bots, seating
from games.play.state import Ending, Seat
from games.rules import timing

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


def settle(edit: Edit) -> None:
    if not edit.room.format.public:
        return
    if until := edit.room.gathers_until:
        if edit.now < until and len(edit.room.seated()) < limits.PEOPLE_IN_A_PUBLIC_RACE:
            return
        edit.set_room(gathers_until=None)
        edit.tell_everything()
    people = edit.room.playing()
    absent = {seat.id for seat in people if not seat.is_online}
    # Only those present race. Anyone else gets a board on arriving, and if nobody is here, it waits for the first.
    if edit.room.game is None and len(absent) < len(people):
        dealing.deal_game(edit, people, absent)
    if edit.room.running_game and len(edit.game.boards) == 1:
        _add_bots_unless_someone_is_on_the_way(edit)
    elif edit.room.running_game:
        _wait_for_nobody_who_never_played(edit)


def _add_bots_unless_someone_is_on_the_way(edit: Edit) -> None:
    unseen = [seat.seated_at for seat in edit.room.playing() if seat.away_since == seat.seated_at]
    if unseen and edit.now < max(unseen) + timing.ON_THE_WAY:
        _look_again(edit, max(unseen) + timing.ON_THE_WAY)
        return
    [board] = edit.game.boards.values()
    strength = _strength_near(edit, edit.room.seats[board.seat])
    for name in bots.NAMES[strength]:
        dealing.deal_in(edit, bots.seat_new_bot(edit, strength, name))


def _wait_for_nobody_who_never_played(edit: Edit) -> None:
    game = edit.game
    awaited = [board for board in game.boards.values() if board.is_playing]
    left_at = [away for board in awaited if not board.rows and (away := edit.room.seats[board.seat].away_since)]
    if len(left_at) < len(awaited) or len(awaited) == len(game.boards):
        return
    due_at = max(left_at) + timing.RELOAD
    if due_at <= edit.now:
        endings.end_game(edit, Ending.FINISHED, edit.now)
    else:
        _look_again(edit, due_at)


def _look_again(edit: Edit, at: datetime) -> None:
    if edit.game.due_at and at < edit.game.due_at:
        edit.set_game(due_at=at)


def _strength_near(edit: Edit, person: Seat) -> str:
    level = edit.room.settings.level
    usual = edit.world.usual_rows(person.player.id, level)
    if usual is None:
        return "casual"
    return min(BOT_ROWS[level], key=lambda strength: abs(BOT_ROWS[level][strength] - usual))
