"""What someone who plays every day sees on a phone: how little each page has, the daily code's ending, and a cup."""

import re
from datetime import timedelta
from itertools import permutations

from playwright.sync_api import expect

from games.rules import score
from tests.browser.conftest import MONDAY
from tests.browser.player import PHONE
from tests.browser.test_every_page import check
from tests.support.people import Person, start_race
from tests.support.waiting import wait_until

# What is folded or in a menu is not drawn, and what is only for a screen reader is a pixel wide.
COUNTS = """() => {
  const isShown = (node) => {
    const box = node.getBoundingClientRect();
    return node.checkVisibility() && box.bottom > 0 && box.width > 1 && !node.closest(".sr-only, .skip-link");
  };
  const controls = [...document.querySelectorAll("a[href], button, input, select, summary")].filter(isShown);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const words = [];
  while (texts.nextNode())
    if (isShown(texts.currentNode.parentElement))
      words.push(...texts.currentNode.data.split(/\\s+/).filter((word) => /[\\p{L}\\d]/u.test(word)));
  return { controls: controls.length, words };
}"""


def crack(server, tab, rows):
    """With no more luck than anyone has: by codes that fit, and then by rows that tell nothing new."""
    secret = tuple(server.secret(tab.state["room"]["code"]))
    left = [code for code in permutations(range(6), 4) if code != secret]
    first = left[0]
    for row in range(1, rows):
        guess = left[0] if left else first
        assert tab.guess(row, guess)["type"] == "row"
        left = [code for code in left if score(code, guess) == score(secret, guess)]
    tab.guess(rows, secret)


def a_week_of_play(server):
    """Ann misses Wednesday. It is then Monday afternoon, and only Mum has played today."""
    ann, mum = Person(server, "Ann").sign_up(), Person(server, "Mum")
    link = ann.post("/groups/new/", title="The Puigs", level="easy").headers["location"]
    mum.post(f"{link}join/", name="Mum")
    for day in range(8):
        server.move_to(MONDAY + timedelta(days=day, hours=13))
        for person, rows in ((ann, 6), (mum, 4)):
            if person is mum or day not in (2, 7):
                tab = person.connect(person.play_solo(path="/daily/play/"))
                crack(server, tab, rows), tab.close()
    code = ann.create_room()
    tabs = [person.join(code).connect(code) for person in (ann, mum)]
    start_race(server, *tabs)
    for tab in tabs:
        crack(server, tab, 5)
    for tab in tabs:
        tab.close()
    server.wait_until_online()
    server.probe("from games.models import Group; from games.store import closing\n" + CLOSE_THE_WEEK)
    wait_until(lambda: server.sql("SELECT count(*) FROM games_game WHERE NOT has_figures") == [(0,)])
    wait_until(lambda: server.sql("SELECT count(*) FROM games_weekresult") == [(2,)])
    return ann


CLOSE_THE_WEEK = (
    "import threading; threading.Thread(target=closing.close_weeks_of, args=[Group.objects.all()]).start(); result = 1"
)


def test_a_regular_players_monday(visitor, moved):
    cookies = a_week_of_play(moved).http.cookies
    ann = visitor("Ann", server=moved, **PHONE)
    ann.context.add_cookies([{"name": name, "value": value, "url": moved.url} for name, value in cookies.items()])

    ann.page.goto("/")
    ann.sees("Mum wins the cup!"), check(ann)
    ann.wait_until_settled(), ann.press("On to a new week")
    for path, controls, words in (("/", 14, 45), ("/games/", 24, 70), ("/solo/", 15, 35), ("/leaderboards/", 18, 45)):
        ann.page.goto(path)
        expect(ann.page.locator("dialog[open]")).to_have_count(0)
        found = ann.page.evaluate(COUNTS)
        print(path, found["controls"], len(found["words"]))
        assert 6 < found["controls"] <= controls, path
        assert 10 < len(found["words"]) <= words, " ".join(found["words"])

    ann.page.goto("/")
    create, daily = (ann.button(name).bounding_box() for name in ("Create a room", "Play today's code"))
    assert (create["width"], create["height"]) == (daily["width"], daily["height"])
    ann.press("Play today's code"), ann.wait_for_board()
    first, second, third, fourth = ann.secret
    ann.play([first, third, second]), ann.play([fourth]), ann.play(ann.secret)
    for text in ("7-day streak", "The Puigs", "You lead this week, 1 row ahead of Mum."):
        ann.sees(text)
    expect(ann.page.get_by_role("img", name="Forgiven")).to_have_count(1)
    check(ann)
    ann.press("Share result")
    expect(ann.page.locator("#share-text")).to_contain_text("🔥")
    title, *grid, link = ann.page.inner_text("#share-text").splitlines()
    number = re.fullmatch(r"Codebreaker #(\d+) · Easy · 3/10 · 🔥7", title)[1]
    assert grid == ["🟩🟨🟨⬜", "🟨⬜⬜⬜", "🟩🟩🟩🟩"]
    preview = re.search(r'og:title"\s+content="([^"]+)', Person(moved).http.get(link).text)[1]
    assert preview == f"Codebreaker · Daily code #{number} · Easy"
