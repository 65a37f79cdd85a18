import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command

from games.models import Account, Player, Record
from tests.support.tables import Table, member


@pytest.mark.django_db(transaction=True)
def test_what_the_first_format_stored_wrongly_is_mended(clock):
    ann, gone = member("Ann"), member("Gone")
    Table.race(clock, ann).start().win(ann)
    Table.race(clock, ann, gone).start().win(ann).win(gone)
    LogEntry.objects.log_actions(ann.account.pk, Account.objects.all(), CHANGE)
    gone.account.delete()
    Player.objects.filter(pk=gone.pk).update(kind="deleted", name="")
    Player.objects.filter(pk=ann.pk).update(name="AC/DC")
    Record.objects.update(firsts=2)

    call_command("migrate", "games", "0003", verbosity=0)
    call_command("migrate", verbosity=0)

    assert list(Record.objects.values_list("player__name", "firsts")) == [("Ann", 1)] * 2
    assert sorted(LogEntry.objects.values_list("object_repr", flat=True)) == ["", "Ann"]
