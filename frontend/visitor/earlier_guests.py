"""The guests who have had this browser before, so that two children can take turns at one tablet.

A name brings one back. One who is in a group needs a key too, which they are shown before they hand the tablet over.
"""

from hashlib import sha256

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from games import limits
from games.models import Group, Player
from games.names import name_key
from games.sessions.identity import GUEST_SESSION_KEY, find_guest
from games.store import quotas

SESSION_KEYS = GUESTS_KEY, KEYS_KEY = "earlier_guests", "earlier_guests_keys"
MOST = 40


def key_for_coming_back(request: HttpRequest) -> str:
    """The present guest's. It comes from their session's key, which changes when they hand over."""
    return f"{int(sha256(f'way back {request.session.session_key}'.encode()).hexdigest(), 16) % 10_000:04}"


def remember(request: HttpRequest, guest: Player) -> None:
    earlier = list(dict.fromkeys([guest.pk, *request.session.get(GUESTS_KEY, [])]))[:MOST]
    keys = request.session.get(KEYS_KEY, {}) | {str(guest.pk): key_for_coming_back(request)}
    request.session[GUESTS_KEY] = earlier
    request.session[KEYS_KEY] = {pk: key for pk, key in keys.items() if int(pk) in earlier}


def named(request: HttpRequest, name: str) -> Player | None:
    ids = [request.session.get(GUEST_SESSION_KEY), *request.session.get(GUESTS_KEY, [])]
    return next((guest for guest in map(find_guest, ids) if guest and name_key(guest.name) == name_key(name)), None)


def needs_key(guest: Player) -> bool:
    return Group.objects.of(guest.pk).exists()


def may_come_back(request: HttpRequest, guest: Player, typed_key: str) -> bool:
    """Raises `Refused` after too many wrong keys."""
    if guest == find_guest(request.session.get(GUEST_SESSION_KEY)) or not needs_key(guest):
        return True
    key = request.session.get(KEYS_KEY, {}).get(str(guest.pk))
    if not (key and typed_key):
        return False
    quotas.spend(limits.GUEST_KEYS, guest.pk)
    is_right = constant_time_compare(key, "".join(filter(str.isalnum, typed_key)))
    if is_right:
        quotas.forgive(limits.GUEST_KEYS, guest.pk)
    return is_right
