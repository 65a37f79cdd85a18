"""The guided game, the code of a missed game, faces and titles."""

import pytest
from django.contrib.sessions.models import Session
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games import faces
from games.models import Player
from games.play import commands
from games.protocol.incoming import SetTitle
from games.rules import Refused, write_pegs
from games.services import rooms
from games.store import transactions
from tests.support.tables import client_of, guest

pytestmark = pytest.mark.django_db


def test_the_guided_game_is_scored_and_nothing_is_stored(client):
    client.get("/")
    answer = client.post("/learn/row/", {"pegs": "012"}).json()
    assert (answer["hint"]["exact"], answer["flaw"]) == (1, "")
    answer = client.post("/learn/row/", {"pegs": "013", "rows": "012:11"}).json()
    assert answer["flaw"] == "If row 2 were the code, row 1 would have had 2 in the right slot, not 1."
    assert (Player.objects.count(), Session.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"pegs": "..."},
        {"pegs": "019"},
        {"pegs": "0123"},
        {"pegs": "012", "rows": "012:00"},
        {"pegs": "012", "rows": "x"},
    ],
)
def test_a_bad_guided_row_is_refused_in_words(client, fields):
    response = client.post("/learn/row/", fields)
    assert (response.status_code, bool(response.json()["error"])) == (400, True)


def test_a_games_code_can_be_tried_only_once_it_is_over(client, table):
    ann, bob = table.start().players
    path, secret = f"/games/{table.game.slug}/try/", write_pegs(table.game.secret)
    assert client.post(path, {"pegs": secret}).status_code == 404
    table.win(ann).win(bob)
    assert client.post(path, {"pegs": secret}).json() == {"hint": {"exact": 4, "misplaced": 0}}
    assert client.post(path, {"pegs": "9999"}).status_code == 400


def test_a_face_is_kept_until_another_is_picked_and_reaches_the_room(table):
    ann, bob = table.players
    client, other = client_of(ann), next(face for face in faces.PEOPLE if face not in (ann.face, bob.face))
    assert ann.face != bob.face
    for bad in (faces.COACH, 99, "x"):
        assert client.post("/face/", {"face": bad}).status_code == 400
    assertRedirects(client.post("/face/?next=//elsewhere.test/", {"face": other}), "/games/")
    room = transactions.execute(table.code, commands.Read()).room
    assert [seat.player.face for seat in room.seated()] == [other, bob.face]
    client.post("/accounts/signup/", {"username": "Ann", "password1": "a long one", "password2": "a long one"})
    assert Player.objects.get(account__username="Ann").face == other


def test_a_title_is_text_and_a_locked_room_keeps_it_to_itself(client, table):
    ann, bob = table.players
    table.send(ann, "set_title", title="<b>Friday</b>")
    for page in (
        client.get(f"/r/{table.code}/"),
        client_of(guest("Cy")).get(f"/r/{table.code}/"),
        client_of(bob).get("/"),
    ):
        assertContains(page, "&lt;b&gt;Friday&lt;/b&gt;")
    table.send(ann, "lock", locked=True)
    assertNotContains(client.get(f"/r/{table.code}/"), "Friday")


def test_strangers_cannot_send_each_other_text_in_a_title():
    ann = guest("Ann")
    code = rooms.create_room(ann, "easy", among_strangers=True)
    with pytest.raises(Refused, match="no_title_here"):
        transactions.execute(code, commands.ClientMessage(ann.pk, SetTitle("Write to me")))


def test_a_room_is_one_tap_away_once_there_is_a_name(client):
    assertContains(client.get("/"), 'method="get"')
    client.post("/play/", {"level": "hard"})
    assertContains(client.get("/"), 'method="get"')
    assert client.get("/rooms/new/").context["form"]["name"].value() is None
    client.post("/rooms/new/", {"level": "hard", "name": "Ann"})
    assertNotContains(client.get("/"), 'method="get"')
