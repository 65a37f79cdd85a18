"""From a Friday's match to the public leaderboard."""

import pytest
from playwright.sync_api import expect

from games.rules.skill import tier_of
from tests.browser.player import PHONE, start
from tests.browser.test_every_page import check
from tests.support.people import PASSWORD

SIXTY_RANKED_PLAYERS = "from tests.support.crowd import add_ranked_players; add_ranked_players(60)"


@pytest.fixture
def crowded(serve):
    server = serve()
    server.manage("shell", "-c", SIXTY_RANKED_PLAYERS).check_returncode()
    return server


def test_a_match_gives_everyone_a_tier_and_a_guest_takes_their_place_in_two_taps(visitor, crowded):
    host = visitor("Núria", server=crowded).sign_up()
    link = host.create_room()
    guests = [visitor(name, server=crowded, tolerates="400", **PHONE).join(link) for name in ("Pau", "Ona", "Biel")]
    host.choose_settings(rounds="5")
    for _ in range(5):
        start(host, *guests)
        for wasted, player in enumerate((*guests, host)):
            for colour in range(wasted):
                player.play([colour])
            player.solve_easy(player.type_row)
        expect(host.page.locator("#results")).to_be_visible()

    table = "SELECT rows FROM games_skill WHERE period = 'all' AND level = 'easy'"
    places = {}
    for player in (host, *guests):
        moment = player.page.locator("#new-tier")
        expect(moment).to_be_visible()
        [(own,)] = crowded.sql(f"{table} AND player_id IN (SELECT id FROM games_player WHERE name = '{player.name}')")
        places[player] = 1 + sum(rows < own for (rows,) in crowded.sql(f"{table} AND listed"))
        expect(moment).to_contain_text(f"{tier_of('easy', own).title()} on Easy!")
        expect(moment).to_contain_text(f"umber {places[player]} of {61 if player is host else 62}")
        expect(moment.locator("li")).to_have_count(4)
        expect(moment.locator(".you")).to_contain_text(f"{own:.2f}")
    pau = guests[0]
    check(pau)

    pau.page.locator("#new-tier .primary").tap()
    expect(pau.page.locator("#sign-up [name=username]")).to_have_value("Pau")
    pau.page.fill("#sign-up [name=password1]", "pau"), pau.page.keyboard.press("Enter"), pau.sees("too short")
    check(pau)
    pau.page.fill("#sign-up [name=password1]", PASSWORD), pau.page.keyboard.press("Enter")
    pau.sees(f"Number {places[pau]} of 62")
    assert crowded.sql("SELECT count(*) FROM games_seat WHERE status = 'seated' AND name = 'Pau'") == [(1,)]
    pau.page.get_by_role("link", name="See the leaderboard").tap()
    expect(pau.page.locator("#you .rank")).to_have_text(str(places[pau]))
    expect(pau.page.locator("#you")).to_be_in_viewport(ratio=1)
    check(pau)

    pau.page.locator(".podium .name").first.tap()
    pau.sees("Number 1 of 62"), check(pau)
    pau.press("Race this game"), pau.wait_for_board()
