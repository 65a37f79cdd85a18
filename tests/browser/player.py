"""Someone at a real browser, who finds things by their accessible names."""

import re
from itertools import permutations

from playwright.sync_api import expect

from games.rules import Hint, score
from tests.support.people import PASSWORD
from tests.support.programs import find_program

COLOURS = ["Red", "Yellow", "Blue", "Orange", "Violet", "Green", "Brown", "Black", "Grey", "Pink"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def launch_chromium(playwright, **options):
    program = find_program("chromium", "chromium-browser", "google-chrome", package="chromium")
    # A name that is not "localhost" makes a page an insecure context, as on a home network.
    arguments = ["--disable-quic", "--host-resolver-rules=MAP home.test 127.0.0.1"]
    return playwright.chromium.launch(executable_path=program, args=arguments, **options)


class Player:
    def __init__(self, browser, server, name, *, url=None, tolerates=None, lingers=False, text_size=1, **options):
        self.name, self.server, self.url = name, server, url or server.url
        self.touch = options.get("has_touch", False)
        self.problems = []
        self._tolerates = tolerates
        self.context = browser.new_context(base_url=self.url, **{"locale": "en-GB", **DESKTOP, **options})
        self.context.on("console", lambda said: said.type == "error" and self._note(f"{said.text} {said.location}"))
        self.context.on("weberror", lambda error: self._note(error.error.stack or error.error.message))
        self.context.on("request", lambda request: request.url.startswith(self.url) or self._note(request.url))
        self.page = self.context.new_page()
        if text_size != 1:
            sizes = {"fontSizes": {"standard": round(16 * text_size)}}
            self.context.new_cdp_session(self.page).send("Page.setFontSizes", sizes)
        if not lingers:
            self.page.add_locator_handler(self.page.locator("#go-on"), lambda button: button.dispatch_event("click"))

    def _note(self, problem):
        if not (self._tolerates and re.search(self._tolerates, problem)):
            self.problems.append(problem)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            (self.button(name).tap if self.touch else self.button(name).click)()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def confirm(self):
        self.page.locator("#confirm-yes").click()

    def sign_up(self):
        if "/accounts/signup/" not in self.page.url:
            self.page.goto("/accounts/signup/")
        self.page.fill("[name=username]", self.name)
        self.page.fill("[name=password1]", PASSWORD)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        return self

    def choose(self, level):
        self.page.goto("/solo/")
        self.page.check(f"[name=level][value={level}]")

    def create_room(self, level="easy"):
        self.page.goto("/rooms/new/")
        if self.page.locator("[name=name]").count():
            self.page.fill("[name=name]", self.name or "Host")
        self.page.click("main form .primary")
        expect(self.page.locator("#lobby")).to_be_visible()
        self.page.select_option("#quick-settings [name=level]", level)
        expect(self.page.locator("#setting-level")).to_have_value(level)
        return self.page.input_value("#invite-link")

    def take_name(self):
        """The Solo page asks for none."""
        self.page.goto("/solo/")
        token = next(cookie["value"] for cookie in self.context.cookies() if cookie["name"] == "csrftoken")
        fields = {"level": "easy", "name": self.name, "csrfmiddlewaretoken": token}
        assert self.page.request.post("/daily/choose/", form=fields, max_redirects=0).status == 302

    def open_menu(self):
        self.page.locator("[data-opens=game-menu]:visible").click()

    def open_settings(self):
        expect(self.page.locator("#lobby")).to_be_visible()
        if not self.page.locator("[data-opens=settings]:visible").count():
            self.open_menu()
        self.page.locator("[data-opens=settings]:visible").click()
        self.page.locator("#more-settings, #about-the-room").evaluate_all("all => all.forEach(one => one.open = true)")

    def choose_way(self, way):
        self.open_settings()
        self.page.click(f"#settings [data-way={way}]")
        expect(self.page.locator(f"#settings [data-way={way}]")).to_have_attribute("aria-pressed", "true")
        self.page.click("#room-settings .primary")

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def unfold_results(self):
        expect(self.page.locator("#results")).to_be_visible()
        if self.page.get_attribute("#everyone", "open") is None:
            self.page.click("#everyone > summary")

    def play_solo(self, level="easy", action="/play/"):
        if self.name:
            self.take_name()
        if action == "/play/":
            self.choose(level), self.page.click(".solo .primary")
        else:
            self.page.goto("/train/"), self.page.select_option("[name=level]", level)
            if action == "/puzzles/":
                self.page.click("[data-opens=difficulty]"), self.wait_until_settled()
            self.page.click("[name=difficulty]" if action == "/puzzles/" else "#own-choice .button")
        self.wait_for_board()
        return self

    def join(self, link):
        self.page.goto(link)
        if self.page.locator("[name=name]").count():
            self.page.fill("[name=name]", self.name)
        self.page.click("main form .primary")
        expect(self.page.locator("#waiting")).to_have_attribute("hidden", "")
        return self

    def wait_for_board(self):
        expect(self.page.locator("#submit")).to_be_visible()
        expect(self.page.locator("#countdown")).to_be_hidden()
        if not self.page.locator("#team").is_visible():  # where it may be a teammate's turn
            expect(self.page.locator("#submit")).to_be_enabled()
        self.wait_until_settled()

    @property
    def code(self):
        return re.search(r"/r/(\w+)/", self.page.url)[1]

    @property
    def secret(self):
        return self.server.secret(self.code)

    def miss(self, number=1):
        """One of several complete rows that are not the secret."""
        secret = self.secret
        return secret[number:] + secret[:number] if len(set(secret)) == len(secret) else [number] * len(secret)

    def fill(self, pegs):
        for peg in pegs:
            self.page.click(f"[data-pick='{peg}']:visible")

    def play(self, pegs):
        """Play a row, and read its hint off the page."""
        played = self.page.locator("#rows .played .hint")
        number = played.count()
        self.fill(pegs)
        self.page.click("#submit")
        return Hint(*map(int, re.findall(r"\d+", played.nth(number).get_attribute("aria-label"))))

    def type_row(self, pegs):
        """As `play`, by the keyboard."""
        played = self.page.locator("#rows .played .hint")
        number = played.count()
        self.page.keyboard.type("".join(str((peg + 1) % 10) for peg in pegs) + "\n")
        return Hint(*map(int, re.findall(r"\d+", played.nth(number).get_attribute("aria-label"))))

    def solve_easy(self, play=None):
        """From the hints alone. Returns the rows used."""
        left = list(permutations(range(6), 4))
        for row in range(1, 11):
            guess = left[0]
            hint = (play or self.play)(guess)
            if hint.exact == 4:
                return row
            left = [code for code in left if score(code, guess) == hint]
        raise AssertionError("The hints fit no secret")

    def expect_row(self, *colours):
        for slot, colour in enumerate(colours, start=1):
            expect(self.button(f"Slot {slot}: {colour}")).to_be_visible()

    def centre(self, name):
        box = self.button(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def wait_until_settled(self):
        expect(self.page.locator("html.settling")).to_have_count(0)

    def choose_settings(self, *switches, **values):
        self.open_settings()
        for name, value in values.items():
            self.page.select_option(f"#room-settings [name={name}]", value)
        for name in switches:
            self.page.click(f"#room-settings [name={name}]")
        self.page.click("#room-settings .primary")

    def resign(self):
        self.open_menu()
        self.page.click("#game-menu [data-action=resign]")
        self.confirm()


class Firewall:
    """Blocks a player's sockets, as a school's network does: it refuses them, or never answers."""

    def __init__(self, player, how="refused"):
        self.how, self.is_up, self.let_through = how, True, 0
        player.context.route_web_socket("**/ws/**", self._connect)

    def _connect(self, socket):
        if not self.is_up:
            socket.connect_to_server()
            self.let_through += 1
        elif self.how == "refused":
            socket.close()


def start(host, *others, countdown=False):
    host.page.click("#start")
    expect(host.page.locator("#play")).to_be_visible()
    if not countdown and host.page.locator("#countdown").is_visible():
        host.server.skip_countdown(host.code)
        for player in (host, *others):
            player.page.evaluate("dispatchEvent(new Event('online'))")  # at which a page asks for the state
    for player in (host, *others):
        player.wait_for_board()
