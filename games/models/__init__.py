from games.models.account import Account
from games.models.board import Board, Row
from games.models.connection import Connection
from games.models.game import Game
from games.models.player import Player
from games.models.record import Record
from games.models.room import Room
from games.models.seat import Seat
from games.models.tally import Tally

__all__ = ["Account", "Board", "Connection", "Game", "Player", "Record", "Room", "Row", "Seat", "Tally"]
