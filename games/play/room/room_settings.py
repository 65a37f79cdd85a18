"""What the host changes between games."""

from msgspec import UNSET, structs

from games.names import clean_name
from games.play.edit import Edit
from games.play.room import matches, teams
from games.play.state import Room, SecretBy, Series, Settings
from games.protocol import incoming
from games.reasons import Reason
from games.rules import Refused
from games.rules.head_start import longest_head_start
from games.rules.levels import CUSTOM, custom_level


def configure(edit: Edit, message: incoming.Configure) -> None:
    before, is_mid_round = edit.room, matches.is_mid_round(edit)
    chosen = {name: value for name, value in structs.asdict(message).items() if value is not UNSET}
    if asked := chosen.pop("rules", None):
        chosen |= {"level": CUSTOM, "custom": custom_level(**structs.asdict(asked))}
    elif "level" in chosen:
        chosen["custom"] = before.settings.rules if chosen["level"] == CUSTOM else None
    edit.set_settings(**_way_to_play(chosen) | chosen)

    settings = edit.room.settings
    if settings.teams is not None and settings.secret_by != SecretBy.SERVER:
        raise Refused(Reason.BAD_TEAMS)
    if settings.teams != before.settings.teams:
        teams.share_out(edit)
    if _ends_the_score(before, settings, is_mid_round):
        matches.reset_score(edit)
    elif (settings.rounds, settings.secret_by) != (before.settings.rounds, before.settings.secret_by):
        edit.set_room(series=Series())
    longest = longest_head_start(settings.rules)
    edit.set_seats([seat for seat in edit.room.seats.values() if seat.head_start > longest], head_start=longest)
    edit.tell_room()
    if (edit.room.series, edit.room.seats) != (before.series, before.seats):
        edit.tell_everything()


def shuffle_teams(edit: Edit) -> None:
    if edit.room.settings.teams is None:
        raise Refused(Reason.BAD_TEAMS)
    teams.share_out(edit, at_random=True)
    matches.reset_score(edit)
    edit.tell_everything()


def _way_to_play(chosen: dict[str, object]) -> dict[str, object]:
    """Teams and a setter are ways to play, so choosing either gives up the other."""
    if chosen.get("teams") is not None:
        return {"secret_by": SecretBy.SERVER}
    return {"teams": None} if chosen.get("secret_by", SecretBy.SERVER) != SecretBy.SERVER else {}


def _ends_the_score(before: Room, settings: Settings, is_mid_round: bool) -> bool:
    """The points of a match, or of turns, cannot be added to under other terms."""
    old, series = before.settings, before.series
    took_turns = old.secret_by == SecretBy.TURNS
    if settings.teams != old.teams:
        return True
    if (settings.rounds, settings.secret_by) != (old.rounds, old.secret_by):
        return took_turns or old.teams is not None or bool(old.rounds and series.round)
    if series.round == 0 or not (old.rounds or took_turns):
        return False
    if old.rounds and not series.over:
        return (settings.mode, settings.rules) != (old.mode, old.rules)
    return is_mid_round and settings.rules != old.rules


def set_title(edit: Edit, typed: str) -> None:
    """A blank one takes it away. Between strangers it would be a way to send any text."""
    if edit.room.among_strangers:
        raise Refused(Reason.NO_TITLE_HERE)
    try:
        edit.set_settings(title=clean_name(typed) if typed.strip() else "")
    except Refused:
        raise Refused(Reason.BAD_TITLE) from None
    edit.tell_room()


def give_head_start(edit: Edit, message: incoming.HeadStart) -> None:
    seat = edit.room.seats.get(message.seat)
    if seat is None or not seat.is_seated:
        raise Refused(Reason.NO_SUCH_SEAT)
    if message.pegs and edit.room.settings.teams:
        raise Refused(Reason.BAD_TEAMS)
    if not 0 <= message.pegs <= longest_head_start(edit.room.settings.rules):
        raise Refused(Reason.BAD_HEAD_START)
    edit.tell_seat(edit.set_seat(seat, head_start=message.pegs))
