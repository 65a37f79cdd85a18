// The end of the player's own game: the board holds for a moment, with a verdict, before the results.

import { byId, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { settle } from "../../lib/tap-guard.js";
import { celebrate } from "../confetti.js";
import { drawVerdict } from "../verdict.js";
import { nameOf, outcomeOf } from "../words.js";

/** @import { Board, Game, State } from "../state.js" */

const HOLD_MS = 4500;
/** While the others play on, their boards take over sooner. */
const CELEBRATE_MS = 2500;
const LATE_TAP_MS = 1500;

/** How the player's game stood when it was last drawn. It is concluded once there is nothing left to learn. */
let seen = { game: 0, open: false, concluded: false };
/** @type {number | null} */
let heldGame = null;
/** @type {number | null} */
let celebratedGame = null;
let drawAll = () => {};
let justStopped = false;
let timer = 0;
let release = () => {};

/** @param {() => void} draw */
export function wireFinale(draw) {
  drawAll = draw;
  release = () => {
    heldGame = null;
    draw();
  };
  byId("go-on").addEventListener("click", release);
}

/** Unasked, so a finger may be on its way to the button that is about to be replaced. */
function moveOn() {
  if (byId("go-on").hidden) heldGame = null;
  if (heldGame === null || document.querySelector("dialog[open]")) return;
  release();
  settle(LATE_TAP_MS);
}

/** @param {State} state */
export function isHolding(state) {
  return state.game?.id === heldGame;
}

/** @param {State} state */
export function isCelebrating(state) {
  return state.game?.id === celebratedGame;
}

/** @param {State} state */
export function followFinale({ game, ownBoard: board, isRunning }) {
  const before = seen;
  seen = { game: game?.id ?? 0, open: board?.status === "playing", concluded: board?.status === "won" || !isRunning };
  if (!board || before.game !== seen.game || game?.called_off) return;
  justStopped ||= before.open && !seen.open;
  if (before.concluded || !seen.concluded) return;
  heldGame = seen.game;
  clearTimeout(timer);
  timer = setTimeout(moveOn, HOLD_MS);
  if (board.status !== "won") return;
  celebrate(board.rows.at(-1)?.pegs ?? []);
  celebratedGame = seen.game;
  setTimeout(() => {
    celebratedGame = null;
    if (!byId("go-on").hidden) return;
    heldGame = null;
    drawAll();
  }, CELEBRATE_MS);
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawFinale(state, game) {
  const board = state.ownBoard;
  const goOn = byId("go-on");
  const ending = goOn.hidden && !state.isRunning;
  goOn.hidden = state.isRunning;
  byId("finale").hidden = !board || board.status === "playing";
  if (!board || board.status === "playing") return;

  setText(byId("finale-title"), title(state, game, board));
  if (board.status === "won") drawVerdict(byId("finale-text"), game);
  else setText(byId("finale-text"), consolation(game, board));
  if (justStopped || ending) {
    settle();
    (ending ? goOn : byId("finale-title")).focus({ preventScroll: true });
  }
  justStopped = false;
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Board} board
 */
function title(state, game, board) {
  if (board.status === "won") return gettext("Cracked in %(rows)s!", { rows: board.rows.length });
  if (board.status === "resigned") return gettext("You resigned");
  if (board.timed_out) return gettext("Your time ran out");
  if (board.status !== "unfinished") return outcomeOf(board);
  if (game.ending === "time_limit") return gettext("Time ran out");
  const winner =
    game.ending === "finished" &&
    game.mode === "first_to_crack" &&
    state.boards.find((other) => other.status === "won");
  return winner
    ? gettext("%(name)s got there first", { name: nameOf(state, winner.seat) })
    : gettext("The game is over");
}

/**
 * @param {Game} game
 * @param {Board} board
 */
function consolation(game, board) {
  if (game.phase !== "over") return gettext("The code opens when the race is over.");
  if (!game.secret) return gettext("The code stays hidden until its day is over everywhere.");
  const best = Math.max(0, ...board.rows.map((row) => row.exact ?? 0));
  if (!best) return gettext("Here is the code.");
  return ngettext(
    "Here is the code. You had %(count)s peg in place.",
    "Here is the code. You had %(count)s pegs in place.",
    best,
  );
}
