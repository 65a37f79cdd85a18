import pytest
from playwright.sync_api import expect

from benchmarks.first_visit import first_visit
from tests.browser.player import PHONE, start
from tests.support.people import Person, start_race

# Only the report's table may scroll sideways.
# A phone's browser zooms out to fit a page that is too wide, so the window's own width would hide it.
SPILLS = """[...document.querySelectorAll(
        "html, dialog[open], .card:not(.report), .tray, .pane, .board, .tools, .game-bar")]
    .filter((node) => node.scrollWidth > Math.min(node.clientWidth, screen.width) + 1 && node.clientWidth)
    .map((node) => `${node.tagName}#${node.id}.${node.className}: ${node.scrollWidth}`)"""


def extreme_race(visitor, server, rivals, **options):
    host = Person(server, "Maria de la Mercè Puigdomènech")
    code = host.create_room("extreme")
    others = [Person(server, f"Pupil {number}").join(code) for number in range(rivals - 1)]
    player = visitor("Phone", **options).join(f"/r/{code}/")
    tabs = [person.connect(code) for person in (host, *others)]
    start_race(server, *tabs)
    player.page.reload()
    player.wait_for_board()
    return player, tabs


def assert_all_in_view(page):
    assert page.evaluate(SPILLS) == []
    for part in (".row.current", "#palette", "#submit", ".row.played >> nth=-1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
    expect(page.locator(".rival").first).to_be_in_viewport(ratio=0.9)
    boxes = [button.bounding_box() for button in page.locator("#palette button, #play .tools button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert page.locator("#submit").evaluate("node => node.scrollHeight <= node.clientHeight")


@pytest.mark.parametrize(("locale", "letters"), [("en-GB", "Gr"), ("ca-ES", "Vd"), ("es-MX", "Ve")])
def test_extreme_on_a_small_phone(visitor, server, locale, letters):
    player, _ = extreme_race(visitor, server, 3, **PHONE, locale=locale)
    expect(player.page.locator("[data-pick='5'] .peg")).to_have_text(letters)
    for row in range(12):
        player.play([row % 10] * (7 - row // 10))
        if row in (0, 11):
            assert_all_in_view(player.page)


@pytest.mark.parametrize(("width", "height"), [(640, 360), (768, 1024), (1280, 720)])
def test_other_screens(visitor, server, width, height):
    player, _ = extreme_race(visitor, server, 2, viewport={"width": width, "height": height})
    player.play([0])
    assert_all_in_view(player.page)
    assert player.page.locator("#play").bounding_box()["width"] >= 0.7 * width


@pytest.mark.parametrize(("width", "text_size"), [(320, 1), (360, 1.3), (360, 2)])
def test_a_narrow_phone_and_large_text(visitor, server, width, text_size):
    screen = PHONE | {"viewport": {"width": width, "height": 640}}
    player, _ = extreme_race(visitor, server, 3, **screen, text_size=text_size, locale="es")
    player.play([0] * 7)
    assert_all_in_view(player.page)


def test_easy_has_large_markers_on_a_phone_and_fits_whole_on_a_laptop(visitor):
    laptop = visitor("Ann")
    phone = visitor("Bob", **PHONE).join(laptop.create_room())
    start(laptop, phone)
    phone.play(phone.miss())
    for row in range(9):
        laptop.play([row % 6] * (1 + row // 6))
    expect(phone.page.locator("#rows .hint i").first).to_have_css("scale", "none")
    assert phone.page.locator("#rows .hint i").first.bounding_box()["width"] >= 15
    assert laptop.page.locator("#board").evaluate("node => node.scrollHeight <= node.clientHeight")
    expect(laptop.page.get_by_role("img", name="The code is covered")).to_be_in_viewport(ratio=1)


def test_the_next_games_settings_are_readable_on_a_rivals_phone(visitor):
    ann = visitor("Ann with a very long name")
    bob = visitor("Bob", **PHONE, locale="es").join(ann.create_room())
    ann.choose_settings("hide_hints", "locked", level="intermediate", mode="first_to_crack", time_limit="120")
    start(ann, bob)
    ann.play(ann.secret)
    line = bob.page.locator("#next-game p")
    expect(line).to_be_in_viewport(ratio=1)
    expect(line).to_contain_text("2:00")
    assert line.evaluate("node => node.scrollHeight <= node.clientHeight + 1")


def test_a_lucky_win_leaves_the_names_of_a_leaderboard_readable(visitor):
    player = visitor("Afortunada", **PHONE, locale="es").sign_up().play_solo("intermediate")
    player.play(player.secret)
    player.page.goto("/leaderboards/intermediate/?ranking=best")
    name = player.page.locator(".you bdi").first
    assert name.evaluate("node => node.getClientRects().length") == 1
    assert name.evaluate("({parentElement: box}) => box.scrollWidth <= box.clientWidth")
    expect(name).to_be_in_viewport()


def test_a_crowds_boards_are_folded_and_nobody_is_first_without_a_win(visitor, server):
    player, tabs = extreme_race(visitor, server, 8, **PHONE)
    for tab in tabs:
        tab.guess(1, [0] * 7)
    tabs[0].send("end", game=tabs[0].game)
    player.unfold_results()
    expect(player.page.locator("#standings .place")).to_have_text(["\N{EN DASH}"] * 9)
    expect(player.page.locator("#final-boards .card")).to_have_count(3)
    player.press("Show every board")
    expect(player.page.locator("#final-boards .card")).to_have_count(8)


def test_a_room_of_fifty_on_a_phone(visitor, serve):
    server = serve()
    player, tabs = extreme_race(lambda *a, **k: visitor(*a, server=server, **k), server, 49, **PHONE)
    tabs[30].guess(1, player.secret)
    player.play([0])
    player.sees("Cracked: 1 of 50")
    expect(player.page.locator(".rival").first).to_contain_text("Pupil 29")
    assert_all_in_view(player.page)
    tabs[0].send("end", game=tabs[0].game)
    expect(player.page.locator("#podium li, #standings li")).to_have_count(50)
    expect(player.page.locator("#standings .own")).to_be_in_viewport(ratio=0.98)
    assert player.page.evaluate(SPILLS) == []


CONTROLS_IN_VIEW = """[...document.querySelectorAll("a, button, summary, input, select")]
    .filter((node) => node.checkVisibility({visibilityProperty: true}))
    .filter((node) => node.getBoundingClientRect().top < innerHeight)
    .map((node) => node.ariaLabel ?? node.innerText)"""


def test_the_results_have_at_most_eight_controls_even_on_a_tall_phone(visitor):
    tall = PHONE | {"viewport": {"width": 412, "height": 915}}
    ann = visitor("Ann", **tall)
    bob = visitor("Bob", **tall).join(ann.create_room())
    start(ann, bob)
    ann.play(ann.secret), bob.play([0]), bob.resign()
    alone = visitor(**tall).play_solo()
    alone.play(alone.secret)
    for player, last_to_come in ((ann, "4 more games"), (bob, "4 more games"), (alone, "4 more games")):
        player.sees(last_to_come)
        expect(player.page.locator("#best-board")).to_be_in_viewport(ratio=1)
        controls = player.page.evaluate(CONTROLS_IN_VIEW)
        offers_the_guide = "Try" in controls
        assert offers_the_guide == (player is bob)
        assert 4 <= len(controls) - offers_the_guide <= 8, controls


@pytest.mark.parametrize("width", [320, 860, 900])
def test_the_qr_leaves_the_rooms_code_whole(visitor, width):
    ann = visitor("Ann", viewport={"width": width, "height": 700})
    ann.create_room()
    code = ann.page.locator("#lobby .room-code")
    assert code.evaluate("node => { node.textContent = 'WWWW MMMM'; return node.scrollWidth <= node.clientWidth }")


def test_from_an_invitation_to_the_lobby_is_light(browser, server):
    code = Person(server, "Ann").create_room()
    visit = first_visit(browser, server.url, code, locale="ca")
    assert visit.requests <= 14
    assert 60_000 < visit.bytes <= 120_000
