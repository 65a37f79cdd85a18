// Asking before a change that takes the score away.

import { gettext } from "../../lib/i18n.js";
import { confirmed } from "../notices.js";

/** @import { State } from "../state.js" */

/**
 * Of a change to a match's terms. Outside one, only turns and teams lose their points by it.
 * @param {State} state
 */
export async function mayEndMatch(state) {
  const keepsItsPoints = !state.match && state.room.secret_by !== "turns" && !state.room.teams;
  return keepsItsPoints || mayEndScore(state);
}

/** @param {State} state */
export async function mayEndScore({ match, seats }) {
  if (match && !match.over)
    return confirmed(gettext("Give up this match?"), gettext("It ends without a winner."), gettext("Give it up"));
  return (
    match || seats.every((seat) => seat.points === 0) || mayResetScore(gettext("This change starts the score afresh."))
  );
}

export function mayResetScore(reason = "") {
  const cost = `${reason} ${gettext("Everyone goes back to 0 points.")}`.trim();
  return confirmed(gettext("Reset the score?"), cost, gettext("Reset"));
}
