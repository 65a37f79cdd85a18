// The race on a projector: faces move through four stages to one finish line, and are named only past it.

import { all, byId, drawList, el, part, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { drawCoveredPegs } from "../../lib/pegs.js";
import { drawAvatar, listedPersonAt } from "../persons.js";
import { raceOrder } from "../play/closeness.js";

/** @import { Person } from "../persons.js" */
/** @import { Game, State } from "../state.js" */

/** The closeness at which each begins. */
const STAGES = [0, 0.3, 0.5, 0.7, 1];
const FINISH = STAGES.length - 1;

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawStages(state, game) {
  const titles = [
    gettext("Warming up"),
    gettext("Getting there"),
    gettext("Close by"),
    gettext("Very close"),
    gettext("Cracked it!"),
  ];
  const [list, racers] = [byId("lanes"), raceOrder(state, game)];
  const counts = { cracked: racers.filter(({ closeness }) => closeness === 1).length, all: racers.length };
  setText(byId("race-summary"), gettext("Cracked: %(cracked)s of %(all)s", counts));
  if (byId("covered").childElementCount !== game.rules.pegs)
    byId("covered").replaceChildren(...drawCoveredPegs(game.rules.pegs));
  const weight = game.teams ? 3 : 1; // with its name, a team takes the room of several faces
  list.style.setProperty("--crowding", String(Math.sqrt(weight * racers.length)));
  drawList(list, titles, (title) => el("li.stage", {}, el("h3", {}, title), el("ul")));
  all(list, ".stage", HTMLElement).forEach((column, stage) => {
    const here = racers.filter(({ closeness }) => STAGES.findLastIndex((from) => closeness >= from) === stage);
    // In front of a class, nobody is put last.
    if (stage !== FINISH) here.sort((a, b) => a.board.seat - b.board.seat);
    const items = here.map(({ board }) => ({
      person: listedPersonAt(state, board.seat),
      rows: stage === FINISH ? board.rows.length : 0,
      seat: board.seat,
      isNamed: game.teams !== undefined,
    }));
    column.style.setProperty("--count", String(weight * items.length));
    drawList(part(column, "ul"), items, drawRacer);
  });
}

/** @param {{person: Person, rows: number, seat: number, isNamed: boolean}} racer with the rows that they took, if they cracked it */
function drawRacer({ person, rows, seat, isNamed }) {
  const name = el("bdi.name", { translate: "no" }, person.name);
  const clock = el("span.seconds", { "data-clock-of": seat, "aria-hidden": "true" });
  if (rows > 0) return el("li.racer", {}, drawAvatar(person), el("span.who", {}, name, `· ${rows}`));
  return el("li.racer", {}, drawAvatar(person), isNamed && el("span.who", {}, name), clock);
}
