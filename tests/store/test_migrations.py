from datetime import UTC, datetime

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command

from games.models import Account, Challenge, Game, Player, Record
from games.services import challenges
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


@pytest.mark.django_db(transaction=True)
def test_an_open_daily_game_gets_its_longer_day_and_a_challenge_its_date(clock):
    ann = member("Ann")
    played = Table.solo(clock, ann).win(ann).game
    clock.shift(3600)
    challenges.issue(ann, played.slug)
    daily = Game.objects.filter(pk=Table.daily(clock, ann).game.id)
    midnight = datetime(2027, 1, 16, tzinfo=UTC)
    daily.update(time_limit_at=midnight, due_at=midnight)

    call_command("migrate", "games", "0006", verbosity=0)
    call_command("migrate", verbosity=0)

    assert daily.values_list("time_limit_at", "due_at").get() == (midnight.replace(hour=12),) * 2
    assert Challenge.objects.get().created_at == played.ended_at
