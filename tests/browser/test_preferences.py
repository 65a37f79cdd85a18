from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, start

COUNT_NOTES = """
    window.notes = window.buzzes = 0;
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
    navigator.vibrate = () => buzzes++;
"""


def style(locator, name, part="null"):
    return locator.first.evaluate(f"node => getComputedStyle(node, {part}).{name}")


def choose(player, *labels):
    player.press("Menu", "Language and appearance")
    for label in labels:
        player.page.get_by_label(label, exact=True).check()
    player.press("Done")


def test_the_theme_follows_the_system_until_it_is_chosen(visitor):
    player = visitor(color_scheme="dark")
    player.page.goto("/")
    body = player.page.locator("body")
    expect(body).to_have_css("background-color", "rgb(21, 15, 54)")
    player.page.emulate_media(color_scheme="light")
    expect(body).to_have_css("background-color", "rgb(246, 241, 255)")
    choose(player, "Dark")
    player.page.goto("/rules/")
    expect(body).to_have_css("background-color", "rgb(21, 15, 54)")


def test_hint_styles_and_shapes(visitor):
    player = visitor()
    player.page.goto("/rules/")
    marker, number = (player.page.locator(f".examples .hint {tag}.exact").first for tag in "ib")
    expect(marker).to_have_css("background-color", "rgb(17, 17, 20)")
    choose(player, "Red and white")
    expect(marker).to_have_css("background-color", "rgb(168, 15, 26)")
    choose(player, "Numbers", "A shape for each colour")
    player.page.reload()
    expect(marker).to_be_hidden()
    expect(number).to_have_text("1", use_inner_text=True)
    pegs = player.page.locator(".colour-list .peg").all()
    assert len({style(peg, "clipPath", "'::after'") for peg in pegs}) == 10


def test_sound_is_off_until_chosen_and_motion_can_be_reduced(visitor):
    player = visitor()
    player.context.add_init_script(COUNT_NOTES)
    player.play_solo().press("Red")
    placed = player.page.locator(".slot .peg")
    assert (player.page.evaluate("notes"), style(placed, "animationName")) == (0, "drop")
    player.press("Sound")
    player.page.emulate_media(reduced_motion="reduce")
    player.press("Blue")
    assert player.page.evaluate("notes") > 0
    assert player.page.evaluate("buzzes") > 0
    assert style(placed, "animationName") == "none"


def test_each_player_has_their_own_language_and_can_switch_it_mid_game(visitor):
    ann = visitor("Ann")
    nuria = visitor("Núria", locale="ca-ES", **PHONE).join(ann.create_room())
    start(ann, nuria)
    nuria.press("Vermell", "Menú de la partida", "Idioma i aparença", "Español")
    expect(nuria.button("Casilla 1: Rojo")).to_be_visible()
    nuria.press("Enviar fila")
    nuria.sees("Fila 2 de 10")
    ann.sees("Row 2")


def test_letters_can_be_turned_off_and_are_never_translated(visitor):
    player = visitor("Ann")
    player.page.goto("/rules/")
    peg = player.page.locator(".colour-list .peg").first
    assert (style(peg, "fontSize") != "0px", peg.evaluate("node => node.translate")) == (True, False)
    player.press("Menu", "Language and appearance")
    player.page.get_by_label("Letters on the pegs").uncheck()
    expect(peg).to_have_css("font-size", "0px")

    player.create_room()
    start(player)
    drawn = player.page.locator("[data-colour], bdi")
    assert set(drawn.evaluate_all("nodes => nodes.map(node => node.translate)")) == {False}


def colours_on_screen(player, locator, *points):
    """Red, green and blue of the real pixels, at points given as shares of the element's width and height."""
    picture = b64encode(locator.first.screenshot()).decode()
    return player.page.evaluate(
        """async ([picture, points]) => {
            const image = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), (c) => c.charCodeAt())]));
            const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
            canvas.drawImage(image, 0, 0);
            return points.map(([x, y]) => [...canvas.getImageData(x * image.width, y * image.height, 1, 1).data]);
        }""",
        [picture, points],
    )


@pytest.mark.parametrize("system", ["dark", "light"], ids=["that_a_page_can_refuse", "that_it_cannot"])
def test_a_forced_dark_mode_leaves_markers_and_pegs_true(visitor, system):
    player = visitor(**PHONE, color_scheme=system, device_scale_factor=4, reduced_motion="reduce")
    player.page.goto("/")
    choose(player, "Light")
    player.context.new_cdp_session(player.page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    player.play_solo()
    player.play(player.miss())
    ring, hole = colours_on_screen(player, player.page.locator("#rows i.misplaced"), (0.17, 0.5), (0.5, 0.5))
    [(red, green, blue, _)] = colours_on_screen(player, player.button("Yellow").locator(".peg"), (0.5, 0.85))
    across_the_letters = [(0.3 + step / 100, 0.5) for step in range(40)]
    letters = colours_on_screen(player, player.button("Yellow").locator(".peg"), *across_the_letters)
    assert min(pixel[0] for pixel in letters) < 80
    assert min(ring) > 240
    assert min(hole) < 200
    assert (red > 230, green > 200, blue < 90) == (True, True, True)


def test_a_choice_in_one_tab_does_not_undo_those_of_another(visitor):
    player = visitor()
    first, player.page = player.page, player.context.new_page()
    first.goto("/"), player.page.goto("/rules/")
    choose(player, "Dark", "Numbers")
    player.page = first
    choose(player, "Sound")
    first.reload()
    expect(first.locator("html[data-theme=dark][data-hints=numbers]")).to_have_count(1)


def test_changing_language_keeps_the_typed_name_and_the_level(visitor):
    player = visitor()
    player.choose("hard")
    player.press("Menu", "Language and appearance", "Català")
    player.sees("Difícil")
    expect(player.page.locator("[value=hard]")).to_be_checked()
    player.page.goto("/rooms/new/")
    player.page.fill("[name=name]", "Núria")
    player.press("Menú", "Idioma i aparença", "English")
    player.sees("Your name")
    expect(player.page.locator("[name=name]")).to_have_value("Núria")
