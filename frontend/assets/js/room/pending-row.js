// What becomes of a row that is on its way to the server. There is no DOM and no socket in here.

/** @import { BoardView, Guess } from "../protocol.js" */

const WORTH_RETRYING = ["unavailable", "rate_limited", "not_started"];
const ABOUT_THE_ROW = [
  "bad_guess",
  "empty_row",
  "last_row_incomplete",
  "wrong_row",
  "not_your_turn",
  "board_finished",
  "server_error",
];

/**
 * @param {Guess} guess
 * @param {BoardView} board as the server has it
 * @returns {"waiting" | "played" | "overtaken" | "too_late"} overtaken is by another tab's row of that number
 */
export function fateOf(guess, board) {
  const stored = board.rows[guess.row - 1];
  if (stored) return String(stored.pegs) === String(guess.pegs) ? "played" : "overtaken";
  return board.status === "playing" ? "waiting" : "too_late";
}

/**
 * @param {string} code of a refusal that came while a row was on its way
 * @returns {"retry" | "take_back" | "unrelated"}
 */
export function answerTo(code) {
  if (WORTH_RETRYING.includes(code)) return "retry";
  return ABOUT_THE_ROW.includes(code) ? "take_back" : "unrelated";
}
