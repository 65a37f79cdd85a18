"""Draw every face into one strip, with DiceBear's CC0 styles: `python -m scripts.faces`."""

import json
import re
from importlib.resources import files
from pathlib import Path
from string import ascii_letters
from typing import Any

from dicebear import Avatar, Style

from games import faces

TARGET = Path("frontend/static/img/faces.svg")
SIZE = 100
CHEERFUL = {
    "mouthVariant": ["smile", "tinySmile", "grin", "laugh", "catMouth", "open", "tooth", "tongue", "blep"],
    "eyesVariant": ["round", "dots", "bigPupils", "mono", "trio", "happy", "wink", "wide", "close", "uneven"],
}
BACKGROUNDS = ["0369a1", "be185d", "047857", "6d28d9", "c2410c", "1d4ed8", "a21caf", "0f766e", "be123c", "b45309"]
BODIES = ["fcd34d", "7dd3fc", "f0abfc", "bef264", "fda4af", "5eead4", "c4b5fd", "fdba74", "e2e8f0"]


def style(name: str) -> Any:
    return Style(json.loads(files("dicebear_styles").joinpath(f"{name}.json").read_text()))


def placed(number: int, avatar: Any) -> str:
    drawing = re.sub(r"<!--.*?-->|<metadata.*</metadata>", "", avatar.to_string())
    for letter, name in zip(ascii_letters, re.findall(r' id="([^"]+)"', drawing), strict=False):
        drawing = re.sub(f'(?<=["#]){name}(?=[")])', f"{letter}{number}", drawing)  # their hashes do not compress
    return drawing.replace(
        'xmlns="http://www.w3.org/2000/svg"', f'x="{number * SIZE}" width="{SIZE}" height="{SIZE}"', 1
    )


def strip() -> str:
    robot, critter = style("voxel-bot"), style("critters")
    drawn = [placed(number, Avatar(robot, {"seed": f"robot {number}"})) for number in range(faces.PEOPLE.start)]
    for number in faces.PEOPLE:
        # The two lists' lengths share no factor, so no pair of colours comes twice.
        colours = {"backgroundColor": BACKGROUNDS[number % 10], "bodyColor": BODIES[number % 9]}
        drawn.append(placed(number, Avatar(critter, {"seed": f"face {number}", **CHEERFUL, **colours})))
    width = len(drawn) * SIZE  # Firefox draws an SVG on a canvas only if it has a size
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{SIZE}" viewBox="0 0 {width} {SIZE}">'
    return "\n".join([opening, "<!-- Critters and Voxel Bot, by DiceBear. CC0 1.0 -->", *drawn, "</svg>\n"])


if __name__ == "__main__":
    TARGET.write_text(strip())
