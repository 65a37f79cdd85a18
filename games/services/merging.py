"""Merging a guest into another player: on logging in, and on carrying on from another device.

Everything moves, but no board with a row stays ranked, or anyone could play in many browsers and bring only the good
games.
"""

from django.db.models import Exists, OuterRef

from games.models import Challenge, Game, Group, Player, Seat, Training
from games.models.board import RANKED_FOR_BEST_GAME
from games.play import commands
from games.play.state import PlayerKind, SeatStatus, Unranked
from games.reasons import Reason
from games.rules import Refused
from games.services import second_attempts
from games.store import history, records


def merge_guest(guest: Player, player: Player) -> None:
    """All or nothing. It does nothing if they are no longer a guest, so it is safe to repeat."""
    both = [guest.pk, player.pk]

    def rooms() -> set[str]:
        to_settle = second_attempts.rooms_to_settle(guest, player)
        return history.rooms_of([guest.pk]) | history.group_rooms_of(both) | to_settle

    with history.rewriting(lambda: both, rooms):
        now = Player.objects.in_bulk(both)
        if guest == player or guest.pk not in now or now[guest.pk].merged_into_id or not now[guest.pk].is_guest:
            return
        if player.pk not in now or now[player.pk].merged_into_id or now[player.pk].kind == PlayerKind.DELETED:
            raise Refused(Reason.SIGNED_OUT)
        _merge(guest, player)


def _merge(guest: Player, player: Player) -> None:
    seats, codes, shared = list(guest.seats.all()), history.rooms_of([guest.pk]), _both_played(guest, player)
    guest.boards.filter(row_count__gt=0, unranked__in=RANKED_FOR_BEST_GAME).update(unranked=Unranked.MERGED)
    second_attempts.settle(guest, player)
    _move_groups(guest, player)  # first, since a seat in a group's room is named after its member
    history.ask({code: commands.MergeGuest(guest.pk, player.pk, code in shared) for code in codes})
    _move_boards(guest, player)
    _move_to_own_seats(seats, player)
    _move_challenges(guest, player)
    _move_training(guest, player)
    guest.merged_guests.update(merged_into=player)
    Player.objects.filter(pk=guest.pk).update(name="", merged_into=player)
    owned = Group.objects.filter(owner=player, room__code__in=codes).values_list("room__code", flat=True)
    history.ask(dict.fromkeys(owned, commands.SetOwner(player.pk)))
    records.rebuild([guest.pk, player.pk])


def _move_boards(guest: Player, player: Player) -> None:
    """A player has one board in a game. Of two, one without rows gives way, and otherwise the guest's stays behind."""
    theirs = guest.boards.finished()
    player.boards.filter(row_count=0, game__in=theirs.filter(row_count__gt=0).values("game")).delete()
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
    """Where both are members, the player keeps their name, and counts from when the first of them joined."""
    for stay in guest.memberships.current():
        if own := player.memberships.current().filter(group=stay.group_id).first():
            player.memberships.filter(pk=own.pk).update(joined_on=min(own.joined_on, stay.joined_on))
            stay.delete()
    guest.memberships.update(player=player)
    guest.owned_groups.update(owner=player)
    guest.week_results.update(player=player)
    player.group_matches.add(*guest.group_matches.all())
    guest.group_matches.clear()
    guest.invitations.filter(group__in=player.invitations.values("group")).delete()
    guest.invitations.update(player=player)
    player.invitations.filter(group__in=Group.objects.of(player.pk)).delete()


def _move_training(guest: Player, player: Player) -> None:
    """The one that has come further stays."""
    both = Training.objects.filter(player__in=[guest, player])
    if further := both.order_by("step", "-easier_first", "jump_solved").last():
        both.delete()
        further.player = player
        further.save()


def _both_played(guest: Player, player: Player) -> set[str]:
    own = player.boards.filter(game=OuterRef("game"), row_count__gt=0)
    return set(guest.boards.filter(Exists(own), row_count__gt=0).values_list("game__room__code", flat=True))
