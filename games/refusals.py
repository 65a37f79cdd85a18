"""The words for each refusal code. Pages show them in the player's language, and sockets in English."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games import limits

REFUSALS = {
    # Playing
    "bad_message": _("The server did not understand that message."),
    "bad_guess": _("That row does not fit this level's slots and colours."),
    "empty_row": _("Place at least one peg."),
    "last_row_incomplete": _("The last row must be complete."),
    "wrong_row": _("That is not your next row. It may have been played in another tab."),
    "not_started": _("That game has not started."),
    "board_finished": _("Your board is already finished."),
    "not_seated": _("You are watching this game, not playing it."),
    "unavailable": _("The server cannot reach its database just now. Try again in a moment."),
    "server_error": _("Something went wrong on the server. Nothing was changed."),
    # Hosting
    "not_host": _("Only the host can do that."),
    "not_owner": _("While the host is away, you cannot remove or replace them."),
    "game_running": _("Wait until this game is over."),
    "no_players": _("Nobody is here to play yet."),
    "no_such_seat": _("Choose another player who is in this room."),
    "not_a_race": _("That cannot be done in a solo game."),
    "too_many_bots": format_lazy(_("A room can have up to {count} bots."), count=limits.BOTS_PER_ROOM),
    # The coach, the daily code and challenges
    "not_practice": _("The coach only helps in a practice game."),
    "coach_busy": _("The coach is busy. Try again in a minute."),
    "played_already": _("You have had your one attempt at this code."),
    "no_board_to_beat": _("A challenge needs a finished solo game or race in which you played a row."),
    "own_challenge": _("This challenge is your own. Send it to a friend."),
    # Entering
    "no_such_room": _("There is no room with that code."),
    "private_room": _("This is someone else's solo game."),
    "room_locked": _("The host has locked this room."),
    "room_full": format_lazy(_("This room is full: it seats {count} players."), count=limits.PLAYERS_PER_ROOM),
    "removed": _("The host removed you from this room."),
    "signed_out": _("You have been logged out."),
    # Names
    "name_empty": _("Type a name with at least one visible character."),
    "name_too_long": format_lazy(_("A name can have up to {count} characters."), count=limits.NAME_LENGTH),
    "name_hidden_characters": _("A name cannot contain invisible or control characters."),
    "name_not_linkable": _("An account's name needs a letter or a digit, and cannot contain a slash."),
    "name_taken": _("That name is taken. Try another, or log in."),
    "not_a_guest": _("Change your name on your account page."),
    # Limits
    "rate_limited": _("Too many messages. Slow down a little."),
    "too_many_sockets": _("This room is open in too many tabs. Close one."),
    "too_many_spectators": _("Too many people are watching this room."),
    "too_many_arrivals": _("Too many people are arriving from your network. Try again in a minute."),
    "too_many_rooms": _("Too many rooms have been made. Try again in a few minutes."),
    "too_many_games": _("Too many new games. Try again in a minute."),
    "too_many_passwords": _("Too many wrong passwords for this account. Try again in a minute."),
    "too_many_mails": _("Too many messages were sent to this address. Try again in a few minutes."),
}
