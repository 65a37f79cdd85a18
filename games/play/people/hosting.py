"""Who owns a room and who acts as its host, so that nobody can block it by going away."""

from games.limits import HOST_AWAY
from games.play.edit import Edit
from games.play.state import PlayerKind, Seat
from games.reasons import Reason
from games.rules import Refused


def settle(edit: Edit, heir: Seat | None = None) -> None:
    """Call this whenever a seat comes, goes or changes presence. Calling it again changes nothing."""
    if edit.room.format.public:
        return
    before = edit.room.hosting
    people = [seat for seat in edit.room.seated() if _may_host(edit, seat)]
    present = next((seat for seat in people if seat.is_online), None)
    if edit.room.is_a_groups:  # it stays the group's owner's, seated or not
        owner = heir or edit.room.owner
    else:
        owner = heir or next((seat for seat in people if seat.id == before.owner), None)
        owner = owner or present or next(iter(people), None)

    stand_in, due_at = None, None
    if edit.room.format.hosted and owner and owner.away_since:
        if owner.is_seated and edit.now < owner.away_since + HOST_AWAY:
            due_at = owner.away_since + HOST_AWAY
        elif present:
            stand_in = present.id
    owner_id = owner.id if owner else None
    edit.set_hosting(owner=owner_id, stand_in=stand_in, stand_in_due_at=due_at)
    if (owner_id, stand_in) != (before.owner, before.stand_in):
        edit.tell_room()
    if owner_id != before.owner and edit.room.removed():
        edit.tell_everything()  # the list of removed players passes on


def keep_time(edit: Edit) -> None:
    due_at = edit.room.hosting.stand_in_due_at
    if due_at and due_at <= edit.now:
        settle(edit)


def hand_over(edit: Edit, heir: Seat) -> None:
    if edit.room.is_a_groups:
        raise Refused(Reason.GROUP_OWNS_ROOM)
    if not (_may_host(edit, heir) and heir.is_seated):
        raise Refused(Reason.NO_SUCH_SEAT)
    settle(edit, heir)


def _may_host(edit: Edit, seat: Seat) -> bool:
    return seat.player.is_person and not (seat.player.kind == PlayerKind.PUPIL and edit.room.format.hosted)
