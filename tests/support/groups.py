"""Groups and classes, made through their pages."""

from django.test import Client

from games.models import Group, Pupil
from tests.support.tables import Table, client_of


def make_group(owner, *others, **fields):
    response = client_of(owner).post("/groups/new/", {"title": "The Puigs", "level": "easy", **fields})
    group = Group.objects.get(code=response.url.split("/")[2])
    for other in others:
        assert client_of(other).post(f"/g/{group.code}/join/").status_code == 302
    return group


def make_class(teacher, *names):
    group = make_group(teacher, kind="class", title="4B")
    client_of(teacher).post(f"/g/{group.code}/pupils/", {"names": "\n".join(names)})
    return group, [Pupil.objects.get(member__group=group, member__name=name) for name in names]


def key_of(player_id):
    """The `pupil` and the `key` that let them in."""
    pupil = Pupil.objects.get(member__player=player_id)
    return pupil.pk, "".join(map(str, pupil.key))


def enter(pupil, tablet=None, key=None):
    tablet = tablet or Client()
    digits = "".join(map(str, pupil.key)) if key is None else key
    tablet.answer = tablet.post(f"/g/{pupil.group.code}/enter/", {"pupil": pupil.pk, "key": digits})
    return tablet


def meet(clock, group, *players):
    for player in players:
        table = Table.entered(clock, player, f"/g/{group.code}/race/")
    return Table(clock, table.code, players)
