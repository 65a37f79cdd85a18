"""Guests and accounts. Each write takes the player's lock, and changes only the fields that it is given."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction
from django.db.models import Q

from games import faces, limits
from games.models import Account, Board, Game, Player, Training
from games.names import clean_name
from games.play import commands
from games.play.state import PlayerKind
from games.privacy import made_up_name
from games.reasons import Reason
from games.rules import Refused
from games.services import groups
from games.store import quotas, records, transactions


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


def change_account(account: Account, **fields: Any) -> None:
    """Carries a name and a standing on to rooms and leaderboards."""
    if "username" in fields:
        fields |= Account.name_fields(fields["username"])
    try:
        with transaction.atomic():
            if _locked_player(account).kind == PlayerKind.DELETED:
                raise Refused(Reason.SIGNED_OUT)
            Account.objects.filter(pk=account.pk).update(**fields)
            if "username" in fields:
                Player.objects.filter(pk=account.player_id).update(name=fields["username"])
            records.update_listing(account.player_id)
    except IntegrityError:
        raise Refused(Reason.NAME_TAKEN) from None
    if fields.keys() & {"username", "hidden", "opted_out", "is_active"}:
        _update_in_rooms(account.player)


def erase_guest(guest: Player) -> None:
    _erase_player(guest)
    recheck_sockets(guest)


def delete_account(account: Account) -> None:
    player = account.player
    _erase_player(player)
    # The account goes last: if this is cut short, it is still there to try again.
    with transaction.atomic():
        logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Account), object_id=account.pk)
        logged.update(object_repr="", change_message="")
        Account.objects.filter(pk=account.pk).delete()
    recheck_sockets(player)


def recheck_sockets(player: Player) -> None:
    """Make a player's sockets prove their session again. Those that cannot are closed."""
    for code in sorted(set(player.connections.values_list("room__code", flat=True))):
        transactions.execute(code, commands.Recheck(player.pk))


def _erase_player(player: Player) -> None:
    """Their boards stay, nameless, so that rivals' games are whole."""
    groups.leave_all(player)
    with transaction.atomic():
        Player.objects.filter(pk=player.pk).update(name="", kind=PlayerKind.DELETED)  # which takes its lock
        player.records.all().delete()
        Training.objects.filter(player=player).delete()
    _update_in_rooms(player)
    everyone = [player, *player.merged_guests.all()]
    Board.objects.filter(Q(player__in=everyone) | Q(seat__player__in=everyone)).exclude(name="").update(name="")
    Game.objects.filter(setter__player__in=everyone).update(setter_name="")


def _update_in_rooms(player: Player) -> None:
    for player_id in (player.pk, *player.merged_guests.values_list("pk", flat=True)):
        transactions.execute_in_rooms_of(player_id, commands.PlayerChanged(player_id))


def _locked_player(account: Account) -> Player:
    return Player.objects.select_for_update(no_key=True).get(pk=account.player_id)
