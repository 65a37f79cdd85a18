// Beside the board in a team game: the rows that teammates are building, and whose turn it is to submit.

import { all, byId, closest, drawList, el, part, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { colourName, drawPeg } from "../../lib/pegs.js";
import { playSound } from "../../lib/sound.js";
import { say } from "../notices.js";
import { drawAvatar, personAt } from "../persons.js";
import { nameOf } from "../words.js";
import { draftOf } from "./drafts.js";

/** @import { Board } from "../../board/board.js" */
/** @import { State } from "../state.js" */

const COUNTS_DOWN_FROM = 10;

let told = "";

/**
 * @param {() => State | null} currentState
 * @param {Board} board
 */
export function wireTeam(currentState, board) {
  byId("teammates").addEventListener("click", (event) => {
    const [seat, state] = [closest(event, "[data-seat]")?.dataset.seat, currentState()];
    const pegs = state && seat ? draftOf(state, Number(seat)) : [];
    if (pegs.some((peg) => peg !== null)) board.changeRow((draft) => draft.copy(pegs));
  });
}

/**
 * Each button is made once and then only updated, so that a tap is not lost while its pegs change.
 * @param {State} state
 */
export function drawTeam(state) {
  const mates = state.teammates.filter((seat) => state.seat(seat)?.online);
  // A short screen has room for only one or two, so the row that will be submitted comes first.
  mates.sort((a, b) => Number(b === state.ownTeam?.turn) - Number(a === state.ownTeam?.turn));
  byId("team").hidden = state.teammates.length === 0;
  const items = mates.map((seat) => ({ seat, person: personAt(state, seat) }));
  drawList(byId("teammates"), items, ({ seat, person }) => {
    const name = el("bdi.name", { translate: "no" }, person.name);
    const parts = [drawAvatar(person), name, el("span.use", {}, gettext("Use")), el("span.pegs")];
    return el("button", { type: "button", "data-seat": seat, "data-keeps-focus": "" }, ...parts);
  });
  for (const button of all(byId("teammates"), "button", HTMLElement)) {
    const seat = Number(button.dataset.seat);
    const pegs = draftOf(state, seat);
    drawList(
      part(button, ".pegs"),
      pegs.map((peg, slot) => ({ peg, slot })),
      ({ peg }) => drawPeg(peg),
    );
    button.ariaLabel = gettext("Use the row of %(name)s", { name: nameOf(state, seat) });
    button.ariaDescription = pegs.map(colourName).join(", ");
    button.ariaDisabled = String(pegs.every((peg) => peg === null));
    button.classList.toggle("has-the-turn", state.ownTeam?.turn === seat);
  }
  drawTurn(state);
}

/**
 * @param {State} state
 * @returns {boolean} whether it has just changed who may submit
 */
export function drawTurn(state) {
  const [team, seconds, line] = [state.ownTeam, state.secondsUntilAnyonesTurn, byId("turn")];
  const text = state.teammates.length ? turnText(state) : "";
  const soon =
    text && seconds > 0 && seconds <= COUNTS_DOWN_FROM ? gettext("Anyone can in %(seconds)s s.", { seconds }) : "";
  setText(line, `${text} ${soon}`.trim());
  line.classList.toggle("yours", state.secondsUntilTurn === 0);
  const about = `${state.game?.id} ${state.ownBoard?.rows.length} ${text}`;
  if (about === told) return false;
  told = about;
  byId("teammates").scrollTo(0, 0);
  if (text) say(text);
  if (text && seconds > 0 && team?.turn === state.you) playSound("tick");
  return true;
}

/** @param {State} state */
export function turnText(state) {
  const turn = state.ownTeam?.turn ?? null;
  if (state.secondsUntilAnyonesTurn === 0) return gettext("Anyone in your team can submit now.");
  if (turn === state.you) return gettext("Your turn to submit.");
  return gettext("%(name)s submits this row.", { name: nameOf(state, turn) });
}
