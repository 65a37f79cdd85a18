"""Turning a visitor into a player."""

import re
from ipaddress import ip_network
from typing import cast

from django.db.models import Q
from django.http import HttpRequest

from frontend.visitor import earlier_guests
from games import limits
from games.models import Account, Player
from games.privacy import made_up_name
from games.queries.names import Names
from games.services import accounts, devices
from games.sessions.identity import GUEST_SESSION_KEY, guest_of, player_of
from games.store import quotas


def named_player(request: HttpRequest, name: str) -> Player:
    """The visitor's player, made now if they have none. A guest who typed a new name takes it."""
    player = player_of(request)
    if player is None:
        player = new_guest(request, name)
        become_guest(request, player)
    elif player.is_guest and name and name != player.name:
        accounts.rename_guest(player, name)
    return player


def new_guest(request: HttpRequest, name: str) -> Player:
    quotas.spend(limits.ARRIVALS_PER_ADDRESS, network_of(request))
    return accounts.create_guest(name)


def names_for(request: HttpRequest) -> Names:
    if not hasattr(request, "names"):
        request.names = Names(player_of(request))  # type: ignore[attr-defined]
    return cast(Names, request.names)  # type: ignore[attr-defined]


def has_made_up_name(player: Player) -> bool:
    """Stored guests also have names such as "Player 1234"."""
    is_numbered = re.fullmatch(r"(Player|Jugador) [0-9]{4}", player.name) is not None
    return player.is_guest and (is_numbered or player.name == made_up_name(player.pk))


def become_guest(request: HttpRequest, guest: Player) -> None:
    before = guest_of(request)
    if before and before != guest:
        earlier_guests.remember(request, before)
    request.session.cycle_key()
    request.session[GUEST_SESSION_KEY] = guest.pk
    if before and before != guest:
        devices.hand_over(before)


def has_account_elsewhere(request: HttpRequest) -> bool:
    """This browser's guest has signed up or logged in on another device."""
    guest_id = request.session.get(GUEST_SESSION_KEY)
    if not guest_id or player_of(request):
        return False
    return Account.objects.filter(Q(player=guest_id) | Q(player__merged_guests=guest_id)).exists()


def network_of(request: HttpRequest) -> str:
    """What per-address quotas count by. One IPv6 subscriber has a whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        return str(ip_network((address, 64), strict=False)) if ":" in address and "." not in address else address
    except ValueError:
        return address
