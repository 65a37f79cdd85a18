"""A teacher's lesson, at a projector of 1280 by 720."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.player import PHONE, Firewall
from tests.support.people import Person

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
FITS = "document.documentElement.scrollHeight <= innerHeight"


def test_two_rounds_from_joining_to_the_report_with_one_pupils_sockets_blocked(visitor):
    teacher = visitor("Teacher", **PROJECTOR)
    laia, omar = visitor("Làia", **PHONE), visitor("=Omar", **PHONE)
    firewall = Firewall(omar)
    link = teacher.create_room()
    teacher.choose_settings(rounds="3")
    teacher.open_menu(), teacher.follow("Big screen")
    laia.join(link), omar.join(link)
    teacher.press("Start the match", "Just watch")
    laia.wait_for_board(), omar.wait_for_board()
    laia.play(laia.miss()), laia.play([0, 0, 0, 0]), laia.play(laia.secret)
    omar.play(omar.miss()), omar.play(omar.secret)

    teacher.sees("The match so far"), teacher.sees("Cracked: 2 of 2")
    expect(teacher.page.locator("#round-best li")).to_have_text([re.compile("=Omar.*2 rows")])
    expect(teacher.page.locator("#lobby")).not_to_contain_text("Làia")
    teacher.press("Discuss a board", "Board 1 0 against a hint")
    dialog = teacher.page.locator("#discussion")
    teacher.sees("What you could know now")
    expect(dialog).not_to_contain_text("Làia")
    teacher.page.keyboard.press("ArrowRight")
    expect(dialog.locator(".step")).to_have_count(1)  # Làia's has three, and would be known by that
    teacher.page.go_back()
    expect(dialog).to_be_hidden()

    teacher.press("Next round")
    laia.wait_for_board(), omar.wait_for_board()
    omar.play(omar.secret), laia.resign()
    teacher.sees("Round 2 of 3"), teacher.press("Last round")
    laia.wait_for_board(), omar.wait_for_board()
    omar.resign(), laia.resign()
    teacher.sees("=Omar wins the match!"), omar.sees("You win the match!")
    with teacher.context.expect_page() as opened:
        teacher.page.get_by_role("link", name="Past games").click()
    teacher.page = opened.value
    expect(teacher.page.locator(".links li")).to_have_count(3)
    teacher.page.get_by_role("link", name="Report").click()
    expect(teacher.page.locator("tbody tr").last).to_contain_text("3 (1)")
    with teacher.page.expect_download() as download:
        teacher.page.get_by_role("link", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        columns = ("game", "player", "status", "rows", "place", "points", "contradictions")
        assert [",".join(line[column] for column in columns) for line in csv.DictReader(file)] == [
            "1,'=Omar,won,2,1,9,0",
            "1,Làia,won,3,2,8,1",
            "2,'=Omar,won,1,1,10,0",
            "2,Làia,resigned,0,2,0,0",
            "3,Làia,resigned,0,1,0,0",
            "3,'=Omar,resigned,0,1,0,0",
        ]
    assert firewall.let_through == 0


def test_fifty_names_fit_and_can_be_told_apart(visitor, server):
    firsts = ["Alexandra", "Maximiliano", "Wenceslao", "Núria", "Omar", "Joan", "Yara"]
    lasts = ["Martínez García", "Martínez Garcés", "Martínez Puig", "Marín Puig", "Marín Pujol", "Abdellaoui", "B."]
    teacher = visitor("Teacher", **PROJECTOR)
    link = teacher.create_room()
    tabs = [
        Person(server, f"{first} {last}").join(teacher.code).connect(teacher.code) for first in firsts for last in lasts
    ]
    teacher.page.goto(f"{link}screen/")

    def check(selector, count):
        names = teacher.page.locator(selector)
        expect(names).to_have_count(count)
        assert len(set(names.all_text_contents())) == count
        cut_off = "names => names.filter(name => name.scrollWidth > name.clientWidth).map(name => name.textContent)"
        assert names.evaluate_all(cut_off) == []
        expect(names.last).to_be_in_viewport(ratio=1)
        assert teacher.page.evaluate(FITS)

    check("#seats .name", 50)
    teacher.press("Start the race", "Just watch")
    expect(teacher.page.locator(".racer")).to_have_count(49)
    server.skip_countdown(teacher.code)
    for number, tab in enumerate(tabs):
        if number == 48:
            check(".racer .name", 48)
        tab.expect_phase("playing")
        tab.guess(1, server.secret(teacher.code))
    check("#leaders .name", 5)
    for tab in tabs:
        tab.close()


def test_a_streamer_hides_the_code_in_every_tab_and_still_copies_the_link(visitor):
    ann = visitor("Ann", permissions=["clipboard-read", "clipboard-write"])
    link, code = ann.create_room(), ann.code
    screen = ann.context.new_page()
    screen.goto(f"{link}screen/")
    games = ann.context.new_page()
    games.goto(f"{link}games/")
    ann.press("Settings"), ann.page.get_by_text("This room", exact=True).click()
    ann.page.get_by_label("for streaming").click()

    def check():
        for page in (ann.page, screen):
            expect(page).to_have_url(re.compile("/r/~"))
            expect(page.locator("#waiting")).to_have_attribute("hidden", "")
            assert not re.search(f"{code[:4]} ?{code[4:]}|qr.svg", re.sub("<script.*", "", page.inner_html("body")))

    check()
    expect(games).to_have_url(re.compile("/r/~"))
    ann.press("Copy link")
    ann.sees("Link copied")
    bob = visitor("Bob").join(ann.page.evaluate("navigator.clipboard.readText()"))
    ann.press("Start the race")
    bob.wait_for_board()
    ann.page.reload()
    check()
    ann.play(bob.secret), bob.resign()
    ann.sees("4 more games")
    check()
    ann.press("Invite players", "Show them")
    ann.confirm()
    expect(screen).to_have_url(f"{link}screen/")
