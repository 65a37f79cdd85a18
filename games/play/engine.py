"""From a room and a command to events, or to a refusal."""

from typing import NamedTuple, assert_never

from games.play import (
    bots,
    commands,
    dealing,
    endings,
    gathering,
    hosting,
    matches,
    merging,
    messages,
    posing,
    presence,
    seating,
    setting,
)
from games.play.changes import Change
from games.play.edit import Edit
from games.play.events import Event
from games.play.state import Room
from games.play.world import World

# For the asker alone: a row that was sent again gets its first answer, and a bot gets its turn.
Answer = Change | bots.Turn | None


class Decision(NamedTuple):
    events: list[Event]
    room: Room  # with the events applied
    changes: list[Change]
    answer: Answer


def decide(room: Room, command: commands.Command, world: World) -> Decision:
    """Raises `Refused`. What time has made due comes first, so no command slips in before a sweep."""
    edit = Edit(room, world)
    setting.review(edit)
    endings.keep_time(edit)
    hosting.keep_time(edit)
    gathering.review(edit)
    answer = _carry_out(edit, command)
    # Whoever has just come, gone or begun to watch may be the one whose turn it is.
    setting.review(edit)
    matches.review(edit)
    gathering.review(edit)
    return Decision(edit.events, edit.room, edit.changes, answer)


def _carry_out(edit: Edit, command: commands.Command) -> Answer:
    match command:
        case commands.Said():
            return messages.answer(edit, command)
        case commands.Look():
            pass
        case commands.Attach():
            presence.attach(edit, command)
        case commands.Detach(connections):
            presence.detach(edit, connections)
        case commands.Recheck(player_id):
            presence.recheck(edit, player_id)
        case commands.Join(player_id):
            seating.join(edit, player_id)
        case commands.Invite(player_id, rival_id):
            seating.invite(edit, player_id, rival_id)
        case commands.PlayAlone():
            _play_alone(edit, command)
        case commands.Gather(player_id):
            gathering.arrive(edit, player_id)
        case commands.Pose():
            posing.pose(edit, command)
        case commands.Unrank():
            dealing.unrank(edit)
        case commands.Follow(player_id):
            seating.follow_player(edit, player_id)
        case commands.MergeGuest():
            merging.merge_guest(edit, command)
        case commands.Forget(player_id, away_before):
            seating.forget(edit, player_id, away_before)
        case commands.ClaimTurn(board_id):
            return bots.claim_turn(edit, board_id)
        case commands.BotRow():
            bots.play_row(edit, command)
        case _:
            assert_never(command)
    return None


def _play_alone(edit: Edit, command: commands.PlayAlone) -> None:
    seat = edit.room.seat_of(command.player) or seating.seat_person(edit, command.player)
    if command.zone:
        edit.set_settings(zone=command.zone)
    if not (edit.room.running_game or dealing.start_refusal(edit, seat, command.day)):
        dealing.start_game(edit, seat, command.day)
        if not command.ranked:
            dealing.unrank(edit)
