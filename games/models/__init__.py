from games.models.account import Account
from games.models.board import Board, Row
from games.models.challenge import Challenge
from games.models.connection import Connection
from games.models.daily import DailySecret
from games.models.game import Game
from games.models.group import Group, Member
from games.models.lease import Lease
from games.models.name_report import NameReport
from games.models.player import Player
from games.models.record import Record
from games.models.review import Review
from games.models.room import Room
from games.models.seat import Seat
from games.models.tally import Tally
from games.models.training import Training

__all__ = [
    "Account",
    "Board",
    "Challenge",
    "Connection",
    "DailySecret",
    "Game",
    "Group",
    "Lease",
    "Member",
    "NameReport",
    "Player",
    "Record",
    "Review",
    "Room",
    "Row",
    "Seat",
    "Tally",
    "Training",
]
