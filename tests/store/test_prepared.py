"""A prepared query gives what the ORM gives, on each database."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.db.prepared import prepared
from games.models import Board, Player
from tests.support.tables import Table, guest, member

pytestmark = pytest.mark.django_db


def boards(player_ids, levels, since, day, only_won):
    found = Board.objects.filter(player__in=player_ids, level__in=levels, ended_at__gte=since, day=day)
    return (found.filter(status="won") if only_won else found).order_by("-game__starts_at", "pk")


def test_every_kind_of_argument_and_of_row(clock):
    ann, bob = member("Ann"), guest("Bob")
    Table.race(clock, ann, bob).start().win(ann).resign(bob), Table.daily(clock, bob).win(bob)
    since, today, sizes = timezone.now() - timedelta(days=1), timezone.now().date(), set()
    shapes = [
        lambda *asked: boards(*asked).values_list("ended_at", "game__secret", "struck", "day"),
        lambda *asked: boards(*asked).values_list("player__name", flat=True).distinct(),
        lambda *asked: boards(*asked).select_related("game", "player__account"),
    ]
    for build, run in [(build, prepared(build)) for build in shapes]:
        for asked in (
            ([ann.pk, bob.pk], {"easy", "hard"}, since, None, False),
            ([bob.pk], ["easy"], since, None, False),
            ([ann.pk, bob.pk], ["easy"], since, today, True),
            ([ann.pk], ["easy"], since + timedelta(days=2), None, True),
            ([], ["easy"], since, None, False),
        ):
            assert run(*asked) == list(build(*asked))
            sizes.add(len(run(*asked)))
    assert sizes == {0, 1, 2}


def test_related_objects_come_with_it(clock, django_assert_num_queries):
    players = [member("Ann"), guest("Bob")]
    find = prepared(lambda ids: Player.objects.filter(pk__in=ids).select_related("account").order_by("pk"))
    with django_assert_num_queries(1):
        assert [hasattr(player, "account") for player in find([one.pk for one in players])] == [True, False]
