"""Making rooms. A player has one room of their own for each kind and level, or challenge, and always returns to it."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games import limits
from games.models import Player, Room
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
    is_done_with = Q(game__day__lt=timing.first_open_day(timezone.now())) & ~Q(game__late=True, game__ended_at=None)
    usable = Q(game=None) | Q(game__day=day) | is_done_with
    return ask_own_room(player, {"level": level, "kind": Kind.DAILY}, command, usable=usable)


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
    is_free = Q(game=None) | Q(game__ended_at__isnull=False)
    usable = is_free | (Q(game__difficulty=difficulty) if kind == Kind.PUZZLE else Q(game__boards__given=given))
    return ask_own_room(player, fields, commands.StartFromPosition(player.pk, secret, given, difficulty), usable=usable)


def ask_own_room(
    player: Player,
    fields: dict[str, Any],
    command: commands.Command,
    *,
    usable: Q | None = None,
    with_player: Player | None = None,
) -> str:
    """The room that has these fields is made if there is none. `with_player` gets a seat in it too."""
    with transaction.atomic():
        # The lock stops a double click from making two rooms, and so two open games.
        lock_players(player, with_player)
        rooms = Room.objects.filter(usable or Q(), owner__player=player, **fields)
        # After a merge there may be several. An open game comes first, and a ranked one before that.
        room = rooms.order_by(F("game__ended_at").asc(nulls_first=True), "game__boards__unranked", "pk").first()
        if room is None:  # then a refused game leaves no room behind
            group = player.memberships.get().group if player.is_pupil else None
            return transactions.execute(Room.objects.create(**fields, group=group).code, command).room.code
    return transactions.execute(room.code, command).room.code
