// Draws the player's board and palette. The slots and colours are made once a game and then only
// updated, so that nothing takes the focus from them.

import { all, byId, drawList, el, setAttribute, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { colourName, drawHint, drawIcon, drawPeg } from "../../lib/pegs.js";

/** @import { Level } from "../../lib/game-data.js" */
/** @import { Peg } from "../../lib/pegs.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Board, Row } from "../state.js" */
/**
 * @typedef {object} Picture
 * @property {Level} level
 * @property {Board} board
 * @property {Draft} draft
 * @property {Peg[] | null} pending
 * @property {boolean} crossing
 * @property {string} reason why the row cannot be submitted
 * @property {boolean} waiting
 */

const scroller = byId("board");
const rows = byId("rows");
const palette = byId("palette");
let current = el("li");
let rowsInView = -1;

new ResizeObserver(keepCurrentRowInView).observe(scroller);

/** @param {Level} level */
export function setUpBoard({ pegs, colours }) {
  const { style } = byId("play");
  style.setProperty("--slots", String(pegs));
  style.setProperty("--colours", String(colours));
  palette.style.setProperty("--across", String(colours <= 6 ? colours : Math.ceil(colours / 2)));

  const slots = Array.from({ length: pegs }, (_, slot) => el("button.slot", { type: "button", "data-slot": slot }));
  current = el("li.row.current", {}, el("span.number"), ...slots);
  rows.replaceChildren();
  rowsInView = -1;
  palette.replaceChildren(
    ...Array.from({ length: colours }, (_, colour) => {
      const attributes = { type: "button", "data-pick": colour, "data-drag": colour, "aria-label": colourName(colour) };
      return el("button", attributes, drawPeg(colour), el("kbd", { "aria-hidden": "true" }, String((colour + 1) % 10)));
    }),
  );
}

/** @param {Picture} picture */
export function drawBoard({ level, board, draft, pending, crossing, reason, waiting }) {
  const open = board.status === "playing";
  const used = board.rows.length + (pending ? 1 : 0);
  const items = Array.from({ length: open ? level.rows : used }, (_, index) => {
    if (index < board.rows.length) return { number: index + 1, played: board.rows[index] };
    if (index < used) return { number: index + 1, pending };
    return index === used ? { number: 0 } : { number: index + 1 };
  });
  drawList(rows, items, ({ number, played, pending }) => {
    if (played) return drawPlayedRow(number, played, rowsInView >= 0);
    if (pending) return drawPendingRow(number, pending);
    return number ? drawFutureRow(number, level.pegs) : current;
  });
  drawCurrentRow(used + 1, draft);
  drawPalette(draft, crossing);

  const submit = byId("submit");
  submit.classList.toggle("blocked", reason !== "");
  setAttribute(submit, "aria-disabled", waiting ? "true" : null);
  setText(byId("submit-reason"), reason);
  byId("hold").ariaPressed = String(draft.held[draft.nearestPeg ?? -1] === true);

  if (rowsInView !== used) keepCurrentRowInView();
  rowsInView = used;
}

/** @param {number} slot */
export function focusSlot(slot) {
  all(current, ".slot", HTMLElement)[slot]?.focus();
}

/**
 * @param {number} number
 * @param {Row} row
 * @param {boolean} fresh
 */
function drawPlayedRow(number, row, fresh) {
  const pegs = row.pegs ?? [];
  // Out of the tab order, where thirty rows would be a long walk. The arrow keys reach them.
  const button = { type: "button", tabindex: -1 };
  const copyLabel = gettext("Copy row %(row)s", { row: number });
  return el(
    fresh ? "li.row.played.fresh" : "li.row.played",
    {},
    el("button.copy", { ...button, "data-copy": number, "aria-label": copyLabel }, drawIcon("copy")),
    ...pegs.map((peg, slot) => {
      const label = gettext("Row %(row)s, slot %(slot)s: %(colour)s", {
        row: number,
        slot: slot + 1,
        colour: colourName(peg),
      });
      return el("button", { ...button, "data-reuse": peg, "data-drag": peg, "aria-label": label }, drawPeg(peg));
    }),
    drawHint(row, pegs.length),
  );
}

/**
 * @param {number} number
 * @param {Peg[]} pegs
 */
function drawPendingRow(number, pegs) {
  const spinner = el("span.spinner", { role: "img", "aria-label": gettext("Sending…") });
  return el("li.row.pending", {}, el("span.number", {}, String(number)), ...pegs.map(drawPeg), spinner);
}

/**
 * @param {number} number
 * @param {number} slots
 */
function drawFutureRow(number, slots) {
  const holes = Array.from({ length: slots }, () => drawPeg(null));
  return el("li.row.future", { "aria-hidden": "true" }, el("span.number", {}, String(number)), ...holes);
}

/**
 * @param {number} number
 * @param {Draft} draft
 */
function drawCurrentRow(number, draft) {
  if (current.firstElementChild) setText(current.firstElementChild, String(number));
  all(current, ".slot", HTMLElement).forEach((button, slot) => {
    const [peg = null, held, selected] = [draft.pegs[slot], draft.held[slot], draft.selected === slot];
    button.ariaLabel = gettext("Slot %(slot)s: %(colour)s", { slot: slot + 1, colour: colourName(peg) });
    button.tabIndex = selected ? 0 : -1;
    setAttribute(button, "aria-current", selected ? "true" : null);
    setAttribute(button, "aria-description", held ? gettext("Held") : null);
    setAttribute(button, "data-drag", peg);
    drawList(button, held ? [peg, "held"] : [peg], (item) =>
      typeof item === "string" ? el("span.sign", {}, drawIcon("lock")) : drawPeg(item),
    );
  });
}

/**
 * @param {Draft} draft
 * @param {boolean} crossing
 */
function drawPalette(draft, crossing) {
  palette.classList.toggle("crossing", crossing);
  byId("cross-out").ariaPressed = String(crossing);
  all(palette, "button", HTMLElement).forEach((button, colour) => {
    const crossed = draft.crossed.includes(colour);
    button.classList.toggle("crossed", crossed);
    setAttribute(button, "aria-description", crossed ? gettext("Crossed out") : null);
  });
}

/** Played rows matter and empty ones do not, so the current row sits as low as it can. */
function keepCurrentRowInView() {
  const row = current.isConnected ? current : rows.lastElementChild;
  if (row instanceof HTMLElement) scroller.scrollTop = row.offsetTop + row.offsetHeight * 1.15 - scroller.clientHeight;
}
