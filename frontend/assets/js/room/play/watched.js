// The others' boards, for someone who is not playing. The pegs are covered unless the server has shown them.

import { byId, drawList, el } from "../../lib/dom.js";
import { drawCoveredPegs, drawHint, drawPegs } from "../../lib/pegs.js";
import { config } from "../config.js";
import { CROWD, drawAvatar, drawName, personAt } from "../persons.js";

/** @import { Game, Row, State } from "../state.js" */

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawWatched(state, game) {
  const status = state.ownBoard?.status;
  const crowd = state.boards.length > CROWD;
  const worthShowing =
    status === "won" || (game.secret && !status) || (status !== "playing" && !crowd && !state.room.hide_hints);
  const rivals =
    worthShowing && config.view !== "screen"
      ? state.boards.filter((board) => board !== state.ownBoard && board.rows.length)
      : [];
  rivals.sort((a, b) => Number(b.status === "playing") - Number(a.status === "playing"));
  const cards = rivals.map(({ seat, rows }) => ({ seat, person: personAt(state, seat), rows }));

  byId("in-colour").hidden = status !== "won" || !state.isRunning;
  byId("watched").style.setProperty("--slots", String(game.rules.pegs));
  drawList(byId("watched"), cards, ({ person, rows }) => {
    const drawn = rows.map((row, index) => drawRow(row, index + 1, game.rules.pegs)).slice(crowd ? -1 : 0);
    return el(
      "li",
      {},
      el("span.who", {}, drawAvatar(person), ...drawName(person)),
      el("ol.small-board", {}, ...drawn),
    );
  });
}

/**
 * @param {Row} row
 * @param {number} number
 * @param {number} slots
 */
function drawRow(row, number, slots) {
  const colours = row.shown ?? row.pegs;
  const pegs = colours ? drawPegs(colours) : el("span.pegs", {}, ...drawCoveredPegs(slots));
  return el("li", {}, el("span.number", {}, String(number)), pegs, row.exact !== null && drawHint(row, slots));
}
