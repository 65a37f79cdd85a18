// The others' boards, with their pegs covered, for someone who is not playing and does not know the code.

import { byId, drawList, el } from "../../lib/dom.js";
import { drawCoveredPegs, drawHint } from "../../lib/pegs.js";
import { CROWD, drawAvatar, drawName, personAt } from "../persons.js";

/** @import { Game, Row, State } from "../state.js" */

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawCoveredBoards(state, game) {
  const isIdle = state.isRunning && state.ownBoard?.status !== "playing" && !state.knowsTheCode;
  const worthShowing = isIdle && !state.onScreen && state.boards.length <= CROWD && !state.room.hide_hints;
  const rivals = worthShowing ? state.boards.filter((board) => !state.isOwn(board) && board.rows.length) : [];
  rivals.sort((a, b) => Number(b.status === "playing") - Number(a.status === "playing"));
  const cards = rivals.map(({ seat, rows }) => ({ seat, person: personAt(state, seat), rows }));

  byId("watched").style.setProperty("--slots", String(game.rules.pegs));
  drawList(byId("watched"), cards, ({ person, rows }) =>
    el(
      "li",
      {},
      el("span.who", {}, drawAvatar(person), ...drawName(person)),
      el("ol.small-board", {}, ...rows.map((row, index) => drawRow(row, index + 1, game.rules.pegs))),
    ),
  );
}

/**
 * @param {Row} row
 * @param {number} number
 * @param {number} slots
 */
function drawRow(row, number, slots) {
  const pegs = el("span.pegs", {}, ...drawCoveredPegs(slots));
  return el("li", {}, el("span.number", {}, String(number)), pegs, drawHint(row, slots));
}
