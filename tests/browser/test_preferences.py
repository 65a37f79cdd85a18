from playwright.sync_api import expect

from tests.browser.player import PHONE, start

COUNT_NOTES = "window.notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++"


def style(locator, name, part="null"):
    return locator.first.evaluate(f"node => getComputedStyle(node, {part}).{name}")


def choose(player, *labels):
    player.press("Language and appearance")
    for label in labels:
        player.page.get_by_label(label, exact=True).check()
    player.press("Done")


def test_the_theme_follows_the_system_until_it_is_chosen(visitor):
    player = visitor(color_scheme="dark")
    player.page.goto("/")
    body = player.page.locator("body")
    expect(body).to_have_css("background-color", "rgb(22, 23, 29)")
    player.page.emulate_media(color_scheme="light")
    expect(body).to_have_css("background-color", "rgb(246, 243, 236)")
    choose(player, "Dark")
    player.page.goto("/rules/")
    expect(body).to_have_css("background-color", "rgb(22, 23, 29)")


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
    expect(number).to_have_text("2", use_inner_text=True)
    pegs = player.page.locator(".colour-list .peg").all()
    assert len({style(peg, "clipPath", "'::after'") for peg in pegs}) == 10


def test_sound_is_off_until_chosen_and_motion_can_be_reduced(visitor):
    player = visitor()
    player.context.add_init_script(COUNT_NOTES)
    player.play_solo().press("Red")
    placed = player.page.locator(".slot .peg")
    assert (player.page.evaluate("notes"), style(placed, "animationName")) == (0, "drop")
    choose(player, "Sound")
    player.page.emulate_media(reduced_motion="reduce")
    player.press("Blue")
    assert player.page.evaluate("notes") > 0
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
