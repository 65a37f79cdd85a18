"""A group's members, as its tables show them."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Group, Member, Player
from games.names import distinct_name, name_key
from games.queries.group_weeks import Attempt, GroupHistory
from games.queries.groups import groups_of, members_of
from games.queries.names import Names


class Person(NamedTuple):
    called: str
    member: Member | None = None  # None for one who has left
    is_viewer: bool = False


class Line(NamedTuple):
    rank: int
    person: Person
    points: int
    cups: int


class MemberList:
    def __init__(self, group: Group, names: Names) -> None:
        self.people: dict[int, Person] = {}
        for member in members_of(group):
            name = distinct_name(
                names.of_acquaintance(member.player), {name_key(one.called) for one in self.people.values()}
            )
            self.people[member.player_id] = Person(name, member, names.is_viewer(member.player))

    def with_attempts(self, attempts: Mapping[int, Attempt]) -> list[tuple[Person, Attempt | None]]:
        return [(person, attempts.get(player)) for player, person in self.people.items()]

    def ranked(self, points: Mapping[int, int], cups: Mapping[int, int]) -> list[Line]:
        """Equal points share a rank. Someone who has left is not named to those who came after."""
        lines = []
        for player, own in points.items():
            if player in self.people or own:
                person = self.people.get(player, Person(_("Former player")))
                lines.append(Line(1 + sum(other > own for other in points.values()), person, own, cups.get(player, 0)))
        return lines

    def by_skill(self, skills: Mapping[int, float | None]) -> list[tuple[Person, float | None]]:
        found = [(person, skills.get(player)) for player, person in self.people.items()]
        return sorted(found, key=lambda line: (line[1] is None, line[1] or 0))


def exported_groups(player: Player) -> list[dict[str, object]]:
    """For an account's download."""
    exported: list[dict[str, object]] = []
    for group in groups_of(player.pk):
        members, history = MemberList(group, Names(player)), GroupHistory(group)
        weeks = history.weeks_before(timezone.localdate() + timedelta(weeks=1))
        exported.append(
            {
                "title": group.title,
                "kind": group.kind,
                "level": group.level,
                "owner": group.owner_id == player.pk,
                "members": [person.called for person in members.people.values()],
                "weeks": [
                    {
                        "monday": week.monday,
                        "table": [
                            {"name": line.person.called, "points": line.points}
                            for line in members.ranked(week.points, {})
                        ],
                    }
                    for week in weeks
                ],
            }
        )
    return exported
