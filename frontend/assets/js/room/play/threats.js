// Where a cracked board stands while the others play on. There is no DOM in here.

/** @import { Board } from "../state.js" */

/**
 * With as many rows, the earlier crack wins. So only a board that can still use fewer is a threat.
 * @param {Board} own
 * @param {Board[]} boards
 * @returns {{place: number, threats: Board[]}}
 */
export function threatsTo(own, boards) {
  const rows = own.rows.length;
  const isAhead = (/** @type {Board} */ other) =>
    other.rows.length < rows || (other.rows.length === rows && (other.cracked ?? 0) < (own.cracked ?? 0));
  return {
    place: 1 + boards.filter((other) => other.status === "won" && isAhead(other)).length,
    threats: boards.filter((other) => other.status === "playing" && other.rows.length + 1 < rows),
  };
}
