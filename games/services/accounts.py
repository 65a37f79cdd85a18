"""Guests and accounts. A change that touches several rooms takes their locks one at a time."""

from collections.abc import Callable

from django.db import IntegrityError, transaction

from games.models import Account, Player, Room, Seat
from games.names import clean_name
from games.rules import Refused
from games.services import records, seating
from games.services.edit import Change, RoomEdit, editing
from games.services.presence import recheck_sockets


def create_guest(name: str) -> Player:
    return Player.objects.create(name=clean_name(name))


def rename_guest(guest: Player, name: str) -> None:
    """Their seats keep the names that people there know them by."""
    guest.name = clean_name(name)
    guest.save(update_fields=["name"])


def sign_up(name: str, password: str, email: str, guest: Player | None) -> tuple[Account, list[Change]]:
    """Create an account. A guest's player becomes the account's, with their seats and games."""
    account = Account(email=Account.objects.normalize_email(email))
    account.set_password(password)  # slow, so done before any lock is held
    try:
        with transaction.atomic():
            guests = Player.objects.select_for_update(no_key=True).filter(kind=Player.Kind.GUEST)
            account.set_name(name)
            account.save_with_player((guests.filter(pk=guest.pk).first() if guest else None) or Player())
            records.update_listing(account.player_id)
    except IntegrityError:
        raise Refused("name_taken") from None
    return account, _rename_seats(account.player)


def save_account(account: Account) -> list[Change]:
    """Store an edited account, and carry its name and standing to rooms and leaderboards."""
    renamed = account.player.name != account.username
    try:
        with transaction.atomic():
            account.save_with_player(account.player)
            records.update_listing(account.player_id)
    except IntegrityError:
        raise Refused("name_taken") from None
    changes = _rename_seats(account.player) if renamed else []
    return changes if account.is_active else changes + recheck_sockets(account.player)


def delete_account(account: Account) -> list[Change]:
    """Remove the account and its name. Its boards stay, nameless, so that rivals' games are whole."""
    player = account.player
    # Rooms first: if this is cut short, the account is still there to try again.
    changes = for_each_seat(player, _erase_seat)
    with transaction.atomic():
        account.delete()
        player.name, player.kind = "", Player.Kind.DELETED
        player.save()
        player.records.all().delete()
    return changes + recheck_sockets(player)


def for_each_seat(player: Player, step: Callable[[RoomEdit, Seat], None]) -> list[Change]:
    changes = []
    for code in Room.objects.filter(seats__player=player).order_by("code").values_list("code", flat=True):
        with editing(code) as edit:
            if seat := edit.seat_of(player.pk):
                step(edit, seat)
        changes += edit.changes
    return changes


def _rename_seats(player: Player) -> list[Change]:
    return for_each_seat(player, lambda edit, seat: seating.name_seat(edit, seat, player.name))


def _erase_seat(edit: RoomEdit, seat: Seat) -> None:
    seating.name_seat(edit, seat, "")
    if seat.is_seated:
        seating.vacate(edit, seat, Seat.Status.LEFT)
