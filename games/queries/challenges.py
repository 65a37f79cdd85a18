from django.db.models import Q

from games.models import Board, Challenge, Player, Room
from games.play.state import PlayerKind

SHOWN = 50


def find_challenge(slug: str) -> Challenge | None:
    return Challenge.objects.select_related("board__game", "board__player", "maker").filter(slug=slug).first()


def own_attempt(challenge: Challenge, player: Player | None) -> Room | None:
    return challenge.rooms.filter(owner__player=player).first() if player else None


def finished_attempts(challenge: Challenge) -> list[Board]:
    boards = Board.objects.finished().filter(game__room__challenge=challenge)
    people = boards.exclude(player__kind=PlayerKind.ECHO)
    return list(people.select_related("game", "seat").order_by("-game_id")[:SHOWN])


def issued_by(player: Player) -> list[Challenge]:
    own = Challenge.objects.filter(Q(board__in=player.boards.all()) | Q(maker=player))
    return list(own.select_related("board__game").order_by("-pk")[:4])
