"""A pupil's key. Wrong ones are counted so that whoever sends them is stopped, and the pupils still get in."""

from collections import Counter
from enum import StrEnum, auto
from secrets import randbelow, token_urlsafe

from django.db import transaction
from django.utils import timezone

from games import limits
from games.models import Group, Pupil, WrongKey
from games.reasons import Reason
from games.rules import Code, Refused
from games.services import devices
from games.services.locks import lock_players

KEY_PEGS, KEY_COLOURS = 4, 6


class WayIn(StrEnum):
    """Each has its own count for a pupil, so using one up closes no other."""

    CARD = auto()
    CLASS_TABLET = "tablet"  # a browser in which one of the class has signed in before
    LINK = auto()


def sign_in(pupil: Pupil, key: Code, way_in: WayIn, browser: str) -> None:
    """Raises `Refused`. It brings `pupil` up to date."""
    with transaction.atomic():
        lock_players(pupil.player)
        pupil.refresh_from_db(fields=["key", "card", "sign_ins"])
        if not _must_wait(pupil, way_in, browser):
            if key == pupil.key:
                pupil.wrong_keys.filter(browser=browser).delete()
                pupil.sign_ins += 1
                pupil.save(update_fields=["sign_ins"])
                return
            WrongKey.objects.create(pupil=pupil, way_in=way_in, browser=browser)
    raise Refused(Reason.TOO_MANY_KEYS if _must_wait(pupil, way_in, browser) else Reason.WRONG_KEY)


def renew_key(pupil: Pupil) -> None:
    """The old card stops working, and whoever came in with it or its key is signed out."""
    Pupil.objects.filter(pk=pupil.pk).update(key=new_key(), card=new_card())
    let_try_again(pupil)
    devices.recheck_sockets(pupil.player)


def let_try_again(pupil: Pupil) -> None:
    """Also on a tablet that was stopped for everyone's wrong keys."""
    WrongKey.objects.filter(browser__in=list(pupil.wrong_keys.values_list("browser", flat=True))).delete()


def kept_waiting(group: Group) -> set[int]:
    """The pupils whose latest wrong key has closed some way in."""
    recent = WrongKey.objects.filter(
        pupil__member__group=group, tried_at__gt=timezone.now() - limits.WRONG_KEYS_PER_PUPIL_LAST
    )
    tries = {(wrong.pupil, WayIn(wrong.way_in), wrong.browser) for wrong in recent.select_related("pupil")}
    return {pupil.pk for pupil, way_in, browser in tries if _must_wait(pupil, way_in, browser)}


def _must_wait(pupil: Pupil, way_in: WayIn, browser: str) -> bool:
    now = timezone.now()
    lately = WrongKey.objects.filter(tried_at__gt=now - limits.WAIT_AFTER_WRONG_KEYS)
    if way_in == WayIn.CARD:
        return lately.filter(pupil=pupil, way_in=way_in).count() >= limits.WRONG_KEYS
    here = Counter(lately.filter(browser=browser).exclude(way_in=WayIn.CARD).values_list("pupil", flat=True))
    anywhere = pupil.wrong_keys.filter(way_in=way_in, tried_at__gt=now - limits.WRONG_KEYS_PER_PUPIL_LAST)
    return (
        here[pupil.pk] >= limits.WRONG_KEYS
        or here.total() >= limits.WRONG_KEYS_PER_BROWSER
        or anywhere.count() >= limits.WRONG_KEYS_PER_PUPIL
    )


def new_key() -> Code:
    """Never of one colour, which is what a child tries first."""
    key = tuple(randbelow(KEY_COLOURS) for _ in range(KEY_PEGS))
    return key if len(set(key)) > 1 else new_key()


def new_card() -> str:
    return token_urlsafe(12)
