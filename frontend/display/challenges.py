"""Telling the sender of a challenge how an attempt went."""

from django.utils.translation import gettext as _

from games.queries.challenges import Attempt


def who_won(attempt: Attempt, name: str) -> str:
    """And why. A made code has no board to beat, so its attempts speak for themselves."""
    theirs, yours, winner = attempt.board, attempt.challenge.board, attempt.winner
    if yours is None:
        return ""
    values = {"name": name, "theirs": theirs.row_count, "yours": yours.row_count}
    if winner is None:
        return _("Neither of you cracked it.")
    if not yours.is_won:
        return _("%(name)s wins: you did not crack it.") % values
    if not theirs.is_won:
        return _("You win: %(name)s did not crack it.") % values
    if theirs.row_count == yours.row_count:
        return (_("%(name)s wins on time.") if winner == theirs else _("You win on time.")) % values
    if winner == theirs:
        return _("%(name)s wins on rows, %(theirs)d to %(yours)d.") % values
    return _("You win on rows, %(yours)d to %(theirs)d.") % values
