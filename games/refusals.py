"""The words for each refusal code. Pages show them in the player's language, and sockets in English."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games import limits
from games.reasons import Reason

REFUSALS: dict[str, Any] = {
    # Playing
    Reason.BAD_MESSAGE: _("The server did not understand that message."),
    Reason.BAD_GUESS: _("That row does not fit this level's slots and colours."),
    Reason.EMPTY_ROW: _("Place at least one peg."),
    Reason.LAST_ROW_INCOMPLETE: _("The last row must be complete."),
    Reason.WRONG_ROW: _("That is not your next row. It may have been played in another tab."),
    Reason.NOT_STARTED: _("That game has not started."),
    Reason.BOARD_FINISHED: _("Your board is already finished."),
    Reason.NOT_SEATED: _("You are watching this game, not playing it."),
    Reason.UNAVAILABLE: _("The server cannot reach its database just now. Try again in a moment."),
    Reason.SERVER_ERROR: _("Something went wrong on the server. Nothing was changed."),
    Reason.TOO_EARLY: _("Last call comes once someone has cracked the code and half of you have finished."),
    Reason.NOT_SETTER: _("It is not your turn to set the code, or it has been set."),
    Reason.BAD_SECRET: _("A code fills every slot, and repeats no colour more often than the level allows."),
    # Hosting
    Reason.BAD_RULES: _(
        "Rules have 3 to 7 pegs, 2 to 10 colours, 4 to 30 rows, and enough copies of a colour to fill a code."
    ),
    Reason.BAD_TITLE: format_lazy(
        _("A title can have up to {count} characters, all visible."), count=limits.NAME_LENGTH
    ),
    Reason.NO_TITLE_HERE: _("A room of people who met in a public race has no title."),
    Reason.BAD_HEAD_START: _("A head start must leave two pegs hidden."),
    Reason.BAD_TEAMS: _(
        "Those teams cannot play. Everyone needs a team of up to 6, with no head start and nobody setting the code."
    ),
    Reason.NOT_YOUR_TURN: _("It is a teammate's turn to submit."),
    Reason.OTHER_TEAM: _("This browser has been in another team in this game. Come back when the game is over."),
    Reason.NOT_HOST: _("Only the host can do that."),
    Reason.NOT_OWNER: _("You are only standing in for the host, so you cannot do that."),
    Reason.MUTED: _("The host has turned reactions off."),
    Reason.GAME_RUNNING: _("Wait until this game is over."),
    Reason.NO_PLAYERS: _("Nobody is here to play yet."),
    Reason.NO_SUCH_SEAT: _("Choose another player who is in this room."),
    Reason.NOT_A_RACE: _("That cannot be done in a solo game."),
    Reason.TOO_MANY_BOTS: format_lazy(_("A room can have up to {count} bots."), count=limits.BOTS_PER_ROOM),
    # The coach, the daily code and challenges
    Reason.NOT_PRACTICE: _("The coach only helps in a practice game."),
    Reason.COACH_BUSY: _("The coach is busy. Try again in a minute."),
    Reason.COACH_UNAVAILABLE: _("The coach stopped answering. Try again in a moment."),
    Reason.PLAYED_ALREADY: _("You have had your one attempt at this code."),
    Reason.OTHER_GAME_OPEN: _("Finish your other solo game on this level first. It is on the home page."),
    Reason.DAY_IS_OVER: _("That daily code cannot be played now. This is today's."),
    Reason.NO_BOARD_TO_BEAT: _(
        "A challenge needs a finished solo game or race in which you played a row, with no head start."
    ),
    Reason.OWN_CHALLENGE: _("This challenge is your own. Send it to a friend."),
    Reason.NOT_A_RIVAL: _("That is only for someone you have played against."),
    # Entering
    Reason.NO_SUCH_ROOM: _("There is no room with that code."),
    Reason.PRIVATE_ROOM: _("This is someone else's solo game."),
    Reason.ROOM_LOCKED: _("The host has locked this room."),
    Reason.ROOM_FULL: format_lazy(_("This room is full: it seats {count} players."), count=limits.PLAYERS_PER_ROOM),
    Reason.RACE_BEGUN: _("This public race has already begun."),
    Reason.REMOVED: _("The host removed you from this room."),
    Reason.SIGNED_OUT: _("You have been logged out."),
    # Groups
    Reason.MEMBERS_ONLY: _("This is only for the members of a group."),
    Reason.GROUP_FULL: format_lazy(_("A group can have up to {count} members."), count=limits.MEMBERS_PER_GROUP),
    Reason.TOO_MANY_GROUPS: format_lazy(
        _("You can add a group only while you are in fewer than {count}."), count=limits.GROUPS_PER_PLAYER
    ),
    Reason.CLASS_IS_LISTED: _("A class has only the pupils whom its teacher lists."),
    Reason.CLASS_NEEDS_ACCOUNT: _("A class needs an account, so that it cannot be lost with a browser. Sign up first."),
    Reason.WRONG_KEY: _("That is not your key. Look at your card, and try again."),
    Reason.TOO_MANY_KEYS: _("Too many wrong keys. Try again later, or ask your teacher."),
    Reason.NAME_IN_GROUP: _("Someone here already has that name. Add an initial to tell the two apart."),
    Reason.NOT_FOR_PUPILS: _("Pupils can only go into their own class's room."),
    Reason.GROUP_OWNS_ROOM: _("This room belongs to its group's owner. Hand the group over on its page."),
    Reason.OWNER_IS_ACTIVE: _("The group's owner has been here in the last 30 days."),
    Reason.ROOM_IS_KEPT: _("That room is already kept as a group. Ask its owner for the link."),
    Reason.NO_INVITATION: _("That invitation no longer works. Ask for a new one."),
    # Names
    Reason.NAME_EMPTY: _("Type a name with at least one visible character."),
    Reason.NAME_TOO_LONG: format_lazy(_("A name can have up to {count} characters."), count=limits.NAME_LENGTH),
    Reason.NAME_HIDDEN_CHARACTERS: _("A name cannot contain invisible or control characters."),
    Reason.NAME_NOT_LINKABLE: _("An account's name needs a letter or a digit, and cannot contain a slash."),
    Reason.NAME_RESERVED: _("That name is kept for players who have left. Try another."),
    Reason.NAME_OBSCENE: _("That name has a rude word in it. If it is really yours, ask whoever runs this server."),
    Reason.NAME_IS_EMAIL: _("Everyone can see your name, so it cannot be an email address. Put that under Email."),
    Reason.NAME_TAKEN: _("That name is taken. Try another."),
    Reason.NOT_A_GUEST: _("Change your name on your account page."),
    # Limits
    Reason.RATE_LIMITED: _("Too many messages. Slow down a little."),
    Reason.TOO_MANY_SOCKETS: _("This room is open in too many tabs. Close one."),
    Reason.TOO_MANY_SPECTATORS: _("Too many people are watching this room."),
    Reason.TOO_MANY_ARRIVALS: _("Too many people are arriving from your network. Try again in a minute."),
    Reason.TOO_MANY_ROOMS: _("Too many rooms have been made. Try again in a few minutes."),
    Reason.TOO_MANY_GAMES: _("Too many new games. Try again in a minute."),
    Reason.TOO_MANY_PASSWORDS: _("Too many wrong passwords for this account. Try again in a minute."),
    Reason.TOO_MANY_GUEST_KEYS: _("Too many wrong keys. Try again in 10 minutes."),
    Reason.TOO_MANY_MAILS: _("Too many messages were sent to this address. Try again in a few minutes."),
}


def status_of(code: str) -> int:
    """For a page that has no form to show the refusal on."""
    if code in (Reason.UNAVAILABLE, Reason.COACH_UNAVAILABLE):
        return 503
    return 429 if code == Reason.COACH_BUSY or code.startswith("too_many") else 403
