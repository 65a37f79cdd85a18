"""Turning a visitor into a player."""

import re
import secrets
from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext

from games import limits
from games.models import Player
from games.queries.identity import GUEST_SESSION_KEY, player_of
from games.services import accounts
from games.store import quotas


def named_player(request: HttpRequest, name: str) -> Player:
    """The visitor's player, made now if they have none. A guest who typed a new name takes it."""
    player = player_of(request)
    if player is None:
        quotas.spend(limits.ARRIVALS_PER_ADDRESS, network_of(request))
        player = accounts.create_guest(name or _made_up_name(1000 + secrets.randbelow(9000)))
        become_guest(request, player)
    elif player.is_guest and name and name != player.name:
        accounts.rename_guest(player, name)
    return player


def has_made_up_name(player: Player) -> bool:
    number = re.search(r"[0-9]{4}", player.name)
    if not (player.is_guest and number):
        return False
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            if player.name == _made_up_name(int(number[0])):
                return True
    return False


def _made_up_name(number: int) -> str:
    return gettext("Player %(number)d") % {"number": number}


def become_guest(request: HttpRequest, guest: Player) -> None:
    before = player_of(request)
    request.session.cycle_key()
    request.session[GUEST_SESSION_KEY] = guest.pk
    hand_over(before, guest)


def hand_over(before: Player | None, now: Player) -> None:
    """This browser has become someone else."""
    if before and before != now:
        accounts.recheck_sockets(before)
        if before.is_guest:
            accounts.adopt_seats(before, now)


def network_of(request: HttpRequest) -> str:
    """What per-address quotas count by. One IPv6 subscriber has a whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        return str(ip_network((address, 64), strict=False)) if ":" in address and "." not in address else address
    except ValueError:
        return address
