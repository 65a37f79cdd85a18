"""A group's members, as its tables show them."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Group, Member, Player
from games.queries.daily import Attempt
from games.queries.groups import champions_of, latest_matches, members_of
from games.queries.names import Names
from games.queries.skill import stored_skills
from games.queries.weeks import WEEK, Week, Weeks
from games.rules.skill import tier_of

MOST_WEEKS_EXPORTED = 5000


class Person(NamedTuple):
    called: str
    member: Member | None = None  # None for one who is not in the group
    is_viewer: bool = False


class Line(NamedTuple):
    rank: int
    person: Person
    points: int
    cups: int


class SkillLine(NamedTuple):
    person: Person
    skill: float | None = None
    tier: str = ""
    games: int = 0


class MatchLine(NamedTuple):
    ended_at: datetime
    rounds: int
    champions: list[Person]


class MemberList:
    def __init__(self, group: Group, names: Names) -> None:
        self._group = group
        self.people: dict[int | None, Person] = {
            member.player_id: Person(
                names.of_acquaintance(member.player, member.name), member, names.is_viewer(member.player)
            )
            for member in members_of(group)
        }

    def with_attempts(self, attempts: Mapping[int, Attempt]) -> list[tuple[Person, Attempt | None]]:
        return [(person, attempts.get(player or 0)) for player, person in self.people.items()]

    def ranked(self, week: Week, cups: Mapping[int | None, int] | None = None) -> list[Line]:
        """Equal points share a rank. Someone who has left is not named. Without `cups`, it has that week's."""
        lines = []
        for result in week.results:
            if result.player_id in self.people or result.points:
                person = self.people.get(result.player_id, Person(_("Former player")))
                rank = 1 + sum(other.points > result.points for other in week.results)
                lines.append(
                    Line(
                        rank, person, result.points, int(result.cup) if cups is None else cups.get(result.player_id, 0)
                    )
                )
        return lines

    def by_skill(self) -> list[SkillLine]:
        level = self._group.level
        stored = stored_skills([player for player in self.people if player], level)
        lines = [SkillLine(self.people[one.player_id], one.rows, tier_of(level, one.rows), one.games) for one in stored]
        has_one = {one.player_id for one in stored}
        lines += [SkillLine(person) for player, person in self.people.items() if player not in has_one]
        return sorted(lines, key=lambda line: line.skill is None)

    def latest_matches(self) -> list[MatchLine]:
        """A champion is named only while they are a member."""
        matches = latest_matches(self._group.pk)
        champions = champions_of([match.pk for match in matches])
        outsider = Person(_("Not in the group"))
        return [
            MatchLine(
                match.ended_at,
                match.rounds,
                [self.people.get(player, outsider) for pk, player in champions if pk == match.pk],
            )
            for match in matches
        ]


def exported_groups(player: Player) -> list[dict[str, object]]:
    """For an account's download."""
    exported: list[dict[str, object]] = []
    for group in Group.objects.of(player.pk):
        members = MemberList(group, Names(player))
        weeks = Weeks(group).before(timezone.localdate() + WEEK, 1, MOST_WEEKS_EXPORTED).items
        exported.append(
            {
                "title": group.title,
                "kind": group.kind,
                "level": group.level,
                "owner": group.owner_id == player.pk,
                "members": [person.called for person in members.people.values()],
                "weeks": [{"monday": week.monday, "table": week_as_json(members.ranked(week))} for week in weeks],
            }
        )
    return exported


def week_as_json(lines: list[Line]) -> list[dict[str, object]]:
    return [{"name": line.person.called, "points": line.points} for line in lines]
