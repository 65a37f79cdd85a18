// A person on the screen: a rounded square with a steady colour and an initial, and a name.

import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { config } from "./config.js";
import { shortName } from "./screen/short-names.js";
import { nameOf, nameOn } from "./words.js";

/** @import { Board, State } from "./state.js" */
/** @typedef {{name: string, tint: number, bot: boolean}} Person */

export const CROWD = 8;
const TINTS = 10;

/**
 * @param {State} state
 * @param {number | null} id a seat's
 * @returns {Person}
 */
export function personAt(state, id) {
  const { number = 1, kind = "" } = state.seat(id) ?? {};
  return { name: nameOf(state, id), tint: (number - 1) % TINTS, bot: kind === "bot" };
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
  if (!isClassOnScreen(state)) return person;
  const names = state.seats.map((seat) => seat.name);
  return { ...person, name: shortName(person.name, names) };
}

/** @param {Person} person */
export function drawAvatar({ name, tint }) {
  const [initial = ""] = name;
  return el("span.avatar", { "data-tint": tint, "data-initial": initial.toUpperCase(), "aria-hidden": "true" });
}

/** @param {Person} person */
export function drawName({ name, bot }) {
  return [el("bdi.name", { translate: "no" }, name), bot && el("span.tag.bot", {}, gettext("bot"))];
}
