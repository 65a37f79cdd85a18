// Podiums, and the end of a match.

import { byId, drawList, el } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawAvatar, drawName, personAt, personOn } from "../persons.js";
import { clockText, nameOf } from "../words.js";

/** @import { Board, Match, Seat, State } from "../state.js" */
/** @typedef {{person: import("../persons.js").Person, place: number, text: string, time?: string}} Step */

const STEPS = 3;

/**
 * Of the match if that is over, and otherwise of the game.
 * @param {State} state
 * @param {Board[]} boards in order of place
 */
export function drawPodium(state, boards) {
  const winners = boards.filter((board) => board.status === "won");
  drawSteps(
    byId("podium"),
    state.match?.over && state.match.winners.length ? scoreboard(state) : stepsOf(state, winners),
  );
}

/**
 * @param {State} state
 * @param {Board[]} winners in order of place
 * @returns {Step[]}
 */
export function stepsOf(state, winners) {
  return winners.map((board, index) => ({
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
 * Those with points, from the top. A match that is over has the places that the server gave, whoever has left since.
 * @param {State} state
 * @returns {Step[]}
 */
export function scoreboard(state) {
  const isFinal = state.match?.over === true;
  const seats = state.seats.filter((seat) =>
    isFinal ? seat.match_place === 1 || (seat.match_place && seat.points > 0) : seat.seated && seat.points > 0,
  );
  /** @param {Seat} seat */
  const placeOf = (seat) => seat.match_place ?? 1 + seats.filter((other) => other.points > seat.points).length;
  /** @param {Seat} seat */
  const latestPlace = (seat) => state.boardOf(seat.id)?.place ?? state.seats.length;
  seats.sort((a, b) => latestPlace(a) - latestPlace(b));
  const steps = seats.map((seat) => ({
    person: personAt(state, seat.id),
    place: placeOf(seat),
    text: ngettext("%(count)s point", "%(count)s points", seat.points),
  }));
  return steps.sort((a, b) => a.place - b.place);
}

/**
 * @param {HTMLElement} podium
 * @param {Step[]} steps
 */
export function drawSteps(podium, steps) {
  podium.hidden = steps.length === 0;
  drawList(podium, steps.slice(0, STEPS), ({ person, place, text, time }) =>
    el(
      "li",
      { "data-place": place },
      drawAvatar(person),
      el("span.who", {}, ...drawName(person)),
      el("span.step", {}, el("b", {}, text), time ? `#${place} · ${time}` : `#${place}`),
    ),
  );
}

/**
 * @param {State} state
 * @param {Match} match one that is over
 */
export function matchHeadline(state, { winners }) {
  const [winner, ...others] = winners.filter((seat) => state.seat(seat)?.points);
  if (winner === undefined) return gettext("Nobody wins the match");
  if (others.length) return gettext("The match is a tie");
  if (winner === state.you) return gettext("You win the match!");
  return gettext("%(name)s wins the match!", { name: nameOf(state, winner) });
}

/**
 * Why the points alone do not say who won, if they do not.
 * @param {Match | null} match
 */
export function tieBreakText(match) {
  if (match?.decided_by === "leaving") return gettext("The leader left before the end");
  if (match?.decided_by === "rows") return gettext("Level on points, with fewer rows");
  return match?.decided_by === "time" ? gettext("Level on points, and faster") : "";
}
