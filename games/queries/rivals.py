"""The people whom a player keeps meeting, and how they stand against each."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

from games.models import Board, Player, Seat
from games.play.formats import kinds_with
from games.play.state import PlayerKind, SeatStatus
from games.queries.rooms import latest_hosted_rooms

SMALL_COMPANY = 8  # a larger room is a class, in which nobody in particular is a rival
RECENT_GAMES = 30
SHOWN = 2


class HeadToHead(NamedTuple):
    ahead: int = 0
    behind: int = 0
    level: int = 0


class Rival(NamedTuple):
    id: int
    name: str
    score: HeadToHead
    room: str = ""  # where they are waiting for a rematch just now


def head_to_head(player: Player, others: Collection[int]) -> dict[int, HeadToHead]:
    """How often the player finished ahead of each, behind them, and level. Those never met are left out."""
    own = Board.objects.filter(player=player)
    # The index alone says which games they shared, so only those are read.
    theirs = Board.objects.finished().filter(player__in=others, game__in=own.values("game"))
    own_place = Subquery(own.filter(game=OuterRef("game")).values("place"))
    leads: defaultdict[int, list[int]] = defaultdict(list)
    for other, lead in theirs.values_list("player", F("place") - own_place):
        leads[other].append(lead)
    return {
        other: HeadToHead(sum(lead > 0 for lead in found), sum(lead < 0 for lead in found), found.count(0))
        for other, found in leads.items()
    }


def recent_rivals(player: Player) -> list[Rival]:
    """Whoever is waiting for the player, and then those met most often of late."""
    raced = _own_boards(player).filter(game__kind__in=kinds_with("shared")).order_by("-game_id")
    met = _opponents(player, list(raced.values_list("game_id", flat=True)[:RECENT_GAMES]))
    waiting = dict(rematch_seats(player).filter(away_since=None).values_list("player", "room__code"))
    often = [other for other, _ in met.most_common(SHOWN)]
    rivals = _rivals(player, [*waiting, *often], waiting)
    return rivals[:SHOWN]


def rivals_in(player: Player, game_id: int) -> list[Rival]:
    rivals = _rivals(player, list(_opponents(player, [game_id])), {})
    return sorted(rivals, key=lambda rival: -sum(rival.score))[:SHOWN]


def may_rematch(player: Player, other_id: int) -> bool:
    shared = _own_boards(player).filter(game__boards__player=other_id).order_by("-game_id")
    return other_id in _opponents(player, list(shared.values_list("game_id", flat=True)[:RECENT_GAMES]))


def rematch_room(player: Player, rival_id: int) -> str | None:
    """Where the rival is now, or else the latest room that suits both."""
    seats = rematch_seats(player).filter(player=rival_id)
    here_first = seats.alias(online=Q(away_since=None)).order_by("-online", "-room_id")
    return here_first.values_list("room__code", flat=True).first()


def rematch_seats(player: Player) -> QuerySet[Seat]:
    """Other people's seats in the small rooms that they or the player own, and that both may enter."""
    may_enter = Q(status=SeatStatus.SEATED) | Q(status=SeatStatus.LEFT, room__locked=False)
    seats = Seat.objects.filter(may_enter, room__in=latest_hosted_rooms(player, may_enter))
    theirs_or_mine = Q(room__owner=None) | Q(room__owner=F("pk")) | Q(room__owner__player=player)
    small = seats.filter(theirs_or_mine).alias(size=Count("room__seats")).filter(size__lte=SMALL_COMPANY)
    return small.exclude(player=player).exclude(player__kind=PlayerKind.BOT)


def _rivals(player: Player, others: list[int], rooms: dict[int, str]) -> list[Rival]:
    scores = head_to_head(player, others)
    names = dict(Player.objects.filter(pk__in=others).values_list("pk", "name"))
    return [
        Rival(other, names[other], scores[other], rooms.get(other, ""))
        for other in dict.fromkeys(others)
        if other in scores
    ]


def _opponents(player: Player, game_ids: list[int]) -> Counter[int]:
    """Counted over those games that had few players, and latest first."""
    boards = list(_people(player).filter(game__in=game_ids).order_by("-game_id").values_list("game_id", "player"))
    sizes = Counter(game for game, _ in boards)
    return Counter(other for game, other in boards if sizes[game] < SMALL_COMPANY)


def _own_boards(player: Player) -> QuerySet[Board]:
    return Board.objects.finished().filter(player=player).exclude(seat__status=SeatStatus.REMOVED)


def _people(player: Player) -> QuerySet[Board]:
    """Boards of other people, but not of someone whom a host removed."""
    people = Board.objects.filter(player__kind__in=(PlayerKind.GUEST, PlayerKind.ACCOUNT))
    return people.exclude(player=player).exclude(seat__status=SeatStatus.REMOVED)
