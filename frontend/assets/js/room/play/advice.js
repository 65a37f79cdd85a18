// The one line above the board: whatever matters most just now.

import { explainHint, repeatsText } from "../../board/words.js";
import { gameData } from "../../lib/game-data.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { config } from "../config.js";
import { hostAwayText, nameOf } from "../words.js";
import { raceOrder } from "./closeness.js";

/** @import { Board, Game, Row, State } from "../state.js" */

const WARNING_MS = 3 * 60_000;
const TAUGHT_KEY = "first-game";

/** @type {number | null} the game in which this browser first saw a hint */
let firstGame = recall(TAUGHT_KEY);

/** @param {State} state */
export function adviceFor(state) {
  const { game, ownBoard: board } = state;
  if (!game || !state.isRunning) return "";
  if (state.isBeingSet) return repeatsText(game.rules);
  if (board?.status === "playing") {
    return deadline(state, WARNING_MS) || guidance(state, game, board) || news(state, game) || hostAwayText(state);
  }
  if (game.last_call) return gettext("Last call! The clocks are running.");
  const waitedFor = state.boards.filter((other) => other.status === "playing");
  const absent = state.format.shared ? waitedFor.filter(({ seat }) => !state.seat(seat)?.online) : [];
  const stuck = absent.length > 0 && absent.length === waitedFor.length;
  const lines = [
    hostAwayText(state) || (stuck && absence(state, absent)),
    deadline(state, stuck ? Infinity : WARNING_MS),
  ];
  if (state.knowsTheCode && state.format.shared) return lines.filter(Boolean).join(" ");
  const playsNext = !board && state.seat(state.you)?.watching === false && game.setter !== state.you;
  if (playsNext) return [sidelined(state), ...lines].filter(Boolean).join(" ");
  const best = !board && bestSoFar(state);
  return lines.filter(Boolean).join(" ") || news(state, game) || (best ? crackedText(state, best) : sidelined(state));
}

/**
 * @param {State} state
 * @param {number} withinMs
 */
function deadline(state, withinMs) {
  const left = state.lastRowAt + config.quietLimitMs - performance.now();
  const applies = state.format.timed && state.boards.some((board) => board.status === "won");
  const limitComesFirst = (state.endsAt ?? Infinity) - performance.now() < left;
  if (!applies || limitComesFirst || left >= withinMs) return "";
  return ngettext(
    "The race ends within %(count)s minute unless someone plays a row.",
    "The race ends within %(count)s minutes unless someone plays a row.",
    Math.max(1, Math.ceil(left / 60_000)),
  );
}

/**
 * @param {State} state
 * @param {Board[]} absent
 */
function absence(state, [first, ...others]) {
  if (first && !others.length) return gettext("%(name)s is away.", { name: nameOf(state, first.seat) });
  return gettext("Everyone who is still playing is away.");
}

/** @param {State} state */
function sidelined(state) {
  if (config.view === "screen") return "";
  if (state.ownBoard) return state.format.timed ? gettext("Waiting for the others to finish.") : "";
  const playsNext = state.seat(state.you)?.watching === false;
  return playsNext ? gettext("You are watching this game, and will play the next.") : gettext("You are watching.");
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Board} board
 */
function guidance(state, game, board) {
  const best = bestSoFar(state);
  const [first] = board.rows;
  if (best) return `${crackedText(state, best)} ${chances(game, board, best)}`;
  if (!first && state.format.coached && board.given.length)
    return `${gettext("Find a code that fits the lettered rows.")} ${repeatsText(game.rules)}`;
  if (!first)
    return state.format.timed && state.boards.length > 1
      ? `${gameData.goals[game.mode]} ${repeatsText(game.rules)}`
      : repeatsText(game.rules);
  if (firstGame === null) {
    firstGame = game.id;
    remember(TAUGHT_KEY, firstGame);
  }
  if (firstGame === game.id && board.rows.length === 1) return explain(first);
  return board.rows.length + 1 === game.rules.rows ? gettext("This is your last row.") : "";
}

/**
 * Of the rival who is closest, if they are close.
 * @param {State} state
 * @param {Game} game
 */
function news(state, game) {
  const racing = raceOrder(state, game).filter(({ board }) => board.status === "playing" && !state.isOwn(board));
  const board = racing[0]?.board;
  const { exact, misplaced } = board?.rows.at(-1) ?? {};
  // The projector names only those who are past the line.
  if (state.onScreen || !board || exact == null || misplaced == null) return "";
  const values = { name: nameOf(state, board.seat), exact, pegs: game.rules.pegs };
  if (exact === game.rules.pegs - 1) return gettext("%(name)s has %(exact)s of %(pegs)s pegs in place!", values);
  return exact + misplaced === game.rules.pegs ? gettext("%(name)s has found every colour!", values) : "";
}

/** @param {State} state */
function bestSoFar(state) {
  const winners = state.boards.filter((board) => board.status === "won");
  return winners.sort((a, b) => a.rows.length - b.rows.length || (a.cracked ?? 0) - (b.cracked ?? 0))[0];
}

/**
 * @param {State} state
 * @param {Board} board
 */
function crackedText(state, { seat, rows }) {
  return gettext("%(name)s cracked it in %(rows)s.", { name: nameOf(state, seat), rows: rows.length });
}

/** @param {Row} row */
function explain(row) {
  const counted = (row.exact ?? 0) + (row.misplaced ?? 0);
  const which = ngettext("The hint does not say which one.", "The hint does not say which ones.", counted);
  return [...explainHint(row).map(({ text }) => text), ...(counted ? [which] : [])].join(" ");
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {Board} best
 */
function chances(game, board, best) {
  const left = best.rows.length - 1 - board.rows.length;
  if (left === 1) return gettext("Crack it on this row to beat that.");
  if (left > 1) return gettext("Crack it by row %(row)s to beat that.", { row: best.rows.length - 1 });
  return board.rows.length + 1 === game.rules.rows
    ? gettext("This is your last row.")
    : gettext("You can still crack it.");
}
