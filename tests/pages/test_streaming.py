import re

import pytest

from tests.support.tables import client_of, guest


@pytest.mark.parametrize("page", ["", "screen/", "games/", "report/", "games/?page=2"])
def test_a_streamers_pages_and_addresses_have_no_code(table, page):
    client = client_of(table.players[0])
    client.cookies["streaming"] = "on"
    table.start()
    response = client.get(f"/r/{table.code}/{page}", follow=True)
    alias = f"/r/~{table.room.id}/{page}"
    assert response.redirect_chain == [(alias, 302)]
    for shown in (response.text, client.get("/").text):
        assert not re.search(f"{table.code[:4]} ?{table.code[4:]}|qr.svg", re.sub(r"<(script|meta) .*", "", shown))

    client.cookies["streaming"] = "off"
    assert client.get(alias).url == f"/r/{table.code}/{page}"


@pytest.mark.parametrize("page", ["", "watch/", "qr.svg", "nowhere/"])
def test_the_alias_lets_no_viewer_in(client, table, page):
    for viewer in (client, client_of(guest("Viewer"))):
        for response in (
            viewer.get(f"/r/~{table.room.id}/{page}"),
            viewer.post(f"/r/~{table.room.id}/join/", {"name": "V"}),
        ):
            assert (response.status_code, table.code in response.text) == (404, False)


def test_the_server_writes_and_renews_the_cookie_so_that_safari_keeps_it(table):
    client = client_of(table.players[0])
    for response in (client.post("/streaming/", {"on": "true"}), client.get(f"/r/{table.code}/", follow=True)):
        assert (response.cookies["streaming"].value, response.cookies["streaming"]["max-age"]) == ("on", 365 * 86400)
    client.post("/streaming/", {"on": "false"})
    assert client.get(f"/r/{table.code}/").status_code == 200
