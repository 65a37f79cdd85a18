import { gettext, ngettext } from "../../lib/i18n.js";
import { idOfTeam } from "../sides.js";
import { nameOf } from "../words.js";

/** @import { State } from "../state.js" */

/**
 * What the server has worked out that this player needs from the last round.
 * @param {State} state
 */
export function needText(state) {
  const { kind, amount = 0, seat = null } = state.match?.need ?? {};
  const { team = null, kind: kindOfSeat } = state.seat(seat) ?? {};
  const values = { name: nameOf(state, team === null || kindOfSeat === "bot" ? seat : idOfTeam(team)) };
  switch (kind) {
    case "safe":
      return gettext("Nobody can catch you now!");
    case "crack_in":
      return gettext("Crack it in %(rows)s rows or fewer, and you win the match.", { rows: amount });
    case "stay_within":
      if (!amount) return gettext("Crack it in as few rows as %(name)s to stay ahead.", values);
      return ngettext(
        "Crack it within %(count)s row of %(name)s to stay ahead.",
        "Crack it within %(count)s rows of %(name)s to stay ahead.",
        amount,
        values,
      );
    case "beat_by":
      return ngettext(
        "To pass %(name)s, beat them by %(count)s row.",
        "To pass %(name)s, beat them by %(count)s rows.",
        amount,
        values,
      );
    case "outscore":
      return ngettext(
        "To pass %(name)s, score %(count)s point more.",
        "To pass %(name)s, score %(count)s points more.",
        amount,
        values,
      );
    case "first_to_win":
      return gettext("Crack it first, and you win the match.");
    case "first_to_pass":
      return gettext("To pass %(name)s, crack it first.", values);
    default:
      return "";
  }
}
