"""Faces, by their places in frontend/static/img/faces.svg. They are stored, so new ones go at the end."""

import secrets

COACH = 0
BOTS = {"casual": 1, "steady": 2, "expert": 3}
PEOPLE = range(4, 52)


def random_face() -> int:
    return secrets.choice(PEOPLE)


def face_in_turn(player_id: int) -> int:
    """A class arrives together, and drawing theirs at random would give many twins."""
    return PEOPLE[player_id % len(PEOPLE)]
