import signal

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, Firewall, start

NETWORK_NOISE = "WebSocket|ERR_"


class Line:
    """Stands between a page and the server, and can swallow frames while the socket looks open."""

    def __init__(self, player):
        self.opened = 0
        self.up_lost_until = self.down_lost_until = 0
        player.context.route_web_socket("**/ws/**", self._connect)

    def _connect(self, page):
        self.opened += 1
        number, server = self.opened, page.connect_to_server()
        page.on_message(lambda frame: number > self.up_lost_until and server.send(frame))
        server.on_message(lambda frame: number > self.down_lost_until and page.send(frame))

    def go_dead(self, *, both_ways=True):
        self.down_lost_until = self.opened
        self.up_lost_until = self.opened if both_ways else 0


def test_a_row_sent_into_a_dead_socket_shows_as_pending_and_is_resent(visitor):
    player = visitor(**PHONE)
    line = Line(player)
    player.play_solo()
    line.go_dead()
    player.press("Red", "Submit row", "Blue")
    expect(player.page.locator(".row.pending")).to_be_visible()
    expect(player.button("Row 1, slot 1: Red")).to_be_visible()
    player.expect_row("Blue", "empty")


def test_a_row_whose_answer_was_lost_is_spent_once_across_a_reload(visitor):
    player = visitor()
    line = Line(player)
    player.play_solo()
    for row, both_ways in ((1, False), (2, True)):
        line.go_dead(both_ways=both_ways)
        player.fill([0] * row)
        player.press("Submit row")
        player.page.reload()
        player.sees(f"Row {row + 1} of 10")
    expect(player.page.locator(".row.played")).to_have_count(2)


def test_a_phone_that_wakes_does_not_wait_for_its_heartbeat(visitor):
    ann, phone = visitor("Ann"), visitor("Phone", **PHONE)
    line = Line(phone)
    phone.page.clock.install()
    phone.join(ann.create_room())
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    line.go_dead()
    start(ann)

    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.clock.run_for(1300)  # and the page's clock then stands still
    phone.sees("Row 1 of 10")


def test_a_silent_socket_is_noticed_without_any_move(visitor):
    player = visitor()
    line = Line(player)
    player.page.clock.install()
    player.play_solo()
    line.go_dead()
    player.page.clock.run_for(15_000)
    player.play([0])
    assert line.opened == 2


def test_a_slow_line_is_taken_for_a_dead_one_only_once(visitor):
    player = visitor()
    line = Line(player)
    player.page.clock.install()
    player.play_solo()
    for sockets in (2, 2):
        line.go_dead()
        player.press("Red" if line.opened == 1 else "Blue", "Submit row")
        player.page.clock.run_for(5000)
        expect(player.button("Row 1, slot 1: Red")).to_be_visible()
        assert line.opened == sockets
    expect(player.page.locator("#connection")).to_be_hidden()


def test_a_restart_shows_reconnecting_and_loses_nothing(visitor, serve):
    server = serve()
    player = visitor(server=server, tolerates=NETWORK_NOISE).play_solo()
    player.play([0])
    server.stop(signal.SIGKILL)
    player.sees("Reconnecting…")
    player.press("Blue", "Submit row")
    server.start()
    player.sees("Row 3 of 10")
    expect(player.page.locator("#connection")).to_be_hidden()


@pytest.mark.parametrize("how", ["refused", "swallowed"])
def test_without_sockets_it_polls_and_takes_a_socket_again_once_one_works(visitor, how):
    ann, bob = visitor("Ann"), visitor("Bob", **PHONE)
    firewall = Firewall(bob, how)
    bob.page.clock.install()
    bob.join(ann.create_room())
    start(ann, bob)
    bob.play([0]), ann.play([1])
    expect(ann.page.locator(".rival .hint")).to_have_count(1)
    expect(bob.page.locator(".rival .hint")).to_have_count(1)
    expect(bob.page.locator("#connection")).to_be_hidden()

    with bob.page.expect_request("**/poll/**close"):
        firewall.is_up = False
        while not firewall.let_through:
            bob.page.clock.run_for(1000)
    bob.context.route("**/poll/**cursor=", lambda route: route.abort())
    bob.play([2])
    expect(ann.page.locator(".rival .hint")).to_have_count(2)


def test_polls_outlast_a_restart_and_say_when_their_page_has_gone(visitor, serve):
    server = serve()
    ann, bob = (visitor(name, server=server, tolerates=NETWORK_NOISE) for name in ("Ann", "Bob"))
    Firewall(bob)
    bob.join(ann.create_room())
    start(ann, bob)
    server.stop(signal.SIGKILL)
    bob.sees("Reconnecting…")
    bob.press("Blue", "Submit row")
    server.start()
    bob.sees("Row 2 of 10")
    expect(ann.page.locator(".rival .status")).to_have_text("Row 2")
    bob.page.goto("/rules/")
    expect(ann.page.locator(".rival .status")).to_have_text("away", timeout=30_000)


def test_a_second_tab_shares_the_board_and_logging_out_ends_it(visitor):
    player = visitor("Two Tabs").sign_up()
    link = player.create_room()
    start(player)
    first, player.page = player.page, player.context.new_page()
    player.page.goto(link)
    player.play([1])
    expect(first.get_by_role("button", name="Row 1, slot 1: Yellow")).to_be_visible()
    player.page.goto("/players/Two Tabs/")
    player.press("Menu", "Log out")
    expect(first.get_by_text("invites you to a race")).to_be_visible()
    expect(first.get_by_text("That player has logged out")).to_be_visible()


def test_a_row_that_missed_the_end_of_the_game_is_not_dropped_in_silence(visitor):
    ann, bob = visitor("Ann"), visitor("Bob", **PHONE)
    line = Line(bob)
    bob.join(ann.create_room())
    start(ann, bob)
    line.up_lost_until = 99
    bob.press("Red", "Submit row")
    ann.press("Game menu", "End the game")
    ann.confirm()
    bob.sees("Your last row did not arrive in time.")
