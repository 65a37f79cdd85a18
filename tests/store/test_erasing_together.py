"""Someone is erased or merged while another tab of theirs does something. On PostgreSQL these really overlap."""

from functools import partial

import pytest

from games.models import Group, Player, Training
from games.play.commands import ClientMessage
from games.protocol.incoming import Guess
from games.services import erasing
from games.services.merging import merge_guest
from games.store import transactions
from tests.store.test_together import together
from tests.support.groups import enter, make_class, make_group
from tests.support.tables import Table, client_of, guest, member

pytestmark = pytest.mark.django_db(transaction=True)
TRIES = 6


@pytest.mark.parametrize("whole_class", [False, True])
def test_a_pupil_is_erased_whatever_they_are_doing(whole_class, settings):
    settings.RATE_LIMITS = False
    teacher = member("Marta")
    for _ in range(TRIES):
        group, [aina] = make_class(teacher, "Aina")
        link, desk = f"/g/{group.code}/", client_of(teacher)
        posts = [(client_of(aina.player), path) for path in ("/play/", "/daily/play/", "/train/step/", f"{link}race/")]
        posts += [(client_of(teacher), f"{link}race/")]
        answers = together(
            lambda group=group, aina=aina: (
                erasing.erase_group(group) if whole_class else erasing.erase_pupil(group, aina.player)
            ),
            lambda aina=aina: enter(aina).answer,
            lambda desk=desk, link=link: desk.post(f"{link}link/"),
            *(lambda client=client, path=path: client.post(path, {"level": "easy"}) for client, path in posts),
        )
        assert answers[0] is None
        assert all(answer.status_code < 500 for answer in answers[1:])
        assert not Player.objects.filter(kind="pupil").exists()
        erasing.erase_group(group)


@pytest.mark.parametrize("fate", ["erased", "merged"])
def test_a_guest_who_is_gone_is_left_in_no_group(fate, settings):
    settings.RATE_LIMITS = False
    group, known = make_group(guest("Mum")), member("Known")
    for number in range(TRIES):
        pau = guest("Pau")
        posts = [
            (client_of(pau), path) for path in (f"/g/{group.code}/join/", "/groups/new/", "/rooms/new/", "/train/step/")
        ]
        fields = {"level": "easy", "title": f"Ours {number}"}
        answers = together(
            lambda pau=pau: erasing.erase_player(pau) if fate == "erased" else merge_guest(pau, known),
            *(lambda client=client, path=path, fields=fields: client.post(path, fields) for client, path in posts),
        )
        assert all(answer.status_code < 500 for answer in answers[1:])
        left = [Group.objects.of(pau.pk), pau.seats.filter(status="seated"), Training.objects.filter(player=pau)]
        assert [list(found) for found in left] == [[], [], []]


def test_no_acknowledged_row_is_lost_to_a_merge():
    for number in range(TRIES):
        phone, known = guest("Phone"), member(f"Known {number}")
        own, guests = Table.daily(None, known), Table.daily(None, phone)
        rows = [
            (table.code, ClientMessage(one.pk, Guess(table.game.id, 1, table.secret)))
            for table, one in ((own, known), (guests, phone))
        ]
        _, *answers = together(
            partial(merge_guest, phone, known), *(partial(transactions.execute, *row) for row in rows)
        )
        acknowledged = sum(not isinstance(answer, str) for answer in answers)
        assert (phone.boards.count(), known.boards.filter(status="won").count()) == (0, acknowledged)
        assert known.boards.for_daily_table().count() <= 1
