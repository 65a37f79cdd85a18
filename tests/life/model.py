"""What docs/rules.md promises, for people who play on Easy in UTC. It shares no code with the site but the coach's."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from itertools import count

from games.coach import rows_without_luck
from games.coach.luck import stages_of
from games.rules import LEVELS

EASY = LEVELS["easy"]
MISS = EASY.rows + 1
DAY, WEEK = timedelta(days=1), timedelta(days=7)


@dataclass(eq=False)
class Person:
    id: int
    name: str
    kind: str = "guest"  # or "account", "pupil"
    names: set = field(default_factory=set)  # every one that they have had
    login: str = ""
    hidden: bool = False
    erased: bool = False
    merged_into: "Person | None" = None

    def __post_init__(self):
        self.names.add(self.name)

    @property
    def now(self):
        return self.merged_into.now if self.merged_into else self

    @property
    def is_listed(self):
        return self.kind == "account" and not (self.hidden or self.erased)


@dataclass(eq=False)
class Board:
    owner: Person
    kind: str  # "solo", "daily" or "race"
    room: str
    game: int
    slug: str
    day: date | None = None
    group: "Group | None" = None
    history: list = field(default_factory=list)
    status: str = "playing"
    began: int = 0  # the order of first rows
    ended: tuple = ()
    shared_browser: bool = False  # someone else had played this daily code there
    brought: bool = False  # by a guest who logged in
    second: bool = False  # its owner had begun the same code before
    cut_short: bool = False
    struck: bool = False
    team: int | None = None
    removed: bool = False  # from its room, afterwards

    @property
    def rows(self):
        return len(self.history)

    @property
    def is_won(self):
        return self.status == "won" and not self.struck

    @property
    def is_ranked(self):
        is_spoilt = self.shared_browser or self.brought or self.struck or self.team is not None
        return self.rows > 0 and self.status != "playing" and not is_spoilt


@dataclass(eq=False)
class Stay:
    person: Person
    name: str
    joined: date
    left: date | None = None


@dataclass(eq=False)
class Group:
    code: str
    owner: Person
    since: date
    is_class: bool = False
    room: str = ""
    stays: list = field(default_factory=list)
    closed: dict = field(default_factory=dict)  # by Monday: a person, their points and whether they have the cup

    @property
    def members(self):
        return {stay.person: stay for stay in self.stays if stay.left is None}

    def includes(self, person):
        return person is not None and (person in self.members or person is self.owner)


def monday_of(day):
    return day - timedelta(days=day.weekday())


def _month_of(board):
    return f"{board.ended[0]:%Y-%m}"


def is_over_everywhere(day, now):
    return datetime.combine(day + DAY, time(12), UTC) <= now


class Model:
    def __init__(self):
        self.people, self.boards, self.groups, self.met = [], [], [], set()
        self.order = count(1)
        self.trophies = {}  # by month, the first three

    @property
    def now(self):
        return datetime.now(UTC)

    @property
    def today(self):
        return self.now.date()

    # What happens

    def add_row(self, board, pegs, hint):
        board.history.append((tuple(pegs), hint))
        board.began = board.began or next(self.order)
        if hint.exact == EASY.pegs:
            self.end(board, "won")
        elif board.rows == EASY.rows:
            self.end(board, "lost")

    def end(self, board, status, *, cut_short=False, at=None):
        board.status, board.cut_short, board.ended = status, cut_short, (at or self.now, board.game)

    def meet(self, people):
        self.met |= {(one, other) for one in people for other in people}

    def time_has_passed(self):
        for board in self.boards:
            if board.day and board.status == "playing" and is_over_everywhere(board.day, self.now):
                self.end(board, "unfinished", at=datetime.combine(board.day + DAY, time(12), UTC))
        for group in self.groups:
            monday = monday_of(group.since)
            while is_over_everywhere(monday + WEEK - DAY, self.now):
                if monday not in group.closed:
                    group.closed[monday] = self._final_table(group, monday)
                monday += WEEK

    def close_months(self):
        for month in {_month_of(board) for board in self.boards if board.ended} - self.trophies.keys():
            if month < f"{self.now:%Y-%m}":
                listed = [person for person in self.people if person.is_listed and self.skill(person)]
                keen = [person for person in listed if len(self._whole_games(person, month)) >= 10]
                self.trophies[month] = sorted(keen, key=lambda person: self.skill(person, month))[:3]

    def merge(self, guest, account):
        days = {board.day for board in self.boards_of(guest, kind="daily")}
        for board in (*self.boards_of(guest), *self.boards_of(account)):
            if board.day in days and (board.status, board.rows) == ("resigned", 0):
                board.status = "unfinished"
        for board in self.boards_of(guest):
            board.brought |= board.rows > 0
            for own in self.boards_of(account):
                if (
                    own.game == board.game
                    or (own.day and own.day == board.day)
                    or all(one.kind == "solo" and one.status == "playing" and not one.brought for one in (own, board))
                ):
                    self._settle(board, own)
        for board in self.boards_of(guest):
            played_too = any(own.game == board.game and own.rows for own in self.boards_of(account))
            board.owner = guest if played_too else account
        for group in self.groups:
            self._merge_memberships(group, guest, account)
        self.met = {tuple(account if one is guest else one for one in pair) for pair in self.met}
        guest.merged_into = account

    def _settle(self, guests, own):
        """Two boards for one code."""
        if not (guests.rows and own.rows):
            gives_way = guests if own.rows else own
            if gives_way.status == "playing" and (own.rows or guests.rows or guests.status == "playing"):
                self.end(gives_way, "unfinished")
            return
        first, second = sorted((guests, own), key=lambda board: board.began)
        second.second = True
        second.shared_browser = False
        if first.status == "playing" and second.status == "won":
            self.end(first, "unfinished", cut_short=True)
        elif second.status == "playing" and first.status in ("playing", "won"):
            self.end(second, "unfinished", cut_short=True)

    def _merge_memberships(self, group, guest, account):
        if guest in group.members and account in group.members:
            own, guests = group.members[account], group.members[guest]
            own.joined = min(own.joined, guests.joined)
            group.stays.remove(guests)
        for stay in group.stays:
            stay.person = account if stay.person is guest else stay.person
        group.owner = account if group.owner is guest else group.owner

    def leave(self, group, person):
        group.members[person].left = self.today
        if not group.members and not group.is_class:
            self.groups.remove(group)
        elif group.owner is person:
            group.owner = next(iter(group.members))

    def erase(self, person):
        for group in list(self.groups):
            if group.is_class and group.owner is person:
                for pupil in list(group.members):
                    self.erase(pupil)
                self.groups.remove(group)
            elif person in group.members:
                self.leave(group, person)
        if person.kind == "pupil":
            self.boards = [board for board in self.boards if board.owner is not person]
        person.erased = True

    # The figures

    def boards_of(self, person, **fields):
        own = [board for board in self.boards if board.owner is person]
        return [board for board in own if all(getattr(board, name) == value for name, value in fields.items())]

    def attempts(self, person, day):
        """In the order in which they were begun. A board that was only left open, with no row, is no attempt."""
        boards = [board for board in self.boards_of(person, day=day) if board.rows or board.status != "unfinished"]
        return sorted(boards, key=lambda board: board.began or float("inf"))

    def games_played(self, person, viewer):
        finished = [board for board in self.boards_of(person) if board.rows and board.status != "playing"]
        return {board.slug for board in finished if viewer is person or not board.group}

    def streak(self, person):
        last = self.today
        while not self._has_cracked(person, last) and self._may_still_crack(person, last):
            last -= DAY
        days, since_forgiven = 0, 7
        for ago in range(400, -1, -1):
            day, since_forgiven = last - DAY * ago, since_forgiven + 1
            is_lost = bool(self.attempts(person, day)) and not self._may_still_crack(person, day)
            if self._has_cracked(person, day):
                days += 1
            elif days and not is_lost and since_forgiven > 6:
                since_forgiven = 0
            else:
                days = 0
        return days

    def _has_cracked(self, person, day):
        return any(board.is_won for board in self.attempts(person, day))

    def _may_still_crack(self, person, day):
        attempts = self.attempts(person, day)
        is_open = not attempts or any(board.status == "playing" for board in attempts)
        return is_open and not is_over_everywhere(day, self.now)

    def fewest_rows(self, person, viewer):
        wins = [board for board in self.boards_of(person, team=None) if board.is_won and not board.shared_browser]
        return min((board.rows for board in wins if viewer is person or not board.group), default=None)

    def best_game(self, person, kind):
        ranked = [board for board in self.boards_of(person, kind=kind, group=None) if board.is_ranked]
        return min((board.rows for board in ranked if board.is_won and not board.second), default=None)

    def _ranked_games(self, person, month):
        return [board for board in self.boards_of(person) if board.is_ranked and month in (None, _month_of(board))]

    def _whole_games(self, person, month):
        return [board for board in self._ranked_games(person, month) if not (board.cut_short or board.second)]

    def skill(self, person, month=None):
        ranked, whole = self._ranked_games(person, month), self._whole_games(person, month)
        if len(whole) < 5:
            return None
        figures = [self._figure(board) for board in whole]
        luck = sum(figures) - sum(board.rows if board.is_won else MISS for board in whole)
        if not month and luck > 4 * len(whole) ** 0.5:
            return None
        alone = (sum(figures) + 2 * 5) / (len(figures) + 2)
        oldest = min(board.ended for board in whole)
        others = [
            min(self._figure(board) + max(0, alone - 3.99) * 2 / 3, MISS) if board.cut_short else self._figure(board)
            for board in ranked
            if board not in whole and board.ended > oldest
        ]
        figures += [figure for figure in others if figure > alone]
        return (sum(figures) + 2 * 5) / (len(figures) + 2)

    def tier(self, person):
        limits = {"master": 1.05, "diamond": 1.12, "gold": 1.25, "silver": 1.5, "bronze": 9}
        skill = self.skill(person)
        return next(tier for tier, times in limits.items() if skill <= times * 3.99) if skill else ""

    def trophies_of(self, person):
        return {(month, first.index(person) + 1) for month, first in self.trophies.items() if person in first}

    def friends(self, person):
        raced = [
            board
            for board in self.boards
            if board.kind == "race" and board.team is None and not (board.group or board.struck or board.removed)
        ]
        own = {board.game for board in raced if board.owner is person and board.rows}
        rivals = {board.owner for board in raced if board.game in own and board.rows}
        fellows = {one for group in self.groups if person in group.members for one in group.members}
        known = {one for one in rivals | fellows if not (one.kind == "pupil" or one.hidden or one.erased)}
        return {one for one in known if not one.merged_into} | {person}

    def _figure(self, board):
        if board.cut_short:
            return stages_of(EASY, board.history)[-1].played_out
        return rows_without_luck(EASY, board.history)

    def points(self, person, monday):
        return sum(self._rows_saved(person, monday + DAY * number) for number in range(7))

    def _rows_saved(self, person, day):
        first, *later = self.attempts(person, day) or [None]
        if first is None:
            return 0
        wins = [board.rows for board in later if board.is_won]
        if first.cut_short and wins:
            return max(0, MISS - first.rows - min(wins))
        return MISS - first.rows if first.is_won else 0

    def _final_table(self, group, monday):
        sunday = monday + WEEK - DAY
        people = {stay.person for stay in group.stays if stay.joined <= sunday < (stay.left or date.max)}
        points = {person: self.points(person, monday) for person in people}
        days = [monday + DAY * number for number in range(7)]
        played = [person for person in people if any(b.rows for day in days for b in self.attempts(person, day))]
        best = max(points.values(), default=0)
        return [(person, own, own == best > 0 and len(played) > 1) for person, own in points.items()]

    def cups(self, group, person):
        return sum(cup for table in group.closed.values() for winner, _, cup in table if winner.now is person)

    # Who may see what

    def may_know(self, viewer, person):
        person = person.now
        if person.erased:
            return False
        if person is viewer or person.is_listed:
            return True
        shares_a_group = any(group.includes(viewer) and group.includes(person) for group in self.groups)
        return not person.hidden and (shares_a_group or (viewer, person) in self.met)

    def may_open(self, viewer, slug):
        boards = [board for board in self.boards if board.slug == slug]
        group = boards[0].group
        if group is None:
            return not (viewer and viewer.kind == "pupil")
        return (group in self.groups and group.includes(viewer)) or any(board.owner is viewer for board in boards)
