// A person on the screen: a face, a name, and a steady colour for their lane.

import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { drawFace } from "../lib/pegs.js";
import { config } from "./config.js";
import { shortName } from "./short-names.js";
import { membersOf } from "./sides.js";
import { nameOf, nameOn } from "./words.js";

/** @import { Board, State } from "./state.js" */
/** @typedef {{name: string, face: number, tint: number, bot: boolean, team?: number, faces?: number[]}} Person */

export const CROWD = 8;
const TINTS = 10;
const FACES_OF_A_TEAM = 4;

/**
 * @param {State} state
 * @param {number | null} id a seat's
 * @returns {Person}
 */
export function personAt(state, id) {
  const { number = 1, kind = "", face = 0, team = null } = state.seat(id) ?? {};
  const person = { name: nameOf(state, id), face, tint: (number - 1) % TINTS, bot: kind === "bot" };
  if (kind !== "team" || team === null) return person;
  return {
    ...person,
    team,
    faces: membersOf(state, team)
      .slice(0, FACES_OF_A_TEAM)
      .map((member) => member.face),
  };
}

/**
 * @param {State} state
 * @param {Board} board
 * @returns {Person}
 */
export function personOn(state, board) {
  return { ...personAt(state, board.seat), name: nameOn(state, board) };
}

/** @param {State} state */
export function isClassOnScreen(state) {
  return config.view === "screen" && state.seats.length > CROWD;
}

/**
 * For a list of everyone.
 * @param {State} state
 * @param {number} id a seat's
 * @returns {Person}
 */
export function listedPersonAt(state, id) {
  const person = personAt(state, id);
  if (!isClassOnScreen(state) || person.faces) return person;
  const names = state.seats.map((seat) => seat.name);
  return { ...person, name: shortName(person.name, names) };
}

/** @param {Person} person */
export function drawAvatar({ face, team, faces }) {
  if (!faces) return drawFace(face);
  return el("span.face.of-a-team", { "data-team": team ?? null }, ...faces.map(drawFace));
}

/** @param {Person} person */
export function drawName({ name, bot }) {
  return [el("bdi.name", { translate: "no" }, name), bot && el("span.tag.bot", {}, gettext("bot"))];
}
