// The one line under the board: whatever matters most just now.

import { gettext, ngettext } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { config } from "../config.js";
import { outcomeOf, repeatsText } from "../words.js";

/** @import { Board, Row, State } from "../state.js" */

const WARNING_MS = 3 * 60_000;
const TAUGHT_KEY = "first-game";

/** @type {number | null} the game in which this browser first saw a hint */
let firstGame = recall(TAUGHT_KEY);

/** @param {State} state */
export function adviceFor(state) {
  const { game, ownBoard: board } = state;
  if (!game) return "";
  const cracked = game.boards.filter((other) => other.status === "won").map((other) => other.rows.length);
  const quietLeft = state.lastRowAt + config.quietLimitMs - Date.now();
  if (state.format.timed && cracked.length && quietLeft < WARNING_MS) {
    return ngettext(
      "The race ends within %(count)s minute unless someone plays a row.",
      "The race ends within %(count)s minutes unless someone plays a row.",
      Math.max(1, Math.ceil(quietLeft / 60_000)),
    );
  }
  if (config.view === "screen") return "";
  if (!board) {
    const playsNext = state.seat(state.you)?.watching === false;
    return playsNext ? gettext("You are watching this game, and will play the next.") : gettext("You are watching.");
  }
  if (board.status !== "playing") return `${outcomeOf(board)}. ${gettext("Waiting for the others to finish.")}`;
  const [first] = board.rows;
  if (!first) return state.format.timed ? `${goalText(game.mode)} ${repeatsText(game.level)}` : repeatsText(game.level);
  if (firstGame === null) {
    firstGame = game.id;
    remember(TAUGHT_KEY, firstGame);
  }
  if (firstGame === game.id && board.rows.length === 1) return explain(first);
  return cracked.length ? chances(board, Math.min(...cracked)) : "";
}

/** @param {string} mode */
function goalText(mode) {
  return mode === "first_to_crack" ? gettext("The first to crack it wins.") : gettext("The fewest rows wins.");
}

/** @param {Row} row */
function explain({ exact, misplaced }) {
  if (!exact && !misplaced) return gettext("No markers: none of these colours is in the code.");
  return [
    exact &&
      ngettext(
        "%(count)s peg has the right colour in the right slot.",
        "%(count)s pegs have the right colour in the right slot.",
        exact,
      ),
    misplaced &&
      ngettext(
        "%(count)s peg has a right colour in the wrong slot.",
        "%(count)s pegs have a right colour in the wrong slot.",
        misplaced,
      ),
    gettext("The hint does not say which."),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Board} board
 * @param {number} rowsToBeat
 */
function chances(board, rowsToBeat) {
  const left = rowsToBeat - 1 - board.rows.length;
  if (left < 1) return "";
  return ngettext(
    "You can still win: crack it in %(count)s row.",
    "You can still win: crack it within %(count)s rows.",
    left,
  );
}
