"""The names that one viewer is shown. Every page and download gets other people's names from here."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Board, Game, Player, Seat
from games.play.state import PlayerKind
from games.privacy import Audience, Identity, Listing, name_for
from games.queries import groups


class Names:
    def __init__(self, viewer: Player | None) -> None:
        self._viewer = viewer
        self._audiences: dict[int, Audience] = {viewer.pk: Audience.ONESELF} if viewer else {}
        self._was_in_room: dict[int, bool] = {}

    def of_player(self, player: Player) -> str:
        player = player.current
        audience = Audience.PUBLIC if player.listing == Listing.LISTED else self.audience_for(player.pk)
        return _worded(audience, player, player.name)

    def of_acquaintance(self, player: Player) -> str:
        """For someone in the same group, the holder of a challenge's link, or its sender about who accepted it."""
        player = player.current
        return _worded(Audience.ONESELF if player == self._viewer else Audience.ACQUAINTANCES, player, player.name)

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
        if new := set(players) - self._audiences.keys():
            self._audiences |= dict.fromkeys(new, Audience.PUBLIC)
            met = _sat_in().filter(player__in=new, room__in=self._own_seats().values("room"))
            for player_id, among_strangers in met.values_list("player", "room__among_strangers").distinct():
                if self._audiences[player_id] != Audience.ACQUAINTANCES:
                    self._audiences[player_id] = Audience.STRANGERS if among_strangers else Audience.ACQUAINTANCES
            if self._viewer:  # the maker of a code has no seat in the rooms where it is played
                tried_their_code = Seat.objects.filter(player__in=new, room__challenge__maker=self._viewer)
                self._audiences |= dict.fromkeys(
                    tried_their_code.values_list("player", flat=True), Audience.ACQUAINTANCES
                )
                self._audiences |= dict.fromkeys(groups.fellows_among(self._viewer.pk, new), Audience.ACQUAINTANCES)
        if new := set(rooms) - self._was_in_room.keys():
            sat = set(
                self._own_seats().filter(room__in=new, room__among_strangers=False).values_list("room", flat=True)
            )
            self._was_in_room |= {room_id: room_id in sat for room_id in new}

    def _in_game(self, game: Game, seat: Seat, player: Player, played_under: str) -> str:
        """Only those who were in the room get the name that it knew."""
        if player.is_bot:
            return seat.name
        if seat.is_removed:
            return _("Former player")
        if game.format.hosted:
            self.look_up(rooms=[game.room_id])
            if self._was_in_room[game.room_id]:
                return _worded(Audience.ACQUAINTANCES, player.current, played_under or seat.name)
        if player.merged_into_id and game.format.shared:  # a second board in one game may be someone else's
            return _("Guest")
        return self.of_player(player)

    def _own_seats(self) -> QuerySet[Seat]:
        return _sat_in().filter(player=self._viewer) if self._viewer else Seat.objects.none()


def _sat_in() -> QuerySet[Seat]:
    """A seat that was only kept for someone has no name."""
    return Seat.objects.exclude(name="")


def _worded(audience: Audience, player: Player, name: str) -> str:
    shown = name_for(audience, Identity(player.pk, name, player.listing))
    return _("Guest") if shown is None else shown or _("Former player")
