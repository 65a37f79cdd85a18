// Podiums, and the end of a match.

import { byId, drawList, el } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawAvatar, drawName, personAt } from "../persons.js";
import { nameOf } from "../words.js";

/** @import { Match, Seat, State } from "../state.js" */
/** @typedef {{person: import("../persons.js").Person, place: number, text: string}} Step */

const STEPS = 3;

/** @param {State} state */
export function drawPodium(state) {
  drawSteps(byId("podium"), state.match?.over && state.match.winners.length ? scoreboard(state) : []);
}

/**
 * Those with points, from the top. A match's winners lead, since rows break a tie on points.
 * @param {State} state
 * @returns {Step[]}
 */
export function scoreboard(state) {
  const winners = state.match?.over ? state.match.winners : [];
  const seats = state.seats.filter((seat) => seat.seated && (winners.includes(seat.id) || seat.points > 0));
  /** @type {(a: Seat, b: Seat) => number} */
  const compare = (a, b) => Number(winners.includes(b.id)) - Number(winners.includes(a.id)) || b.points - a.points;
  return seats.sort(compare).map((seat) => ({
    person: personAt(state, seat.id),
    place: 1 + seats.findIndex((other) => compare(other, seat) === 0),
    text: ngettext("%(count)s point", "%(count)s points", seat.points),
  }));
}

/**
 * @param {HTMLElement} podium
 * @param {Step[]} steps
 */
export function drawSteps(podium, steps) {
  podium.hidden = steps.length === 0;
  drawList(podium, steps.slice(0, STEPS), ({ person, place, text }) =>
    el(
      "li",
      { "data-place": place },
      drawAvatar(person),
      el("span.who", {}, ...drawName(person)),
      el("span.step", {}, el("b", {}, String(place)), text),
    ),
  );
}

/**
 * @param {State} state
 * @param {Match} match one that is over
 */
export function matchHeadline(state, { winners }) {
  const [winner, ...others] = winners;
  if (winner === undefined || others.length) return gettext("The match is a tie");
  if (winner === state.you) return gettext("You win the match!");
  return gettext("%(name)s wins the match!", { name: nameOf(state, winner) });
}
