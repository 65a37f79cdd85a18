from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.db.sql import execute, moment
from games.limits import Quota
from games.models import Tally
from games.rules import Refused
from games.rules.timing import CLOCKS_DIFFER_BY

# A tally also lapses when its end lies too far ahead, which means that the clock has stepped back.
_LAPSED = "(games_tally.resets_at <= %s OR games_tally.resets_at > %s)"
_SPEND = f"""
    INSERT INTO games_tally (key, used, resets_at) VALUES (%s, 1, %s) ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN {_LAPSED} THEN 1 ELSE games_tally.used + 1 END,
        resets_at = CASE WHEN {_LAPSED} THEN excluded.resets_at ELSE games_tally.resets_at END
    WHERE {_LAPSED} OR games_tally.used < %s
"""


def spend(quota: Quota, who: object) -> None:
    """Count one use, or raise `Refused`. A refused try is not counted, so the wait never grows."""
    if not settings.RATE_LIMITS:
        return
    now = timezone.now()
    bounds = (moment(now), moment(now + quota.per + CLOCKS_DIFFER_BY))
    if not execute(_SPEND, _key(quota, who), moment(now + quota.per), *bounds, *bounds, *bounds, quota.allowed):
        raise Refused(quota.refusal)


def forgive(quota: Quota, who: object) -> None:
    Tally.objects.filter(key=_key(quota, who)).delete()


def _key(quota: Quota, who: object) -> str:
    # Hashed, so that the table holds no address and no mistyped name.
    return salted_hmac(quota.name, str(who), algorithm="sha256").hexdigest()
