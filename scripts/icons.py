"""Draw the home-screen icons and the link preview, from icon.svg and the site's own styles."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.player import Player, launch_chromium
from tests.support.environment import PROJECT
from tests.support.server import Server

IMAGES = PROJECT / "frontend" / "static" / "img"
# A phone may cut an icon to any shape, and keeps only its middle for sure.
ICON = '<body style="margin:0;padding:12vw;background:#35278a;line-height:0">{}'
ONLY_THE_PICTURE = """() => {
    document.querySelectorAll(".places, .site-header .text-link, .site-header button, .ways-in, .speech, .tools")
        .forEach((node) => node.remove());
    document.querySelector("h1").style.cssText = "grid-row: 1 / -1; align-self: center";
    document.querySelector(".side-game").style.cssText += "justify-content: center; padding: 0; --around: 0px";
}"""

if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(ICON.format((IMAGES / "icon.svg").read_text()))
            page.screenshot(path=IMAGES / f"icon-{size}.png")
        visitor = Player(browser, server, "", viewport={"width": 1200, "height": 630}, reduced_motion="reduce")
        visitor.page.goto("/")
        visitor.press("Red", "Yellow", "Blue", "Submit row", "Blue", "Orange")
        visitor.sees("The markers never say")
        visitor.page.evaluate(ONLY_THE_PICTURE)
        visitor.page.screenshot(path=IMAGES / "preview.png")
