// Draws each kind of row on a board.

import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { colourName, drawCoveredPegs, drawFace, drawHint, drawIcon, drawPeg, numbered } from "../lib/pegs.js";

/** @import { Peg } from "../lib/pegs.js" */
/** @import { RowView as Row } from "../protocol.js" */

const LETTERS = 26;
// Out of the tab order, where thirty rows would be a long walk. The arrow keys reach them.
const ROW_BUTTON = { type: "button", tabindex: -1 };

/** @param {Peg[] | number} code its pegs, or how many are covered */
export function drawCode(code) {
  const covered = typeof code === "number";
  const pegs = covered ? drawCoveredPegs(code) : numbered(code.map(drawPeg));
  const label = covered ? gettext("The code is covered") : `${gettext("The code")}: ${code.map(colourName).join(", ")}`;
  const drawn = el("span.code-pegs", { role: "img", "aria-label": label }, ...pegs);
  return el("div.row", {}, el("span.number", {}, covered && drawIcon("lock")), drawn, el("span.caption"));
}

/**
 * @param {number} number
 * @param {Row & {face?: number}} row
 * @param {boolean} fresh
 */
export function drawPlayedRow(number, row, fresh) {
  const copy = { ...ROW_BUTTON, "data-copy": number, "aria-label": gettext("Copy row %(row)s", { row: number }) };
  return el(
    fresh ? "li.row.played.fresh" : "li.row.played",
    {},
    el("button.copy", copy, `${number}`, row.face === undefined ? drawIcon("copy") : drawFace(row.face)),
    ...drawReusable(number, row),
  );
}

/**
 * A row's pegs, which a tap copies, and its hint.
 * @param {number | string} name
 * @param {Row} row
 */
function drawReusable(name, row) {
  const buttons = (row.pegs ?? []).map((peg, slot) => {
    const values = { row: name, slot: slot + 1, colour: colourName(peg) };
    const label = gettext("Row %(row)s, slot %(slot)s: %(colour)s", values);
    return el("button", { ...ROW_BUTTON, "data-reuse": peg, "data-drag": peg, "aria-label": label }, drawPeg(peg));
  });
  return [...buttons, drawHint(row, buttons.length)];
}

/**
 * @param {number} number
 * @param {Peg[]} pegs
 */
export function drawPendingRow(number, pegs) {
  const spinner = el("span.spinner", { role: "img", "aria-label": gettext("Sending…") });
  return el("li.row.pending", {}, el("span.number", {}, String(number)), ...pegs.map(drawPeg), spinner);
}

/** @param {number} index */
function letterOf(index) {
  return String.fromCharCode("A".charCodeAt(0) + (index % LETTERS)).repeat(1 + Math.floor(index / LETTERS));
}

/**
 * @param {number} index
 * @param {Row} row
 */
export function drawFreeRow(index, row) {
  const letter = letterOf(index);
  return el("div.row.free", {}, el("span.number", {}, letter), ...drawReusable(letter, row));
}

/** @param {Row} row */
export function drawHeadStart({ pegs = [] }) {
  const slot = pegs.findIndex((peg) => peg !== null);
  const label = gettext("Head start. Slot %(slot)s: %(colour)s", {
    slot: slot + 1,
    colour: colourName(pegs[slot] ?? null),
  });
  const caption = el("span.caption", {}, gettext("head start"));
  return el("div.row.free.head-start", { role: "img", "aria-label": label }, el("span"), ...pegs.map(drawPeg), caption);
}
