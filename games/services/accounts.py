"""Guests and accounts. Each write takes the player's lock, and changes only the fields that it is given."""

from typing import Any

from django.db import IntegrityError, transaction

from games import faces, limits
from games.models import Account, FormerName, Member, Player
from games.names import clean_name, distinct_name, name_key
from games.play import commands
from games.play.state import PlayerKind
from games.privacy import made_up_name
from games.reasons import Reason
from games.rules import Refused
from games.services.locks import lock_players
from games.store import closing, quotas, records, transactions


def create_guest(name: str) -> Player:
    """Without a name, they get one that reads the same in every language."""
    guest = Player.objects.create(name=clean_name(name) if name else "")
    guest.name, guest.face = guest.name or made_up_name(guest.pk), faces.face_in_turn(guest.pk)
    guest.save(update_fields=["name", "face"])
    return guest


def change_face(player: Player, face: int) -> None:
    if face != player.face:
        quotas.spend(limits.FACE_CHANGES, player.pk)
        Player.objects.filter(pk=player.pk).update(face=face)
        _update_in_rooms(player)


def rename_guest(guest: Player, typed: str) -> None:
    """Their seats keep the names that people there know them by."""
    name = clean_name(typed)
    if not Player.objects.filter(pk=guest.pk, kind=PlayerKind.GUEST, merged_into=None).update(name=name):
        raise Refused(Reason.NOT_A_GUEST)  # they have just signed up, in another tab
    guest.name = name


def sign_up(name: str, password: str, email: str, guest: Player | None) -> Account:
    """Create an account. A guest's player becomes the account's, with their seats and games."""
    account = Account(email=Account.objects.normalize_email(email))
    account.set_name(name)
    account.set_password(password)  # slow, so done before any lock is held
    try:
        with transaction.atomic():
            guests = Player.objects.select_for_update(no_key=True).filter(kind=PlayerKind.GUEST, merged_into=None)
            account.create_with_player((guests.filter(pk=guest.pk).first() if guest else None) or Player())
            records.update_listing(account.player_id)
    except IntegrityError:
        raise Refused(Reason.NAME_TAKEN) from None
    _update_in_rooms(account.player)
    return account


def change_account(account: Account, *, by_operator: bool = False, **fields: Any) -> None:
    """Carries a name and a standing on to rooms and leaderboards."""
    if "username" in fields:
        fields |= Account.name_fields(fields["username"])
    closing.close_months()  # by who was listed when they ended
    try:
        with transaction.atomic():
            lock_players(account.player)
            if "username" in fields:
                if by_operator:
                    fields["was_renamed"] = _take_name_away(Account.objects.get(pk=account.pk), fields["username"])
                Player.objects.filter(pk=account.player_id).update(name=fields["username"])
            Account.objects.filter(pk=account.pk).update(**fields)
            records.update_listing(account.player_id)
    except IntegrityError:
        raise Refused(Reason.NAME_TAKEN) from None
    if fields.keys() & {"username", "hidden", "opted_out", "is_active"}:
        _update_in_rooms(account.player)


def _take_name_away(account: Account, new_name: str) -> bool:
    """Also in the groups that know them by it. Returns whether it differs by more than its letter case."""
    FormerName.objects.filter(key=name_key(new_name)).delete()
    if name_key(new_name) == account.key:
        return False
    FormerName.objects.create(account=account, key=account.key, plain_key=account.plain_key)
    for member in account.player.memberships.current():
        if account.key in name_key(member.name):
            others = member.group.members.exclude(pk=member.pk).values_list("name", flat=True)
            Member.objects.filter(pk=member.pk).update(name=distinct_name(new_name, set(map(name_key, others))))
    return True


def _update_in_rooms(player: Player) -> None:
    for player_id in player.with_merged_guests():
        transactions.execute_in_rooms_of(player_id, commands.PlayerChanged(player_id))
