from games.models.account import Account, FormerName
from games.models.board import Board, Row
from games.models.challenge import Challenge
from games.models.connection import Connection
from games.models.daily import DailySecret
from games.models.game import Game
from games.models.group import Group, Invitation, Member
from games.models.group_history import GroupMatch, WeekResult
from games.models.lease import Lease
from games.models.name_report import NameReport
from games.models.player import Player
from games.models.pupil import Pupil, WrongKey
from games.models.record import Record
from games.models.review import Review
from games.models.room import Room
from games.models.seat import Seat
from games.models.skill import Skill
from games.models.tally import Tally
from games.models.training import Training
from games.models.trophy import ClosedMonth, Trophy

__all__ = [
    "Account",
    "Board",
    "Challenge",
    "ClosedMonth",
    "Connection",
    "DailySecret",
    "FormerName",
    "Game",
    "Group",
    "GroupMatch",
    "Invitation",
    "Lease",
    "Member",
    "NameReport",
    "Player",
    "Pupil",
    "Record",
    "Review",
    "Room",
    "Row",
    "Seat",
    "Skill",
    "Tally",
    "Training",
    "Trophy",
    "WeekResult",
    "WrongKey",
]
