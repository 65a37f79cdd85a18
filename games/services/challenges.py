"""Sending a challenge, accepting one, and answering it with another."""

from collections.abc import Collection

from django.db import transaction

from games import limits
from games.models import Board, Challenge, Game, Player
from games.play import commands
from games.play.formats import Kind
from games.play.state import Unranked
from games.queries import challenges
from games.reasons import Reason
from games.rules import Code, Refused
from games.rules.levels import PRESETS
from games.services.locks import lock_players
from games.services.rooms import ask_own_room
from games.store import quotas


def issue(player: Player | None, game: Game) -> Challenge:
    board = game.boards.filter(player=player).first()
    if board is None or not board.is_challengeable:
        raise Refused(Reason.NO_BOARD_TO_BEAT)
    if_new = {"addressee": challenges.addressee_of(board)}
    return Challenge.objects.get_or_create(board=board, from_profile=False, defaults=if_new)[0]


def make_code(maker: Player, level: str, secret: Code) -> Challenge:
    if not PRESETS[level].admits(secret):
        raise Refused(Reason.BAD_SECRET)
    quotas.spend(limits.CODES_PER_PLAYER, maker.pk)
    with transaction.atomic():
        lock_players(maker)
        return Challenge.objects.create(maker=maker, made_level=level, secret=secret)


def accept(player: Player, challenge: Challenge, replays_opened: Collection[int] = ()) -> str:
    if player == challenge.sender:
        raise Refused(Reason.OWN_CHALLENGE)
    custom = challenge.board.game.custom if challenge.board else None
    fields = {"level": challenge.level, "custom": custom, "kind": Kind.CHALLENGE, "challenge_id": challenge.pk}
    unranked = Unranked.CODE_SEEN if challenges.has_seen_the_code(challenge, player, replays_opened) else ""
    return ask_own_room(player, fields, commands.PlayAlone(player.pk, unranked=unranked), with_player=challenge.sender)


def race_against(player: Player, board: Board) -> str:
    """From a listed player's profile. The two do not meet by it, and its code is public, so it counts for nothing."""
    if player == board.player:
        raise Refused(Reason.OWN_CHALLENGE)
    challenge, _ = Challenge.objects.get_or_create(board=board, from_profile=True)
    fields = {"level": board.level, "kind": Kind.CHALLENGE, "challenge_id": challenge.pk, "among_strangers": True}
    command = commands.PlayAlone(player.pk, unranked=Unranked.CODE_SEEN)
    return ask_own_room(player, fields, command, with_player=board.player)


def challenge_back(player: Player | None, game: Game) -> str:
    """The room of a new game on the same level, whose result can then be sent to the other party."""
    attempt = challenges.finished_attempt(game.pk)
    if player is None or attempt is None or challenges.other_party(attempt, player) is None:
        raise Refused(Reason.NOT_A_RIVAL)
    fields = {"level": game.level, "custom": game.custom, "kind": Kind.REPLY, "reply_to_id": game.pk}
    return ask_own_room(player, fields, commands.PlayAlone(player.pk))


def mark_seen(sender: Player | None, latest_attempt: Game) -> None:
    attempt = challenges.finished_attempt(latest_attempt.pk)
    if attempt and attempt.challenge.sender == sender:
        ended_at = attempt.board.game.ended_at
        Challenge.objects.filter(pk=attempt.challenge.pk, seen_until__lt=ended_at).update(seen_until=ended_at)
