// The race as lanes. Each is made once and then only updated, so that its runner can slide along it.

import { all, byId, drawList, el, part, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawHint } from "../../lib/pegs.js";
import { CROWD, drawAvatar, drawName, personAt } from "../persons.js";
import { shortName } from "../short-names.js";
import { headStartText, outcomeOf } from "../words.js";
import { raceOrder } from "./closeness.js";

/** @import { Person } from "../persons.js" */
/** @import { Board, Game, State } from "../state.js" */

const LANES_ON_A_PHONE = 4;
const LANES_ON_A_LONG_BOARD = 2;
const LONG_BOARD = 20; // rows
const FACES_ON_A_PHONE = 6;
const LONGEST_NAME = 10;

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawLanes(state, game) {
  const racers = raceOrder(state, game);
  const many = racers.length > (game.rules.rows < LONG_BOARD ? LANES_ON_A_PHONE : LANES_ON_A_LONG_BOARD);
  const [list, crowd, overflows] = [byId("lanes"), racers.length > CROWD, racers.length > FACES_ON_A_PHONE];
  const ownIsBehind = racers.findIndex(({ board }) => state.isOwn(board)) >= FACES_ON_A_PHONE;
  byId("race").classList.toggle("overflows", overflows);
  byId("race").classList.toggle("many", many);
  byId("race").classList.toggle("crowd", crowd);
  byId("race").style.setProperty("--racers", String(racers.length));
  setText(byId("race-summary"), overflows ? summary(state, racers) : basis(state));

  const lanes = racers.map(({ board }) => ({
    person: racerAt(state, board.seat),
    own: state.isOwn(board),
    given: board.given.length,
    key: [game.id, board.seat],
  }));
  drawList(list, lanes, drawLane);
  all(list, ".lane", HTMLElement).forEach((lane, index) => {
    const racer = racers[index];
    if (!racer) return;
    const { board, closeness } = racer;
    lane.style.setProperty("--closeness", String(closeness));
    lane.dataset.status = board.status;
    lane.dataset.seat = String(board.seat);
    part(lane, ".who").dataset.row = String(board.rows.length + Number(board.status === "playing"));
    lane.classList.toggle("minor", index >= FACES_ON_A_PHONE - Number(ownIsBehind) && !state.isOwn(board));
    for (const status of lane.querySelectorAll(".status")) setText(status, statusOf(state, board));
    const hints = board.rows.map(({ exact, misplaced }, row) => ({ exact, misplaced, row: row + 1 }));
    drawList(part(lane, ".hints"), state.room.hide_hints ? [] : hints.slice(crowd ? -1 : 0), (hint) => {
      const drawn = drawHint(hint, game.rules.pegs);
      drawn.ariaLabel = `${gettext("The hint of row %(row)s", { row: hint.row })}. ${drawn.ariaLabel}`; // its lane names the next
      return drawn;
    });
  });
}

/**
 * @param {State} state
 * @param {number} seat
 */
function racerAt(state, seat) {
  const [person, names] = [personAt(state, seat), state.seats.map(({ name }) => name)];
  if (person.faces) return { ...person, name: person.name.split(" ").at(-1) ?? "" }; // "Team Moon" would be cut short
  const short = shortName(person.name, names, LONGEST_NAME);
  // The style sheet makes a plain cut by itself, which leaves the whole name to a screen reader.
  return short.endsWith("…") ? person : { ...person, name: short };
}

/** @param {{person: Person, own: boolean, given: number}} lane */
function drawLane({ person, own, given }) {
  const headStart = given > 0 && el("span.tag", { role: "img", "aria-label": headStartText(given) }, `+${given}`);
  return el(
    own ? "li.lane.own" : "li.lane.rival",
    { "data-tint": person.tint, "data-team": person.team ?? null },
    el("span.who", {}, ...(own ? [el("span.name", {}, gettext("You"))] : drawName(person)), headStart),
    drawAvatar(person),
    el("span.status"),
    el("span.hints"),
  );
}

/**
 * @param {State} state
 * @param {Board} board
 */
function statusOf(state, board) {
  if (board.status === "won") return ngettext("%(count)s row", "%(count)s rows", board.rows.length);
  const away = board.status === "playing" && state.format.shared && !state.seat(board.seat)?.online;
  return away ? gettext("away") : outcomeOf(board);
}

/** @param {State} state */
function basis(state) {
  return state.room.hide_hints ? gettext("Rivals' hints hidden") : gettext("by best hint so far");
}

/**
 * @param {State} state
 * @param {{board: Board, place: number}[]} racers
 */
function summary(state, racers) {
  const cracked = racers.filter(({ board }) => board.status === "won").length;
  const own = racers.find(({ board }) => state.isOwn(board) && board.rows.length);
  const text = gettext("Cracked: %(cracked)s of %(all)s", { cracked, all: racers.length });
  return own && !state.room.hide_hints
    ? `${text} · ${gettext("You are number %(place)s", { place: own.place })}`
    : text;
}
