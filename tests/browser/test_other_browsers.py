"""A race and every page, in WebKit and Firefox."""

import pytest
from selenium.webdriver import Keys

from tests.browser.other_browsers import Visitor, firefox, webkit
from tests.browser.test_layout import SPILLS
from tests.support.people import PASSWORD, Person

PICTURE_HAS_A_FACE = """const pen = document.getElementById("picture").getContext("2d");
const { data } = pen.getImageData(620, 400, 160, 140);
return new Set(new Uint32Array(data.buffer)).size > 5;"""
HAS_A_PEG = "return document.querySelector('.slot [data-colour]') !== null"
BOARD_FITS = """
    const within = (id) => document.getElementById(id).getBoundingClientRect().bottom <= innerHeight;
    return document.documentElement.scrollHeight <= innerHeight && within("palette") && within("submit");
"""


@pytest.mark.parametrize("size", [(500, 760), (1280, 860)], ids=["narrow", "wide"])
@pytest.mark.parametrize("browser_of", [webkit, firefox])
def test_a_race_and_every_page(server, browser_of, size):
    name = f"{browser_of.__name__} {size[0]}"
    with browser_of() as driver:
        driver.set_window_size(*size)
        visitor = Visitor(driver, server)

        def check(*paths):
            for path in paths or [None]:
                if path:
                    visitor.go(path)
                visitor.find("main h1")
                assert visitor.run(f"return {SPILLS}") == [], driver.current_url

        check("/", "/learn/", "/solo/")
        check("/rules/", "/accounts/login/", "/accounts/reset/", "/codes/new/", "/nowhere/", "/accounts/signup/")
        for field, typed in (("username", name), ("password1", PASSWORD)):
            visitor.find(f"[name={field}]").send_keys(typed)
        visitor.click("main form .primary", "[form=create-room]")
        visitor.sees("Copy link")
        code = driver.current_url.split("/")[4]
        rival = Person(server, "Rival").join(code).connect(code)
        visitor.sees("In the room: 2")
        check()

        visitor.click("#start")
        rival.expect_phase("playing")
        visitor.find("#rows .slot")
        visitor.find("#submit:not([aria-disabled])")
        secret = server.secret(code)
        rival.guess(1, secret[1:] + secret[:1])
        visitor.until(lambda: visitor.click(f"[data-pick='{secret[0]}']") or visitor.run(HAS_A_PEG), "a peg")
        visitor.find("#rows .slot").send_keys("f")
        visitor.click("#submit")
        assert visitor.find("#rows .hint").get_attribute("aria-label") == "Exact: 1. Misplaced: 0."
        assert visitor.run("return document.querySelector('#rows .hint i').offsetWidth") >= 15
        visitor.find(".rival .hint")
        visitor.find("#rows .slot").send_keys("n")
        visitor.click(".square")
        visitor.find(".square[data-mark=no]")
        assert visitor.run(BOARD_FITS)
        check()

        visitor.find("#rows .slot").send_keys("".join(str(peg + 1) for peg in secret) + Keys.ENTER)
        visitor.sees("Cracked in 2!")
        visitor.find("#watch-rows [data-colour]")
        rival.guess(2, [0] * 4), rival.guess(3, secret)
        visitor.sees("You win in 2 rows")
        check()
        visitor.click("#share-results")
        challenge = visitor.find("#challenge-link").get_dom_attribute("href")
        visitor.click("#share-standings")
        assert "Rival" in visitor.find("#picture[aria-label]").get_dom_attribute("aria-label")
        assert visitor.run(PICTURE_HAS_A_FACE)
        visitor.click("#share-picture .icon-button", "#review")
        visitor.sees("Codes left")
        check()

        replay = rival.expect_phase("over")["replay"]
        check(f"/games/{replay}/", challenge, f"/r/{code}/screen/", f"/players/{name}/", "/daily/")
        check("/leaderboards/", "/leaderboards/easy/", "/accounts/", "/accounts/password/", "/accounts/delete/")
