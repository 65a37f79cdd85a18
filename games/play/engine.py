"""From a room and a command to the next room, or to a refusal."""

from typing import NamedTuple, assert_never

from msgspec.structs import replace

from games.play import client_messages, commands
from games.play.edit import Edit
from games.play.game import choosing_secret, endings, last_call, playing_alone, team_boards
from games.play.output.changes import Change
from games.play.people import bots, hosting, merging, presence, seating
from games.play.room import closing, matches, public_races, room_settings
from games.play.state import Game, Player, Room
from games.play.world import World
from games.protocol import outgoing

# For the asker alone: a row that was sent again gets its first answer, and a bot gets its turn.
Answer = Change | bots.Turn | None


class Decision(NamedTuple):
    room: Room  # the very same object if nothing has changed
    replaced_game: Game | None  # as it ended, if another has begun since
    new_players: list[Player]  # bots and recordings
    changes: list[Change]
    answer: Answer


def decide(room: Room, command: commands.Command, world: World) -> Decision:
    """Raises `Refused`. What time has made due comes first, so no command slips in before a sweep."""
    edit = Edit(room, world)
    choosing_secret.settle(edit)
    endings.keep_time(edit)
    last_call.settle(edit)
    hosting.keep_time(edit)
    matches.keep_time(edit)
    public_races.settle(edit)
    answer = _carry_out(edit, command)
    # Whoever has just come, gone or begun to watch may be the one whose turn it is.
    choosing_secret.settle(edit)
    last_call.settle(edit)
    matches.settle(edit)
    public_races.settle(edit)
    if room.settings.teams:
        team_boards.tell_of_moved_turns(edit, room)
    if edit.room is not room:
        edit.room = replace(edit.room, stamp=world.stamp)
    return Decision(edit.room, edit.replaced_game, edit.new_players, edit.changes, answer)


def _carry_out(edit: Edit, command: commands.Command) -> Answer:
    match command:
        case commands.ClientMessage():
            return client_messages.answer(edit, command)
        case commands.Read():
            pass
        case commands.Refresh():
            edit.tell_everything()
        case commands.Rename(player_id, name):
            seating.rename_member(edit, player_id, name)
        case commands.Attach():
            presence.attach(edit, command)
        case commands.Detach(connections):
            presence.detach(edit, connections)
        case commands.Recheck(player_id):
            presence.recheck(edit, player_id)
        case commands.Join(player_id, watching, device):
            seating.join(edit, player_id, watching=watching, device=device)
        case commands.Unseat(player_id, is_removed):
            closing.unseat(edit, player_id, is_removed=is_removed)
        case commands.SetOwner(player_id):
            seating.seat_for_owner(edit, player_id)
        case commands.SetTitle(title):
            room_settings.set_title(edit, title)
        case commands.TellOfGroup():
            edit.tell_without_storing(outgoing.GroupKept())
        case commands.StepAway(player_id, gives_up_seat):
            closing.step_away(edit, player_id, gives_up_seat=gives_up_seat)
        case commands.Close(by):
            closing.close(edit, by)
        case commands.Invite(player_id, rival_id):
            seating.invite(edit, player_id, rival_id)
        case commands.PlayAlone():
            playing_alone.start(edit, command)
        case commands.JoinPublicRace(player_id):
            public_races.arrive(edit, player_id)
        case commands.StartFromPosition():
            playing_alone.start_from_position(edit, command)
        case commands.CutShort(board_id):
            endings.cut_short(edit, board_id)
        case commands.PlayerChanged(player_id):
            seating.update_player(edit, player_id)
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
