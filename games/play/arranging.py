"""What the host changes between games."""

from msgspec import UNSET, structs

from games.play.edit import Edit
from games.play.state import Series
from games.protocol import incoming
from games.reasons import Reason
from games.rules import Refused
from games.rules.head_start import longest_head_start
from games.rules.levels import CUSTOM, custom_level


def configure(edit: Edit, message: incoming.Configure) -> None:
    before = edit.room
    chosen = {name: value for name, value in structs.asdict(message).items() if value is not UNSET}
    if asked := chosen.pop("rules", None):
        chosen |= {"level": CUSTOM, "custom": custom_level(**structs.asdict(asked))}
    elif "level" in chosen:
        chosen["custom"] = before.settings.rules if chosen["level"] == CUSTOM else None
    edit.set_settings(**chosen)

    settings = edit.room.settings
    if (settings.rounds, settings.secret_by) != (before.settings.rounds, before.settings.secret_by):
        edit.set_series(Series())  # a match cannot go on under other terms
    for seat in before.seats.values():
        edit.set_seat(seat, head_start=min(seat.head_start, longest_head_start(settings.rules)))
    edit.tell_room()
    if (edit.room.series, edit.room.seats) != (before.series, before.seats):
        edit.tell_everything()


def give_head_start(edit: Edit, message: incoming.HeadStart) -> None:
    seat = edit.room.seats.get(message.seat)
    if seat is None or not seat.is_seated:
        raise Refused(Reason.NO_SUCH_SEAT)
    if not 0 <= message.pegs <= longest_head_start(edit.room.settings.rules):
        raise Refused(Reason.BAD_HEAD_START)
    edit.tell_seat(edit.set_seat(seat, head_start=message.pegs))
