from collections.abc import Sequence
from datetime import date, datetime
from random import Random, SystemRandom

from django.apps import apps
from django.utils import timezone

from games import models
from games.db import sql
from games.db.prepared import first
from games.limits import Quota
from games.models.player import with_accounts
from games.names import name_key
from games.play.formats import kinds_with
from games.play.state import Game, Player, PlayerKind
from games.play.world import Named, Original, Table
from games.queries import daily, profiles
from games.reasons import Reason
from games.rules import Code, Refused
from games.sessions.identity import player_of_session
from games.store import quotas, uptime
from games.store.loading import load_games
from games.store.saving import Saver


class StoredWorld:
    """The engine's `World`, for the length of one transaction."""

    chance: Random = SystemRandom()

    def __init__(self, saver: Saver) -> None:
        self._saver = saver
        self.stamp = self.chance.getrandbits(63)

    def now(self) -> datetime:
        return timezone.now()

    def serving_since(self) -> datetime:
        return uptime.serving_since()

    def new_ids(self, table: Table, count: int) -> Sequence[int]:
        return sql.reserve_ids(apps.get_model("games", table), count)

    def player(self, player_id: int) -> Named:
        self._saver.flush()
        # Locked, so that a sign-up or a deletion either shows here or finds the seat that is about to be taken.
        sql.select_among(models.Player, ("id",), [player_id], lock="")
        player = first(with_accounts([player_id]))
        if player is None:
            raise Refused(Reason.SIGNED_OUT)
        if player.merged_into_id:
            return self.player(player.merged_into_id)
        return Named(Player(player.pk, player.kind, player.strength, player.face), player.name, player.listing)

    def rename_guest(self, player_id: int, name: str) -> None:
        models.Player.objects.filter(pk=player_id, kind=PlayerKind.GUEST).update(name=name)

    def player_of_session(self, session_key: str) -> Player | None:
        player = player_of_session(session_key)
        return Player(player.pk, player.kind) if player else None

    def name_in_group(self, group_id: int, player_id: int) -> str | None:
        member = models.Member.objects.current().filter(group=group_id, player=player_id)
        teacher = models.Player.objects.filter(pk=player_id, owned_groups=group_id)
        return member.values_list("name", flat=True).first() or teacher.values_list("name", flat=True).first()

    def rename_member(self, group_id: int, player_id: int, name: str) -> None:
        members = models.Member.objects.current().filter(group=group_id)
        if name_key(name) in map(name_key, members.exclude(player=player_id).values_list("name", flat=True)):
            raise Refused(Reason.NAME_IN_GROUP)
        members.filter(player=player_id).update(name=name)

    def past_game(self, room_id: int, game_id: int) -> Game | None:
        self._saver.flush()
        if not models.Game.objects.filter(pk=game_id, room=room_id).exists():
            return None
        return load_games([game_id])[game_id]

    def original(self, challenge_id: int) -> Original:
        challenges = models.Challenge.objects.values_list("secret", "board", "board__game")
        secret, board_id, game_id = challenges.get(pk=challenge_id)
        if board_id is None:
            return Original(secret, None)
        game = load_games([game_id])[game_id]
        return Original(game.secret, game.boards[board_id])

    def usual_rows(self, player_id: int, level: str) -> float | None:
        return profiles.usual_rows(player_id, level)

    def has_attempted(self, player_id: int, level: str, day: date) -> bool:
        self.player(player_id)  # its lock keeps two of their rooms from dealing one date at once
        return daily.attempt(player_id, level, day) is not None

    def has_open_solo_game(self, player_id: int, level: str) -> bool:
        self.player(player_id)  # for its lock
        boards = models.Board.objects.filter(player=player_id, place=None, unranked="")
        return boards.filter(level=level, kind__in=kinds_with("averaged")).exists()

    def daily_secret(self, day: date, level: str, drawn: Code) -> Code:
        if secret := daily.secret(level, day):
            return secret
        stored, _ = models.DailySecret.objects.get_or_create(day=day, level=level, defaults={"secret": drawn})
        return tuple(stored.secret)

    def spend(self, quota: Quota, who: object) -> None:
        quotas.spend(quota, who)
