from collections.abc import Sequence
from datetime import date, datetime
from random import Random, SystemRandom

from django.db import connection
from django.utils import timezone

from games import models
from games.limits import Quota
from games.models import direct
from games.play.formats import kinds_with
from games.play.state import Game, Player
from games.play.world import Named, Original, Table
from games.queries import daily, profiles
from games.queries.identity import player_of_session
from games.reasons import Reason
from games.rules import Code, Refused, read_code, write_pegs
from games.store import quotas
from games.store.loading import load_games
from games.store.writer import Writer


class StoredWorld:
    """The engine's `World`, for the length of one transaction."""

    chance: Random = SystemRandom()

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._last_ids: dict[str, int] = {}

    def now(self) -> datetime:
        return timezone.now()

    def new_ids(self, table: Table, count: int) -> Sequence[int]:
        name = f"games_{table}"
        if connection.vendor == "postgresql":
            drawn = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s::int)"
            return [new_id for (new_id,) in direct.fetch(drawn, name, count)]
        # This transaction is SQLite's only writer, and its inserts will move the sequence on.
        if name not in self._last_ids:
            [(self._last_ids[name],)] = direct.fetch(
                "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", name
            )
        first = self._last_ids[name] + 1
        self._last_ids[name] += count
        return range(first, first + count)

    def player(self, player_id: int) -> Named:
        self._writer.flush()
        # Locked, so that a sign-up or a deletion either shows here or finds the seat that is about to be taken.
        for player in direct.select(models.Player, "id = %s", player_id, lock=True):
            if player.merged_into_id:
                return self.player(player.merged_into_id)
            return Named(Player(player.pk, player.kind, player.strength), player.name, player.listing)
        raise Refused(Reason.SIGNED_OUT)

    def player_of_session(self, session_key: str) -> int | None:
        player = player_of_session(session_key)
        return player.pk if player else None

    def past_game(self, room_id: int, game_id: int) -> Game | None:
        self._writer.flush()
        if not direct.fetch("SELECT 1 FROM games_game WHERE id = %s AND room_id = %s", game_id, room_id):
            return None
        return load_games([game_id])[game_id]

    def original(self, challenge_id: int) -> Original:
        challenges = models.Challenge.objects.values_list("secret", "board", "board__game")
        secret, board_id, game_id = challenges.get(pk=challenge_id)
        if board_id is None:
            return Original(read_code(secret), None)
        game = load_games([game_id])[game_id]
        return Original(game.secret, game.boards[board_id])

    def usual_rows(self, player_id: int, level: str) -> float | None:
        return profiles.usual_rows(player_id, level)

    def has_attempted(self, player_id: int, level: str, day: date) -> bool:
        self.player(player_id)  # its lock keeps two of their rooms from dealing one date at once
        return daily.attempt(player_id, level, day) is not None

    def has_open_solo_game(self, player_id: int, level: str) -> bool:
        self.player(player_id)  # for its lock
        boards = models.Board.objects.filter(player=player_id, place=None, ranked=True)
        return boards.filter(game__level=level, game__kind__in=kinds_with("averaged")).exists()

    def daily_secret(self, day: date, level: str, drawn: Code) -> Code:
        stored, _ = models.DailySecret.objects.get_or_create(
            day=day, level=level, defaults={"secret": write_pegs(drawn)}
        )
        return read_code(stored.secret)

    def spend(self, quota: Quota, who: object) -> None:
        quotas.spend(quota, who)
