"""Merging a guest into another player: on logging in, and on carrying on from another device.

Everything moves, but no board stays ranked, or anyone could play in many browsers and merge only the good games.
"""

from collections.abc import Callable

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.models import Challenge, Game, Player, Seat, Training
from games.play import commands
from games.play.state import PlayerKind, SeatStatus
from games.reasons import Reason
from games.rules import Refused
from games.store import cache, transactions


def merge_guest(guest: Player, player: Player) -> None:
    """All or nothing. It does nothing if they are no longer a guest, so it is safe to repeat."""
    while True:
        codes = _rooms_affected(guest, player)
        with transaction.atomic():
            cache.lock_rooms(codes)
            locked = Player.objects.select_for_update(no_key=True).order_by("pk").in_bulk([guest.pk, player.pk])
            guest, player = locked[guest.pk], locked[player.pk]
            if guest == player or guest.merged_into_id or not guest.is_guest:
                return
            if player.merged_into_id or player.kind == PlayerKind.DELETED:
                raise Refused(Reason.SIGNED_OUT)
            # With the guest locked they can enter no new room. Rooms are locked first, so one just entered means
            # starting again.
            if _rooms_affected(guest, player) <= codes:
                _merge(guest, player, sorted(codes))
                return


def _merge(guest: Player, player: Player, codes: list[str]) -> None:
    seats = list(guest.seats.all())
    _ask_all({code: commands.Unrank() for code in _open_dailies_known_to(guest, player)})
    shared = _both_played(guest, player)
    _ask_all({code: commands.MergeGuest(guest.pk, player.pk, code in shared) for code in codes})
    for move in dict.fromkeys(MOVED_BY.values()):
        move(guest, player)
    _move_to_own_seats(seats, player)
    Player.objects.filter(pk=guest.pk).update(name="", merged_into=player)
    cache.forget(codes)
    _ask_all({code: commands.Recheck(guest.pk) for code in codes})  # shows each room with its finished game moved


def _move_boards(guest: Player, player: Player) -> None:
    """A player has one board in a game. Of two, one without rows gives way, and otherwise the guest's stays behind."""
    theirs = guest.boards.finished()
    player.boards.filter(row_count=0, game__in=theirs.filter(row_count__gt=0).values("game")).delete()
    guest.boards.update(ranked=False)
    theirs.exclude(Exists(player.boards.filter(game=OuterRef("game")))).update(player=player)


def _move_to_own_seats(guest_seats: list[Seat], player: Player) -> None:
    """Where both had a seat. A removed seat keeps its boards, which stay off the screens."""
    rooms = [seat.room_id for seat in guest_seats]
    own_seats = {seat.room_id: seat for seat in player.seats.filter(room__in=rooms)}
    for seat in guest_seats:
        own = own_seats[seat.room_id]
        if own != seat and SeatStatus.REMOVED not in (own.status, seat.status):
            is_taken = Exists(own.boards.filter(game=OuterRef("game")))
            seat.boards.filter(player=player).exclude(is_taken).update(seat=own)
            Game.objects.filter(setter=seat, ended_at__isnull=False).update(setter=own)


def _move_challenges(guest: Player, player: Player) -> None:
    Challenge.objects.filter(maker=guest).update(maker=player)
    Challenge.objects.filter(addressee=guest).update(addressee=player)


def _move_groups(guest: Player, player: Player) -> None:
    """Where both are members, the player counts from when the first of them joined."""
    for stay in guest.memberships.filter(left_on=None):
        if own := player.memberships.filter(group=stay.group_id, left_on=None).first():
            player.memberships.filter(pk=own.pk).update(joined_on=min(own.joined_on, stay.joined_on))
            stay.delete()
    guest.memberships.update(player=player)
    guest.owned_groups.update(owner=player)


def _move_training(guest: Player, player: Player) -> None:
    """The one that has come further stays."""
    both = Training.objects.filter(player__in=[guest, player])
    if further := both.order_by("stage", "rung").last():
        both.delete()
        further.player = player
        further.save()


def _move_merged_guests(guest: Player, player: Player) -> None:
    guest.merged_guests.update(merged_into=player)


def _drop_records(guest: Player, player: Player) -> None:
    guest.records.all().delete()


def _left_to_the_rooms(guest: Player, player: Player) -> None:
    """`commands.MergeGuest` has done it."""


# Every field that points at a player. A test fails when one is missing.
MOVED_BY: dict[str, Callable[[Player, Player], None]] = {
    "Seat.player": _left_to_the_rooms,
    "Connection.player": _left_to_the_rooms,
    "Board.player": _move_boards,
    "Challenge.maker": _move_challenges,
    "Challenge.addressee": _move_challenges,
    "Group.owner": _move_groups,
    "Member.player": _move_groups,
    "Player.merged_into": _move_merged_guests,
    "Training.player": _move_training,
    "Record.player": _drop_records,
}


def _rooms_affected(guest: Player, player: Player) -> set[str]:
    return {
        *guest.seats.values_list("room__code", flat=True),
        *guest.connections.values_list("room__code", flat=True),
        *_open_dailies_known_to(guest, player),
    }


def _open_dailies_known_to(guest: Player, player: Player) -> list[str]:
    """The rooms of the player's open attempts at codes on which the guest has played."""
    played = guest.boards.filter(game__day=OuterRef("game__day"), game__level=OuterRef("game__level"), row_count__gt=0)
    still_open = player.boards.filter(Exists(played), place=None, game__day__isnull=False)
    return list(still_open.values_list("game__room__code", flat=True))


def _both_played(guest: Player, player: Player) -> set[str]:
    own = player.boards.filter(game=OuterRef("game"), row_count__gt=0)
    return set(guest.boards.filter(Exists(own), row_count__gt=0).values_list("game__room__code", flat=True))


def _ask_all(asked: dict[str, commands.Command]) -> None:
    for outcome in transactions.execute_batch([transactions.Request(code, command) for code, command in asked.items()]):
        if isinstance(outcome, Refused) and outcome.code != Reason.NO_SUCH_ROOM:
            raise outcome
