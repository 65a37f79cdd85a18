"""The names that one viewer is shown. Every page and download gets other people's names from here."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.db.prepared import prepared
from games.models import Board, Game, Member, Player, Seat
from games.play.state import PlayerKind
from games.privacy import Audience, Identity, Listing, name_for
from games.rules.timing import COUNTDOWN


class Names:
    def __init__(self, viewer: Player | None) -> None:
        self._viewer = viewer
        self._audiences: dict[int, Audience] = {viewer.pk: Audience.ONESELF} if viewer else {}
        self._names_in_groups: dict[int, str] = {}
        self._own_seats: dict[int, Seat | None] = {}

    def of_player(self, player: Player) -> str:
        player = player.current
        if player.listing == Listing.LISTED:
            return player.name
        return _worded(self.audience_for(player.pk), player, self._names_in_groups.get(player.pk, player.name))

    def of_acquaintance(self, player: Player, known_as: str = "") -> str:
        """For someone in the same group, the holder of a challenge's link, or its sender about who accepted it."""
        player = player.current
        audience = Audience.ONESELF if player == self._viewer else Audience.ACQUAINTANCES
        return _worded(audience, player, known_as or player.name)

    def of_board(self, board: Board) -> str:
        player = board.seat.player if board.player.kind == PlayerKind.RECORDING else board.player
        return self._in_game(board.game, board.seat, player, board.name)

    def of_setter(self, game: Game) -> str:
        assert game.setter
        return self._in_game(game, game.setter, game.setter.player, game.setter_name)

    def is_viewer(self, player: Player) -> bool:
        return player == self._viewer

    def may_see_profile(self, player: Player) -> bool:
        if player.listing == Listing.LISTED or player == self._viewer:
            return True
        return player.listing != Listing.HIDDEN and self.audience_for(player.pk) == Audience.ACQUAINTANCES

    def audience_for(self, player_id: int) -> Audience:
        self.look_up(players=[player_id])
        return self._audiences[player_id]

    def look_up(self, *, players: Collection[int] = (), rooms: Collection[int] = ()) -> None:
        """Ahead of a long list, so that it takes no query for each line."""
        new_players, new_rooms = set(players) - self._audiences.keys(), set(rooms) - self._own_seats.keys()
        self._audiences |= dict.fromkeys(new_players, Audience.PUBLIC)
        self._own_seats |= dict.fromkeys(new_rooms)
        if self._viewer and new_players:
            self._find_acquaintances(self._viewer.pk, new_players)
        if self._viewer and new_rooms:
            self._own_seats |= {seat.room_id: seat for seat in _seats_among_friends(self._viewer.pk, new_rooms)}

    def _find_acquaintances(self, viewer: int, players: set[int]) -> None:
        for player, among_strangers in _met(viewer, players):
            self._audiences[player] = Audience.STRANGERS if among_strangers else Audience.ACQUAINTANCES
        fellows = dict(_fellows(viewer, players))
        self._audiences |= dict.fromkeys([*_tried_their_code(viewer, players), *fellows], Audience.ACQUAINTANCES)
        self._names_in_groups |= fellows

    def _in_game(self, game: Game, seat: Seat, player: Player, played_under: str) -> str:
        """Only those who were in the room together get the name that it knew."""
        if player.is_bot:
            return seat.name
        if seat.is_removed or (game.in_group and not seat.name and player != self._viewer):
            return _("Former player")
        if game.format.hosted and seat.name:
            self.look_up(rooms=[game.room_id])
            own = self._own_seats[game.room_id]
            if own and own.left_at and own.left_at + COUNTDOWN < game.starts_at and not game.in_group:
                return _worded(Audience.PUBLIC, player.current, player.current.name)
            if game.in_group or (own and (seat.left_at is None or own.came_at < seat.left_at)):
                return _worded(Audience.ACQUAINTANCES, player.current, played_under or seat.name)
        if player.merged_into_id and game.format.shared:  # a second board in one game may be someone else's
            return _("Guest")
        return self.of_player(player)


def _worded(audience: Audience, player: Player, name: str) -> str:
    shown = name_for(audience, Identity(player.pk, name, player.listing))
    return _("Guest") if shown is None else shown or _("Former player")


@prepared
def _seats_among_friends(viewer: int, room_ids: set[int]) -> QuerySet[Seat]:
    return Seat.objects.sat_in().filter(player=viewer, room__in=room_ids, room__among_strangers=False)


@prepared
def _met(viewer: int, players: set[int]) -> QuerySet[Seat, Any]:
    met = Seat.objects.beside(viewer).filter(player__in=players).order_by("-room__among_strangers")
    return met.values_list("player", "room__among_strangers").distinct()


@prepared
def _tried_their_code(viewer: int, players: set[int]) -> QuerySet[Seat, int]:
    """The maker of a code has no seat in the rooms where it is played."""
    return Seat.objects.filter(player__in=players, room__challenge__maker=viewer).values_list("player", flat=True)


@prepared
def _fellows(viewer: int, players: set[int]) -> QuerySet[Member, Any]:
    return Member.objects.fellows_of(viewer).filter(player__in=players).values_list("player", "name")
