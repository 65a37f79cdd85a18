"""Weeks of a family and of a class, on a server whose clock is moved."""

from collections import Counter
from datetime import timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.conftest import MONDAY
from tests.browser.player import COLOURS, PHONE, Firewall, start
from tests.browser.test_every_page import check, check_dialog
from tests.support.waiting import wait_until

DAYS = (0, 6, 7, 13)  # both ends of each week


def crack_in(player, rows):
    player.wait_for_board()
    for number in range(1, rows):
        player.play(player.miss(number))
    player.fill(player.secret), player.page.click("#submit")


def week_on(player):
    lines = player.page.locator(".group-table").first.locator("li").all()
    return {line.locator(".name").inner_text(): int(line.locator("b").inner_text()) for line in lines}


def test_two_weeks_of_a_family_in_three_zones(visitor, moved):
    zones = {"Mum": "Europe/Madrid", "Pau": "America/Los_Angeles", "Avi": "Pacific/Auckland"}
    family = {name: visitor(name, server=moved, timezone_id=zone, **PHONE) for name, zone in zones.items()}
    mum, pau, avi = family.values()
    mum.page.goto("/"), mum.follow("Groups"), check(mum), mum.follow("Make a group"), check(mum)
    mum.page.fill("[name=name]", "Mum"), mum.page.fill("[name=title]", "The Puigs"), mum.press("Make a group")
    check_dialog(mum, "[data-opens=invite]")
    link = mum.page.input_value("#link")
    for player in (pau, avi):
        player.page.goto(link), check(player)
        player.page.fill("[name=name]", player.name), player.page.keyboard.press("Enter"), player.sees("This week")

    points = [Counter(), Counter()]
    for day in DAYS:
        for player in (avi, mum, pau):  # at eight in each one's evening
            evening = (MONDAY + timedelta(days=day, hours=23.5 if day == 0 else 20)).replace(
                tzinfo=ZoneInfo(zones[player.name])
            )
            rows = 1 if player is (avi, pau)[day // 7] else 2
            moved.move_to(evening)
            player.page.goto(link), player.press("Play today's code"), crack_in(player, rows)
            expect(player.page.locator("#results")).to_be_visible()
            points[day // 7][player.name] += 11 - rows
    pau.page.goto(link)
    assert week_on(pau) == points[1]
    pau.page.locator(".attempts a").first.click()
    expect(pau.page.locator("#walked .peg[data-colour]").first).to_be_visible()

    moved.move_to(MONDAY + timedelta(days=14, hours=13))
    avi.page.goto(link), mum.page.goto(link), mum.press("Race live")
    expect(mum.page.locator("#seats li")).to_have_count(1)
    moved.wait_until_online("Mum")
    pau.page.goto("/"), pau.sees("Mum is waiting in the room"), pau.press("Join")
    expect(mum.page.locator("#seats li:not(.away)")).to_have_count(2)
    start(mum, pau), crack_in(mum, 1), crack_in(pau, 3)
    expect(mum.page.locator("#results")).to_be_visible()
    room, replay = mum.page.url, mum.page.get_attribute("#replay-link", "href")
    avi.page.goto(link), check(avi)
    assert week_on(avi) == {"Mum": 0, "Pau": 0, "Avi": 0}
    expect(avi.page.locator("li:has(.cups) .name")).to_have_text(["Pau", "Avi"])
    avi.follow("Earlier"), check(avi)
    assert week_on(avi) == points[1]

    stranger = visitor(server=moved, tolerates="40[34]")
    for address in (room, replay, "/", "/leaderboards/", "/daily/easy/"):
        stranger.page.goto(address)
        assert not any(word in stranger.page.content() for word in ("Puigs", "Mum", ">Pau<", ">Avi<"))


def test_three_lessons_on_tablets_that_are_wiped_and_swapped(visitor, moved):
    teacher = visitor("Marta", server=moved, tolerates="400").sign_up()
    teacher.follow("Groups"), teacher.follow("I teach a class")
    teacher.page.fill("[name=title]", "4B"), teacher.press("Make a class")
    teacher.page.fill("[name=names]", "No.\tName\tSurname\n1\tAina\tPuig\n\n2\tMarc\tRoca\n3\tMarc\tVila\n")
    teacher.press("Check the list"), check(teacher)
    expect(teacher.page.locator("[name=name]").last).to_have_value("Marc V.")
    teacher.press("Add them"), teacher.sees("3 pupils added"), check(teacher)
    link = teacher.page.url.removesuffix("pupils/")
    teacher.follow("Print the cards"), check(teacher)
    keys = {
        card.locator("h2").inner_text().strip(): card.locator(".pegs").get_attribute("aria-label")
        for card in teacher.page.locator(".cards li").all()
    }

    def come_in(tablet, name):
        tablet.page.get_by_label(name, exact=True).check()
        tablet.press(*keys[name].split(", "))
        expect(tablet.page.locator(".pupil:visible")).to_contain_text(name)

    tablets = [visitor(server=moved, tolerates="400", **PHONE) for _ in range(2)]
    Firewall(tablets[1])
    for week, present in enumerate((["Aina", "Marc R."], ["Marc V.", "Aina"], ["Marc R.", "Aina"])):
        moved.move_to(MONDAY + timedelta(weeks=week, hours=11))
        teacher.page.goto(link), teacher.press("Start a lesson"), moved.wait_until_online("Marta")
        for tablet, name in zip(tablets, present, strict=True):
            tablet.context.clear_cookies(), tablet.page.goto(link), come_in(tablet, name)
        expect(teacher.page.locator("#seats li:not(.away)")).to_have_count(3)
        teacher.page.click("#start")
        for tablet, rows in zip(tablets, (1, 2), strict=True):
            crack_in(tablet, rows)
        expect(tablets[0].page.locator("#results")).to_be_visible()
        check(tablets[0])
        for player in (teacher, *tablets):
            player.page.goto("/rules/")
        moved.wait_until_online()

    tablets[0].page.locator(".pupil button").click()
    tablets[0].page.get_by_label("Aina").check(), check(tablets[0])
    tablets[0].press(*[COLOURS[0]] * 4), tablets[0].sees("That is not your key")
    come_in(tablets[0], "Aina"), check(tablets[0])
    [(card,)] = moved.sql("SELECT card FROM games_pupil JOIN games_member m ON m.id = member_id WHERE name = 'Marc V.'")
    tablets[0].page.goto(f"/card/{card}/"), check(tablets[0])
    tablets[0].press(*keys["Marc V."].split(", "))
    expect(tablets[0].page.locator(".pupil")).to_contain_text("Marc V.")

    wait_until(lambda: moved.sql("SELECT count(*) FROM games_game WHERE NOT has_figures") == [(0,)])
    teacher.page.goto(f"{link}report/"), check(teacher)
    expect(teacher.page.locator("tbody th")).to_have_text(["Aina", "Marc R.", "Marc V."])
    expect(teacher.page.locator("tbody .total small")).to_contain_text(["3 ·", "2 ·", "1 ·"])
    expect(teacher.page.get_by_role("img", name="Absent")).to_have_count(3)
    assert moved.sql("SELECT count(*) FROM games_seat") == [(4,)]
