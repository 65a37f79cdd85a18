// Who is closest to the code, from what everyone can see.

/** @import { Board, Game, Row, State } from "../state.js" */

const MISPLACED_IS_WORTH = 0.5;

/**
 * @param {State} state
 * @param {Game} game
 * @returns {{board: Board, closeness: number, place: number}[]} the leader first; closeness is from 0 to 1
 */
export function raceOrder(state, game) {
  const racers = state.boards.map((board) => ({ board, closeness: closenessOf(board, game, state.room.hide_hints) }));
  /** @type {(a: typeof racers[0], b: typeof racers[0]) => number} */
  const compare = (a, b) =>
    Number(isOut(a.board)) - Number(isOut(b.board)) ||
    b.closeness - a.closeness ||
    (a.closeness && a.board.rows.length - b.board.rows.length);
  // Winners with as many rows are in the order in which they cracked it, as in the results.
  racers.sort((a, b) => compare(a, b) || (a.board.cracked ?? 0) - (b.board.cracked ?? 0));
  return racers.map((racer) => ({ ...racer, place: 1 + racers.findIndex((other) => compare(other, racer) === 0) }));
}

/** @param {Row} row */
function worthOf({ exact, misplaced }) {
  return (exact ?? 0) + (misplaced ?? 0) * MISPLACED_IS_WORTH;
}

/**
 * @param {Board} board
 * @param {Game} game
 * @param {boolean} hintsAreHidden
 */
function closenessOf(board, { rules }, hintsAreHidden) {
  if (board.status === "won") return 1;
  // Without hints nothing says who is close. Rows played least of all.
  if (isOut(board) || hintsAreHidden) return 0;
  return Math.max(board.given.length, ...board.rows.map(worthOf)) / rules.pegs;
}

/** @param {Board} board */
function isOut({ status }) {
  return status !== "playing" && status !== "won";
}
