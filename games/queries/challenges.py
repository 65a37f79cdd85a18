"""Challenges, and how each attempt at one went."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.db.prepared import prepared
from games.models import Board, Challenge, Game, Player, Room
from games.models.board import BoardQuerySet
from games.play.formats import Kind
from games.play.state import PlayerKind
from games.queries.paging import Page, paginate

SHOWN = 50
PAGE_SIZE = 20
NEWS = 2
OFFERED_FOR = timedelta(days=14)


class Attempt(NamedTuple):
    challenge: Challenge
    board: Board  # the friend's

    @property
    def winner(self) -> Board | None:
        """As the attempt's own game placed them."""
        original = self.challenge.board
        if self.board.is_won and self.board.place == 1:
            return self.board
        return original if original and original.is_won else None


def find_challenge(slug: str) -> Challenge | None:
    return _whole().filter(slug=slug, from_profile=False).first()


def own_attempt(challenge: Challenge, player: Player | None) -> Room | None:
    return challenge.rooms.filter(owner__player=player).first() if player else None


def attempts_at(challenge: Challenge) -> list[Attempt]:
    """Newest first, open ones included."""
    boards = _friends_boards().filter(game__room__challenge=challenge).order_by("-game_id")
    return [Attempt(challenge, board) for board in boards[:SHOWN]]


def finished_attempt(game_id: int) -> Attempt | None:
    board = _friends_boards().finished().filter(game=game_id, kind=Kind.CHALLENGE).first()
    return Attempt(_whole().get(pk=board.game.room.challenge_id or 0), board) if board else None


def other_party(attempt: Attempt, player: Player | None) -> Player | None:
    """To the friend it is the sender, and to the sender the friend."""
    sender, friend = attempt.challenge.sender, attempt.board.player.current
    other = friend if player == sender else sender
    is_a_party = player in (sender, friend) and not attempt.challenge.from_profile
    return other if is_a_party and other != player and other.kind != PlayerKind.DELETED else None


def addressee_of(board: Board) -> Player | None:
    """Whom it was played to challenge back, if anyone."""
    answered = board.game.room.reply_to_id
    attempt = finished_attempt(answered) if answered else None
    return other_party(attempt, board.player) if attempt else None


def new_results(player: Player) -> list[Attempt]:
    # Asked apart, or PostgreSQL would look through everyone's challenges.
    sent = _ids_sent_by(player.pk)
    boards = _unseen_attempts(sent) if sent else []
    return [Attempt(board.game.room.challenge, board) for board in boards if board.game.room.challenge]


def waiting_for(player: Player) -> list[Challenge]:
    """Those sent back to the player, who has not yet accepted them."""
    return _not_accepted(player.pk, timezone.now() - OFFERED_FOR)


def sent_by(player: Player, page: int) -> Page[Challenge]:
    """Each with its number of `attempts`."""
    sent = Challenge.objects.filter(pk__in=_ids_sent_by(player.pk))
    counted = sent.select_related("board__game").annotate(attempts=Count("rooms")).order_by("-pk")
    return paginate(counted, page, PAGE_SIZE)


def has_seen_the_code(challenge: Challenge, player: Player, replays_opened: Collection[int]) -> bool:
    """They were in the room for a finished game with this secret, or have opened the replay of one."""
    original = challenge.board.game_id if challenge.board else None
    alike = Challenge.objects.filter(Q(board__game=original) if original else Q(pk=challenge.pk))
    attempts = Game.objects.filter(room__challenge__in=alike).values_list("pk", flat=True)
    games = Game.objects.filter(pk__in=[original, *attempts], ended_at__isnull=False)
    was_there = Q(room__seats__player=player, room__seats__seated_at__lte=F("ended_at")) | Q(boards__player=player)
    return games.filter(was_there | Q(pk__in=replays_opened)).exists()


def _whole() -> QuerySet[Challenge]:
    return Challenge.objects.select_related("board__game", "board__player", "maker", "addressee")


@prepared
def _ids_sent_by(player_id: int) -> QuerySet[Challenge, int]:
    """Also as a guest who was merged into them. A union, so that each part can use an index."""
    ids = Challenge.objects.filter(from_profile=False).values_list("pk", flat=True)
    as_a_guest = ids.filter(board__player__merged_into=player_id)
    return ids.filter(maker=player_id).union(ids.filter(board__player=player_id), as_a_guest)


@prepared
def _unseen_attempts(challenge_ids: list[int]) -> QuerySet[Board]:
    theirs = _friends_boards().filter(game__room__challenge__in=challenge_ids)
    new = theirs.filter(game__ended_at__gt=F("game__room__challenge__seen_until")).order_by("-game__ended_at")
    return new.select_related("game__room__challenge__board")[:NEWS]


@prepared
def _not_accepted(player_id: int, since: datetime) -> QuerySet[Challenge]:
    accepted = Room.objects.filter(challenge=OuterRef("pk"), owner__player=player_id)
    recent = _whole().filter(addressee=player_id, created_at__gt=since)
    return recent.filter(~Exists(accepted)).order_by("-pk")[:NEWS]


def _friends_boards() -> BoardQuerySet:
    return Board.objects.exclude(player__kind=PlayerKind.RECORDING).select_related("game__room", "player__account")
