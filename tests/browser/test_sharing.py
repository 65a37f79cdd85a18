import re

import segno

from tests.support.waiting import free_port

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_the_link_is_copied_shared_and_drawn_as_a_qr_code(visitor):
    ann = visitor("Ann", permissions=CLIPBOARD)
    ann.context.add_init_script("navigator.share = async (content) => { window.shared = content; }")
    link = ann.create_room()
    ann.press("Copy link", "Share")
    ann.sees("Link copied")
    assert ann.page.evaluate("navigator.clipboard.readText()") == ann.page.evaluate("shared.url") == link
    drawn = ann.page.request.get(ann.page.get_attribute(".qr", "src")).text()
    assert re.findall(r' d="([^"]+)"', segno.make_qr(link, error="m", mask=2).svg_inline())[0] in drawn


def test_copying_works_over_plain_http_on_a_home_network(visitor, serve):
    port = free_port()
    url = f"http://home.test:{port}"
    ann = visitor("Ann", server=serve(port=port, PUBLIC_URL=url), url=url)
    link = ann.create_room()
    assert ann.page.evaluate("navigator.clipboard") is None
    ann.press("Copy link")
    ann.sees("Link copied")
    ann.page.goto("/join/")
    field = ann.page.get_by_label("Room code or link")
    field.press("Control+v")
    assert field.input_value() == link


def test_a_shared_result_gives_nothing_away(visitor):
    ann = visitor("Ann", permissions=CLIPBOARD).play_solo()
    ann.play(ann.miss()), ann.play(ann.secret)
    ann.press("Share and challenge", "Copy")
    ann.sees("Result copied")
    *lines, link = ann.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines == [
        "Codebreaker · Solo · Easy · Cracked in 2 rows",
        "🟨🟨🟨🟨",
        "🟩🟩🟩🟩",
        "Can you do better on the same code?",
    ]
    assert re.fullmatch(rf"{ann.url}/c/\w+/", link)
