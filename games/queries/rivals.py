"""The people whom a player keeps meeting, and how they stand against each."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.db.prepared import prepared
from games.models import Board, Game, Member, Player, Seat
from games.models.player import with_accounts
from games.play.formats import Kind
from games.play.game.modes import was_cut_short
from games.play.state import PlayerKind, SeatStatus, Unranked
from games.queries.rooms import latest_hosted_rooms
from games.rules import Finish, Status, is_settled

INVITED_FOR = timedelta(days=14)
SMALL_ROOM = 8  # a larger room is a class, in which nobody in particular is a rival
RECENT_GAMES = 30
RACES_FOR_FRIENDS = 500
SHOWN = 2
_FINISH = ("game_id", "place", "status", "row_count", "timed_out")


class HeadToHead(NamedTuple):
    ahead: int = 0
    behind: int = 0
    level: int = 0


class Rival(NamedTuple):
    player: Player
    score: HeadToHead
    room: str = ""  # where they are just now, or have asked for a rematch
    has_invited: bool = False


def head_to_head(player: Player, others: Collection[int]) -> dict[int, HeadToHead]:
    """How often the player finished ahead of each, behind them, and level. Those never met are left out."""
    theirs = _boards_in_shared_games(player.pk, others)
    own = {board[0]: board[1:] for board in _own_boards_in(player.pk, {board[0] for board in theirs})}
    leads: dict[int, list[int]] = {}
    for game, place, status, rows, timed_out, other, mode, ending in theirs:
        if game in own:
            own_place, own_status, own_rows, own_timed_out = own[game]
            own_finish = Finish(Status(own_status), own_rows, 0, timed_out=own_timed_out)
            finish, found = Finish(Status(status), rows, 0, timed_out=timed_out), leads.setdefault(other, [])
            if is_settled(own_finish, finish, cut_short=was_cut_short(mode, ending)):
                found.append((place or 0) - (own_place or 0))
    return {
        other: HeadToHead(sum(lead > 0 for lead in found), sum(lead < 0 for lead in found), found.count(0))
        for other, found in leads.items()
    }


def waiting_rivals(player: Player) -> list[Rival]:
    """Those who are in a room of the player's just now, or have asked for a rematch."""
    waiting = _seats_of_those_waiting(player.pk, timezone.now() - INVITED_FOR)
    rivals = _rivals(player, [other for other, _, _ in waiting]) if waiting else {}
    for other, room, away_since in reversed(waiting):
        if other in rivals:
            rivals[other] = rivals[other]._replace(room=room, has_invited=away_since is not None)
    return list(rivals.values())[:SHOWN]


def usual_rivals(player: Player) -> list[Rival]:
    """Those met most often of late."""
    met = _opponents(player, _recent_races(player.pk))
    return list(_rivals(player, [other for other, _ in met.most_common(SHOWN)]).values())


def rivals_in(player: Player, game_id: int) -> list[Rival]:
    rivals = _rivals(player, list(_opponents(player, [game_id])))
    return sorted(rivals.values(), key=lambda rival: -sum(rival.score))[:SHOWN]


def last_game_with(player: Player, other_id: int) -> Game | None:
    """If they are rivals."""
    shared = Board.objects.contested().filter(player=player, game__boards__player=other_id).order_by("-game_id")
    for game_id in shared.values_list("game_id", flat=True)[:RECENT_GAMES]:
        if other_id in _opponents(player, [game_id]):
            return Game.objects.get(pk=game_id)
    return None


def rematch_room(player: Player, rival_id: int, raced: Game) -> str | None:
    """Where the rival is or has asked the player to come, or else the latest room on that level that suits both."""
    seats = (
        _with_invitations(player.pk, timezone.now() - INVITED_FOR)
        .filter(player=rival_id)
        .alias(online=Q(away_since=None))
    )
    suits = Q(online=True) | Q(has_invited=True) | Q(room__level=raced.level, room__custom=raced.custom)
    best_first = seats.filter(suits).order_by("-has_invited", "-online", "-room_id")
    return best_first.values_list("room__code", flat=True).first()


def friends_of(player: Player) -> dict[int, str]:
    """Themselves, their rivals and their groups' members, each with any name that a group knows them by."""
    return dict.fromkeys(_rivals_in_private_races(player.pk), "") | dict(_fellows(player.pk)) | {player.pk: ""}


def _rivals(player: Player, others: list[int]) -> dict[int, Rival]:
    scores = head_to_head(player, others)
    players = {one.pk: one for one in with_accounts(others)}
    return {other: Rival(players[other], scores[other]) for other in others if other in scores}


def _opponents(player: Player, game_ids: list[int]) -> Counter[int]:
    """Counted over those games that had few players, and latest first."""
    sizes = dict(_sizes_of(game_ids))
    return Counter(other for game, other in _people_in(player.pk, game_ids) if sizes[game] <= SMALL_ROOM)


def _with_invitations(player_id: int, since: datetime) -> QuerySet[Seat, Any]:
    """Other people's seats in the small rooms that they or the player own, and that both may enter."""
    may_enter = Q(status=SeatStatus.SEATED) | Q(status=SeatStatus.LEFT, room__locked=False)
    seats = Seat.objects.filter(may_enter, room__in=latest_hosted_rooms(player_id, may_enter))
    theirs_or_mine = Q(room__owner=None) | Q(room__owner=F("pk")) | Q(room__owner__player=player_id)
    small = seats.filter(theirs_or_mine).alias(size=Count("room__seats")).filter(size__lte=SMALL_ROOM)
    others = small.exclude(player=player_id).exclude(player__kind=PlayerKind.BOT)
    invited = Seat.objects.filter(player=player_id, invited_by=OuterRef("pk"), invited_at__gt=since)
    return (
        others.filter(player__merged_into=None).exclude(player__account__hidden=True).alias(has_invited=Exists(invited))
    )


def _people(player_id: int) -> QuerySet[Board]:
    people = Board.objects.contested().filter(
        player__kind__in=(PlayerKind.GUEST, PlayerKind.ACCOUNT), player__merged_into=None
    )
    return people.exclude(player=player_id).exclude(player__account__hidden=True)


@prepared
def _boards_in_shared_games(player_id: int, others: Collection[int]) -> QuerySet[Board, Any]:
    """The index alone says which games they shared, so only those are read."""
    own_games = Board.objects.filter(player=player_id).values("game")
    shared = Board.objects.contested().filter(player__in=others, game__in=own_games)
    return shared.values_list(*_FINISH, "player", "game__mode", "game__ending")


@prepared
def _own_boards_in(player_id: int, game_ids: Collection[int]) -> QuerySet[Board, Any]:
    return Board.objects.contested().filter(player=player_id, game__in=game_ids).values_list(*_FINISH)


@prepared
def _seats_of_those_waiting(player_id: int, since: datetime) -> QuerySet[Seat, Any]:
    seats = _with_invitations(player_id, since).filter(Q(away_since=None) | Q(has_invited=True))
    return seats.order_by("-has_invited").values_list("player", "room__code", "away_since")


@prepared
def _recent_races(player_id: int) -> QuerySet[Board, int]:
    raced = Board.objects.contested().filter(player=player_id).order_by("-game_id")
    return raced.values_list("game_id", flat=True)[:RECENT_GAMES]


@prepared
def _people_in(player_id: int, game_ids: list[int]) -> QuerySet[Board, Any]:
    return _people(player_id).filter(game__in=game_ids).order_by("-game_id").values_list("game_id", "player")


@prepared
def _sizes_of(game_ids: list[int]) -> QuerySet[Board, Any]:
    people = Board.objects.filter(game__in=game_ids).exclude(player__kind=PlayerKind.BOT)
    return people.values_list("game_id").annotate(Count("pk"))


@prepared
def _rivals_in_private_races(player_id: int) -> QuerySet[Board, int]:
    races = Board.objects.contested().filter(player=player_id, kind=Kind.RACE, in_group=False).exclude(seat__name="")
    games = races.filter(game__room__among_strangers=False).order_by("-game_id").values("game")[:RACES_FOR_FRIENDS]
    boards = Board.objects.filter(game__in=games).exclude(unranked=Unranked.NOT_A_PERSON)
    small = boards.values("game").alias(people=Count("pk")).filter(people__lte=SMALL_ROOM).values("game")
    return _people(player_id).filter(game__in=small).values_list("player", flat=True).distinct()


@prepared
def _fellows(player_id: int) -> QuerySet[Member, Any]:
    fellows = Member.objects.fellows_of(player_id).filter(pupil=None).exclude(player__account__hidden=True)
    return fellows.values_list("player", "name")
