"""Follows every link on every page, and every `next` that a link or a form carries."""

import re
from html import unescape
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.test import Client

from games.services import scoring
from tests.support.tables import Table, client_of, guest, member


def targets(page, base):
    html = "" if page.streaming else page.content.decode()
    links = [urljoin(base, unescape(link)) for link in re.findall(r'<a\s[^>]*href="([^"#]+)"', html)]
    actions = map(unescape, re.findall(r'action="([^"]+)"', html))
    afterwards = [after for link in (*links, *actions) for after in parse_qs(urlsplit(link).query).get("next", [])]
    return links + [urljoin(base, after) for after in afterwards]


@pytest.mark.parametrize("who", ["visitor", "guest", "member"])
def test_no_link_is_a_dead_end(db, clock, who):
    players = {"guest": guest("Ann"), "member": member("Núria")}
    table = Table.race(clock, *players.values()).start().win(players["guest"]).win(players["member"], in_rows=2)
    scoring.score_all()
    client = client_of(players[who]) if who in players else Client()

    waiting = ["/", f"/r/{table.code}/", *targets(client.post("/rooms/new/", {"level": "none"}), "/rooms/new/")]
    seen, kinds = set(), set()
    while waiting:
        if (address := waiting.pop()) in seen:
            continue
        seen.add(address)
        page = client.get(address, follow=True)
        assert page.status_code == 200, address
        # One page of each kind shows all that its template can link to.
        if page.resolver_match.url_name not in kinds:
            kinds.add(page.resolver_match.url_name)
            waiting += targets(page, address)
    assert {"home", "room", "rules", "leaderboards", "profile", "replay"} <= kinds


def test_logging_in_from_the_header_returns_to_the_page(db, client):
    assert "/accounts/login/?next=/rules/" in targets(client.get("/rules/"), "/rules/")


@pytest.mark.parametrize(
    ("pasted", "page"),
    [
        ("https://games.example/c/abc234/", "/c/abc234/"),
        ("Can you do better?\nhttp://192.168.1.4:8000/c/abc234.", "/c/abc234/"),
        ("games.example/Daily/Hard", "/daily/hard/"),
        ("(https://games.example/leaderboards/easy/?ranking=average)", "/leaderboards/easy/?ranking=average"),
        ("http://testserver/", "/"),
    ],
)
def test_any_link_of_the_site_that_is_pasted_as_a_code_is_followed(client, pasted, page):
    assert client.get("/join/", {"code": pasted}).url == page


@pytest.mark.django_db
@pytest.mark.parametrize("pasted", ["https://other.example/", "https://games.example//other.example/", "and/or"])
def test_a_link_to_somewhere_else_is_not(client, pasted):
    assert client.get("/join/", {"code": pasted}).status_code == 404
