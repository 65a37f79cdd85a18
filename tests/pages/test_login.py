import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertRedirects

from games import limits
from games.models import Account
from tests.support.people import PASSWORD
from tests.support.tables import client_of, member

pytestmark = pytest.mark.django_db


def sign_up(client, name, **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD} | fields)


def log_in(client, name, password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"login": name, "password": password} | fields)


def test_sign_up_log_out_and_log_in(client):
    assertRedirects(sign_up(client, " Núria "), "/")
    assertContains(client.get("/"), "Hello, Núria")
    assert client.get("/accounts/logout/").status_code == 405
    client.post("/accounts/logout/")
    assertContains(client.get("/"), "Log in")
    assertRedirects(log_in(client, " NÚRIA "), "/")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"username": "núria"}, "That name is taken"),
        ({"username": "a\x00b"}, "invisible or control"),
        ({"username": "\u202eabc"}, "invisible or control"),
        ({"username": "\u3164"}, "visible character"),
        ({"username": "x" * 5000}, "up to 30 characters"),
        ({"username": "a/b"}, "cannot contain a slash"),
        ({"password2": "another one"}, "not the same"),
        ({"password1": "short", "password2": "short"}, "too short"),
        ({"email": "nope"}, "valid email"),
    ],
)
def test_a_refused_sign_up_says_why(client, fields, reason):
    member("Núria")
    assertContains(sign_up(client, "Someone", **fields), reason)
    assert Account.objects.count() == 1


def test_no_charset_lets_a_lone_surrogate_in(client):
    def post(path, **fields):
        parts = "".join(
            f'--B\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n' for name, value in fields.items()
        )
        return client.generic("POST", path, f"{parts}--B--\r\n", "multipart/form-data; boundary=B; charset=utf-7")

    surrogate = "a+2AA-"
    assertContains(post("/accounts/login/", login=surrogate, password=surrogate), "do not match")
    post("/accounts/signup/", username=surrogate, password1=PASSWORD, password2=PASSWORD)
    assert Account.objects.get().username == "a+2AA-"


def test_an_invitation_survives_log_in_a_wrong_password_and_sign_up(client, table):
    room = f"/r/{table.code}/"
    assertContains(client.get(room), f"/accounts/login/?next={room}")
    failed = log_in(client, "Nobody", next=room)
    assertContains(failed, f'name="next" value="{room}"')
    assertContains(failed, f"/accounts/signup/?next={room}")
    assertContains(sign_up(client, "", next=room), f'name="next" value="{room}"')
    assertRedirects(sign_up(client, "Cat", next=room), room)


def test_next_never_leaves_the_site(client):
    assertRedirects(sign_up(client, "Cat", next="https://elsewhere.example/"), "/")


def test_a_guest_who_logs_in_keeps_their_seat(table):
    known, client = member("Known", PASSWORD), client_of(table.players[1])
    seat = table.seat(table.players[1]).id
    log_in(client, "known")
    assert table.seat(known).id == seat


def test_wrong_passwords_bring_a_short_wait_to_that_account_alone(client, clock):
    member("Ann", PASSWORD), member("Bob", PASSWORD)
    own_laptop = Client()
    log_in(own_laptop, "Ann")
    own_laptop.post("/accounts/logout/")

    for name in ["Ann", "ÁNN"] * (limits.PASSWORD_GUESSES.allowed // 2):
        assertContains(log_in(client, name, "wrong"), "do not match")
    assertContains(log_in(client, "Ann"), "Try again in a minute")
    assertContains(client.post("/admin/login/", {"username": "ann", "password": "wrong"}), "Try again in a minute")

    assert log_in(Client(), "Bob").status_code == 302
    assert log_in(own_laptop, "Ann").status_code == 302
    clock.shift(60)
    assert log_in(client, "Ann").status_code == 302


def test_arrivals_and_rooms_are_limited_by_address(clock, monkeypatch):
    monkeypatch.setattr(limits, "ARRIVALS_PER_ADDRESS", limits.ARRIVALS_PER_ADDRESS._replace(allowed=2))
    monkeypatch.setattr(limits, "ROOMS_PER_ADDRESS", limits.ROOMS_PER_ADDRESS._replace(allowed=1))
    first, second, third = (Client(REMOTE_ADDR=f"2001:db8::{number}") for number in range(3))
    assert first.post("/rooms/new/", {"level": "easy", "name": "A"}).status_code == 302
    assertContains(second.post("/rooms/new/", {"level": "easy", "name": "B"}), "Too many rooms", status_code=400)
    assert sign_up(second, "B").status_code == 302
    assertContains(sign_up(third, "C"), "Too many people are arriving")
    assert sign_up(Client(REMOTE_ADDR="2001:db8:1::1"), "C").status_code == 302
