from enum import StrEnum, auto
from typing import TYPE_CHECKING, Self

from django.db import models
from django.utils import timezone

from games import room_codes
from games.db.prepared import prepared
from games.limits import INVITATION_LASTS, NAME_LENGTH, OWNER_ABSENT

if TYPE_CHECKING:
    from games.models.player import Player


class GroupKind(StrEnum):
    FRIENDS = auto()
    CLASS = auto()


class GroupQuerySet(models.QuerySet["Group"]):
    def of(self, player_id: int) -> Self:
        """Those that they are in, as a member or a teacher."""
        joined = Member.objects.current().filter(player=player_id).values("group")
        return self.filter(models.Q(pk__in=joined) | models.Q(owner=player_id)).order_by("pk")


class Group(models.Model):
    """People who play together for months. Its `rooms` are the one where they race, and its pupils' own."""

    code = models.CharField(max_length=room_codes.GROUP_LENGTH, unique=True, default=room_codes.new_group_code)
    kind = models.CharField(max_length=10, default=GroupKind.FRIENDS.value)
    title = models.CharField(max_length=NAME_LENGTH)
    level = models.CharField(max_length=16)
    zone = models.CharField(max_length=64, default="UTC")  # whose date leaving and a class's races go by
    # Among friends the owner is a member too. A class's teacher is not.
    owner = models.ForeignKey("Player", models.PROTECT, related_name="owned_groups")
    room = models.OneToOneField("Room", models.PROTECT, related_name="+")  # its lock stands for the whole group
    kept_from = models.OneToOneField("Room", models.SET_NULL, null=True, related_name="kept_as")
    open_week = models.DateField(db_index=True)  # the Monday of the first week that is not stored yet
    created_at = models.DateTimeField(default=timezone.now)

    objects = GroupQuerySet.as_manager()

    def __str__(self) -> str:
        return f"group {self.pk}"

    @property
    def is_class(self) -> bool:
        return self.kind == GroupKind.CLASS

    @property
    def may_be_taken_over(self) -> bool:
        return not self.is_class and timezone.now().date() - self.owner.seen_on >= OWNER_ABSENT

    def includes(self, player: "Player | None") -> bool:
        if player is None:
            return False
        return player.pk == self.owner_id or self in groups_of(player.pk)


@prepared
def groups_of(player_id: int) -> models.QuerySet[Group]:
    return Group.objects.of(player_id)


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> Self:
        return self.filter(left_on=None)

    def fellows_of(self, player_id: int) -> Self:
        return self.current().filter(group__in=Group.objects.of(player_id))


class Member(models.Model):
    """It stays, without its name, after a friend leaves, because a week counts those who were there at its end."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    player = models.ForeignKey("Player", models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # in this group, whatever they are called elsewhere
    joined_on = models.DateField()
    left_on = models.DateField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], condition=models.Q(left_on=None), name="one_membership")
        ]

    def __str__(self) -> str:
        return f"member {self.pk}"


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(sent_at__gt=timezone.now() - INVITATION_LASTS)


class Invitation(models.Model):
    """To join a group of friends, or to become a class's teacher. It does not give away the group's link."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="invitations")
    sent_at = models.DateTimeField(default=timezone.now)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_invitation")]

    def __str__(self) -> str:
        return f"invitation {self.pk}"
