from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.limits import Quota
from games.models import Tally
from games.rules import Refused


def spend(quota: Quota, who: object) -> None:
    """Count one use, or raise `Refused`. A refused try is not counted, so the wait never grows."""
    if not settings.RATE_LIMITS:
        return
    now = timezone.now()
    with transaction.atomic():
        tally, _ = Tally.objects.select_for_update().get_or_create(key=_key(quota, who), defaults={"resets_at": now})
        if tally.resets_at <= now:
            tally.used, tally.resets_at = 0, now + quota.per
        if tally.used >= quota.allowed:
            raise Refused(quota.refusal)
        tally.used += 1
        tally.save()


def forgive(quota: Quota, who: object) -> None:
    Tally.objects.filter(key=_key(quota, who)).delete()


def _key(quota: Quota, who: object) -> str:
    # Hashed, so that the table holds no address and no mistyped name.
    return salted_hmac(quota.name, str(who), algorithm="sha256").hexdigest()
