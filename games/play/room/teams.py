"""Who is in which team between games, and the teams' score."""

from collections import Counter

from msgspec.structs import replace

from games.limits import TEAM_SIZE, TEAMS
from games.play.edit import Edit
from games.play.game.modes import rows_saved
from games.play.state import Room, Seat, TeamScore
from games.reasons import Reason
from games.rules import Refused

SHUFFLES_TRIED = 10


def share_out(edit: Edit, *, at_random: bool = False) -> None:
    """Evenly, and evenly among those who are here too. Each bot is a team of its own, after the people's."""
    count, before = edit.room.settings.teams, _who_is_together(edit.room)
    people = [seat for seat in edit.room.playing() if seat.player.is_person]
    bots = [seat for seat in edit.room.playing() if not seat.player.is_person]
    edit.set_seats(edit.room.seats.values(), team=None)
    if count is None:
        return
    if not 1 <= count <= TEAMS or len(people) > count * TEAM_SIZE:
        raise Refused(Reason.BAD_TEAMS)
    edit.set_seats(edit.room.seats.values(), head_start=0)
    for number, seat in enumerate(bots, start=count):
        edit.set_seat(seat, team=number)
    for _ in range(SHUFFLES_TRIED):
        if at_random:
            edit.world.chance.shuffle(people)
        for number, seat in enumerate(sorted(people, key=lambda seat: not seat.is_online)):
            edit.set_seat(seat, team=number % count)
        if not at_random or _who_is_together(edit.room) != before:
            return


def move(edit: Edit, seat_id: int, team: int) -> None:
    seat = edit.room.seats.get(seat_id)
    if seat is None or not seat.is_seated:
        raise Refused(Reason.NO_SUCH_SEAT)
    if seat.watching or not seat.player.is_person or team not in _with_room(edit.room, seat):
        raise Refused(Reason.BAD_TEAMS)
    edit.tell_seat(edit.set_seat(seat, team=team))


def place(edit: Edit, seat: Seat) -> Seat:
    """For someone who has just sat down, or stopped or begun watching. They keep a team that they had, if they can."""
    room = edit.room
    if room.settings.teams is None or seat.watching:
        return edit.set_seat(seat, team=None)
    if board := room.running_board(seat.player.id):
        return edit.set_seat(seat, team=board.team)
    if not seat.player.is_person:
        return _place_bot(edit, seat, room.settings.teams)
    free = _with_room(room, seat)
    return edit.set_seat(seat, team=seat.team if seat.team in free else next(iter(free), None))


def check_they_can_play(room: Room) -> None:
    sizes = Counter(seat.team for seat in room.playing())
    if room.settings.teams and (None in sizes or max(sizes.values(), default=0) > TEAM_SIZE):
        raise Refused(Reason.BAD_TEAMS)


def count_game(edit: Edit) -> None:
    game, scores = edit.game, dict(edit.room.series.teams)
    for board in game.sides:
        if board.team is not None:
            before = scores.get(board.team, TeamScore())
            scores[board.team] = TeamScore(
                before.points + board.points,
                before.rows_saved + rows_saved(game, board),
                before.time_ms + (board.time_ms if board.is_won else 0),
            )
    edit.set_series(teams=scores)


def place_in_match(edit: Edit) -> dict[int, int]:
    """Returns the place of each seat that has played in it, which is its team's. A team that has left gets none."""
    room, scores = edit.room, edit.room.series.teams
    members = [seat for seat in room.seated() if seat.id in room.series.rows_saved and seat.team in scores]
    merits = {team: _merit(score) for team, score in scores.items() if any(seat.team == team for seat in members)}
    places = {team: 1 + sum(other > merit for other in merits.values()) for team, merit in merits.items()}
    edit.set_series(teams={team: replace(score, place=places.get(team)) for team, score in scores.items()})
    return {seat.id: places[seat.team] for seat in members if seat.team is not None}


def _with_room(room: Room, newcomer: Seat) -> list[int]:
    """The people's teams that could take them, the smallest first."""
    sizes = Counter(seat.team for seat in room.playing() if seat.id != newcomer.id)
    return sorted((team for team in range(room.settings.teams or 0) if sizes[team] < TEAM_SIZE), key=sizes.__getitem__)


def _place_bot(edit: Edit, bot: Seat, first: int) -> Seat:
    """It never takes over the team, and so the points, of another bot that has played."""
    room = edit.room
    if bot.team is not None and bot.team >= first:
        return bot
    taken = {seat.team for seat in room.seats.values()} | room.series.teams.keys()
    return edit.set_seat(bot, team=next(team for team in range(first, first + len(taken) + 1) if team not in taken))


def _who_is_together(room: Room) -> set[frozenset[int]]:
    return {frozenset(other.id for other in room.playing() if other.team == seat.team) for seat in room.playing()}


def _merit(score: TeamScore) -> tuple[int, int, int]:
    return score.points, score.rows_saved, -score.time_ms
