import { drawList, el } from "../../lib/dom.js";
import { ngettext } from "../../lib/i18n.js";
import { drawAvatar, drawName, personAt, personOn } from "../persons.js";
import { clockText } from "../words.js";

/** @import { Board, State } from "../state.js" */
/** @typedef {{seat: number, person: import("../persons.js").Person, place: number, text: string, time?: string}} Step */

export const STEPS = 3;

/**
 * @param {State} state
 * @param {Board[]} winners in order of place
 * @returns {Step[]}
 */
export function stepsOf(state, winners) {
  return winners.map((board, index) => ({
    seat: board.seat,
    person: personOn(state, board),
    place: index + 1,
    text: ngettext("%(count)s row", "%(count)s rows", board.rows.length),
    // It is what puts equal rows in order.
    time: winners.some((other) => other !== board && other.rows.length === board.rows.length)
      ? clockText(board.time_ms ?? 0)
      : "",
  }));
}

/**
 * Those with points, from the top.
 * @param {State} state
 * @param {import("./places.js").Line[]} lines
 * @returns {Step[]}
 */
export function stepsByPoints(state, lines) {
  return lines.flatMap(({ seat, place, points }) => {
    const text = ngettext("%(count)s point", "%(count)s points", points);
    return place && points ? [{ seat, person: personAt(state, seat), place, text }] : [];
  });
}

/**
 * @param {HTMLElement} podium
 * @param {Step[]} steps
 */
export function drawSteps(podium, steps) {
  podium.hidden = steps.length === 0;
  drawList(podium, steps.slice(0, STEPS), ({ seat, person, place, text, time }) =>
    el(
      "li",
      { "data-place": place, "data-seat": seat },
      drawAvatar(person),
      el("span.who", {}, ...drawName(person)),
      el("span.step", {}, el("b", {}, text), time ? `#${place} · ${time}` : `#${place}`),
    ),
  );
}
