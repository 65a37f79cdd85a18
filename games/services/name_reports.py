"""Reporting a public name, and what an operator can do about it."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games import limits
from games.models import Account, FormerName, NameReport
from games.names import distinct_name, name_key
from games.privacy import made_up_name
from games.services import accounts
from games.services.locks import lock_players


@transaction.atomic
def report(account: Account, reporter: object) -> None:
    lock_players(account.player)
    if not Account.objects.filter(pk=account.pk).exists():
        return
    found, _ = NameReport.objects.get_or_create(account=account, key=account.key)
    mark = salted_hmac("reporter", f"{found.pk} {reporter}", algorithm="sha256").hexdigest()[:8]
    if mark not in found.reporters:
        found.reporters, found.reported_at = (*found.reporters, mark)[-limits.REPORTERS_COUNTED :], timezone.now()
        found.save()


def waiting() -> QuerySet[NameReport]:
    return NameReport.objects.filter(key=F("account__key"), account__hidden=False)


def rename(report: NameReport) -> None:
    """To a made-up name, which its owner can change."""
    name = made_up_name(report.account.player_id)
    taken = set(Account.objects.filter(key__startswith=name_key(name)).values_list("key", flat=True))
    taken |= set(FormerName.objects.filter(key__startswith=name_key(name)).values_list("key", flat=True))
    accounts.change_account(report.account, by_operator=True, username=distinct_name(name, taken))


def hide(report: NameReport) -> None:
    accounts.change_account(report.account, hidden=True)


def dismiss(report: NameReport) -> None:
    report.delete()
