"""Making rooms. A player has one room of their own for each kind and level, or challenge, and always returns to it."""

from typing import Any

from django.db import transaction

from games import limits
from games.models import Board, Challenge, Player, Room
from games.play import commands
from games.play.formats import Kind
from games.reasons import Reason
from games.rules import Code, Level, Refused, write_pegs
from games.rules.head_start import Given
from games.rules.levels import CUSTOM, PRESETS, write_level
from games.store import door, quotas


@transaction.atomic
def create_room(host: Player, level: str, custom: Level | None = None) -> str:
    """Returns its code."""
    quotas.spend(limits.ROOMS_PER_PLAYER, host.pk)
    code = Room.objects.create(kind=Kind.RACE, level=level, custom=write_level(custom)).code
    door.ask(code, commands.Join(host.pk))
    return code


def open_game(
    player: Player, level: str, kind: str = Kind.SOLO, challenge: Challenge | None = None, custom: Level | None = None
) -> str:
    """The code of the player's own room, with its open game or a new one if it may have one."""
    fields = {"level": level, "custom": write_level(custom), "kind": kind, "challenge": challenge}
    involved = [player.pk, challenge.sender.pk] if challenge else [player.pk]
    return _ask_own_room(player, fields, involved, commands.PlayAlone(player.pk))


def pose(player: Player, level: str, custom: Level | None, kind: str, secret: Code, given: Given) -> str:
    fields = {"level": level, "custom": write_level(custom), "kind": kind}
    return _ask_own_room(player, fields, [player.pk], commands.Pose(player.pk, secret, given))


def _ask_own_room(player: Player, fields: dict[str, Any], involved: list[int], command: commands.Command) -> str:
    with transaction.atomic():
        # The lock stops a double click from making two rooms, and so two open games.
        list(Player.objects.select_for_update(no_key=True).filter(pk__in=involved).order_by("pk"))
        room = Room.objects.filter(owner__player=player, **fields).first()
        if room is None:  # then a refused game leaves no room behind
            return door.ask(Room.objects.create(**fields).code, command).room.code
    return door.ask(room.code, command).room.code


def issue_challenge(player: Player | None, game_slug: str) -> Challenge:
    board = Board.objects.finished().filter(game__slug=game_slug, player=player).select_related("game").first()
    if board is None or not board.is_challengeable:
        raise Refused(Reason.NO_BOARD_TO_BEAT)
    return Challenge.objects.get_or_create(board=board)[0]


def make_code(maker: Player, level: str, secret: Code) -> Challenge:
    if not PRESETS[level].admits(secret):
        raise Refused(Reason.BAD_SECRET)
    quotas.spend(limits.CODES_PER_PLAYER, maker.pk)
    return Challenge.objects.create(maker=maker, made_level=level, secret=write_pegs(secret))


def accept_challenge(player: Player, challenge: Challenge) -> str:
    if player == challenge.sender:
        raise Refused(Reason.OWN_CHALLENGE)
    custom = challenge.rules if challenge.level == CUSTOM else None
    return open_game(player, challenge.level, Kind.CHALLENGE, challenge, custom)
