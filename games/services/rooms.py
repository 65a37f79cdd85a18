"""Making rooms. A player has one room of their own for each kind and level, or challenge, and always returns to it."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games import limits
from games.db.prepared import prepared
from games.models import Game, Player, Room
from games.play import commands
from games.play.formats import Kind
from games.queries import daily
from games.rules import Code, Level, timing
from games.rules.head_start import Given
from games.services.locks import lock_players
from games.store import quotas, transactions


@transaction.atomic
def create_room(host: Player, level: str, custom: Level | None = None, *, among_strangers: bool = False) -> str:
    """Returns its code."""
    lock_players(host)
    quotas.spend(limits.ROOMS_PER_PLAYER, host.pk)
    code = Room.objects.create(kind=Kind.RACE, level=level, custom=custom, among_strangers=among_strangers).code
    transactions.execute(code, commands.Join(host.pk))
    return code


def open_game(player: Player, level: str, kind: str = Kind.SOLO, custom: Level | None = None) -> str:
    """The code of the player's own room, with its open game or a new one if it may have one."""
    fields = {"level": level, "custom": custom, "kind": kind}
    return ask_own_room(player, fields, commands.PlayAlone(player.pk))


def open_daily(player: Player, level: str, day: date, zone: str, *, unranked: str = "") -> str:
    """Up to three dates are in play at once, so each keeps a room to itself until it is over everywhere."""
    command = commands.PlayAlone(player.pk, day, zone, unranked)
    if attempt := daily.attempt(player.pk, level, day):
        if unranked and attempt.is_playing:
            transactions.execute(attempt.game.room.code, command)
        return attempt.game.room.code
    first_open_day = timing.first_open_day(timezone.now())

    def is_usable(game: Game) -> bool:
        is_done_with = game.day is not None and game.day < first_open_day and (game.is_over or not game.late)
        return game.day == day or is_done_with

    return ask_own_room(player, {"level": level, "kind": Kind.DAILY}, command, is_usable=is_usable)


def open_puzzle(player: Player, level: str, custom: Level | None, difficulty: str = "") -> str | None:
    """The code of the room where they have one under way, of any difficulty or of this one."""
    rooms = Room.objects.filter(owner__player=player, kind=Kind.PUZZLE, level=level, custom=custom)
    rooms = rooms.filter(game__difficulty=difficulty) if difficulty else rooms
    return rooms.filter(game__isnull=False, game__ended_at=None).values_list("code", flat=True).first()


def start_from_position(
    player: Player, level: str, custom: Level | None, kind: str, secret: Code, given: Given, difficulty: str = ""
) -> str:
    """An open game is never discarded. An open puzzle as hard is carried on, and so is a try from the same position."""
    fields = {"level": level, "custom": custom, "kind": kind}

    def is_usable(game: Game) -> bool:
        if game.is_over:
            return True
        return game.difficulty == difficulty if kind == Kind.PUZZLE else game.boards.filter(given=given).exists()

    command = commands.StartFromPosition(player.pk, secret, given, difficulty)
    return ask_own_room(player, fields, command, is_usable=is_usable)


def ask_own_room(
    player: Player,
    fields: dict[str, Any],
    command: commands.Command,
    *,
    is_usable: Callable[[Game], bool] = lambda game: True,
    with_player: Player | None = None,
) -> str:
    """The room that has these fields is made if there is none whose latest game `is_usable`.

    `with_player` gets a seat in it too.
    """
    with transaction.atomic():
        # The lock stops a double click from making two rooms, and so two open games.
        lock_players(player, with_player)
        rooms = _own_rooms(player.pk, fields["kind"], fields["level"])
        alike = (room for room in rooms if all(getattr(room, name) == value for name, value in fields.items()))
        room = next((room for room in alike if room.game is None or is_usable(room.game)), None)
        if room is None:  # then a refused game leaves no room behind
            group = player.memberships.get().group if player.is_pupil else None
            return transactions.execute(Room.objects.create(**fields, group=group).code, command).room.code
    return transactions.execute(room.code, command).room.code


@prepared
def _own_rooms(player_id: int, kind: str, level: str) -> QuerySet[Room]:
    """After a merge there may be several alike. An open game comes first, and a ranked one before that."""
    rooms = Room.objects.filter(owner__player=player_id, kind=kind, level=level).select_related("game")
    return rooms.order_by(F("game__ended_at").asc(nulls_first=True), "game__boards__unranked", "pk")
