// Draws the player's board and palette. The slots and colours are made once a game and then only
// updated, so that nothing takes the focus from them.

import { all, byId, drawList, el, setAttribute, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { colourName, drawCoveredPegs, drawHint, drawIcon, drawPeg, numbered } from "../../lib/pegs.js";
import { drawSlots, makeSlots, setUpPalette } from "../../lib/row-editor.js";

/** @import { Peg } from "../../lib/pegs.js" */
/** @import { Draft } from "../../lib/draft.js" */
/** @import { Notes } from "./notes.js" */
/** @import { Board, Row, Rules } from "../state.js" */
/**
 * @typedef {object} Picture
 * @property {Rules} level
 * @property {Pick<Board, "status" | "rows" | "given">} board
 * @property {Peg[] | undefined} secret once the player may know it
 * @property {boolean} headStart whether its free rows are one
 * @property {Draft} draft
 * @property {Notes} notes
 * @property {Peg[] | null} pending
 * @property {boolean} crossing
 * @property {string} reason why the row cannot be submitted
 * @property {boolean} waiting
 */

const BOARD_PADDING = 6;
const LETTERS = 26;
// Out of the tab order, where thirty rows would be a long walk. The arrow keys reach them.
const ROW_BUTTON = { type: "button", tabindex: -1 };

const scroller = byId("board");
const rows = byId("rows");
const palette = byId("palette");
let current = el("li");
let rowsInView = -1;

new ResizeObserver(keepCurrentRowInView).observe(scroller);

/** @param {Rules} level */
export function setUpBoard({ pegs, colours }) {
  const { style, classList } = byId("play");
  classList.toggle("many-colours", colours > 6);
  style.setProperty("--hint-across", String(Math.ceil(pegs / 2)));
  style.setProperty("--slots", String(pegs));
  current = el("li.row.current", {}, el("span.number"), ...makeSlots(pegs));
  rows.replaceChildren();
  rowsInView = -1;
  showObjection("");
  setUpPalette(palette, colours);
}

/** @param {Picture} picture */
export function drawBoard({ level, board, headStart, secret, draft, notes, pending, crossing, reason, waiting }) {
  const open = board.status === "playing";
  const used = board.rows.length + (pending ? 1 : 0);
  const items = Array.from({ length: level.rows }, (_, index) => {
    if (index < board.rows.length) return { number: index + 1, played: board.rows[index] };
    if (index < used) return { number: index + 1, pending };
    return open && index === used ? { number: 0 } : { number: index + 1 };
  });
  drawList(rows, items, ({ number, played, pending }) => {
    if (played) return drawPlayedRow(number, played, rowsInView >= 0);
    if (pending) return drawPendingRow(number, pending);
    return number ? drawFutureRow(number, level.pegs) : current;
  });
  rows.children[used - 1]?.classList.toggle("winning", board.status === "won");
  drawList(byId("code"), [secret ?? level.pegs], drawCode);
  const free = board.given.map((row, index) => ({ row, letter: letterOf(index) }));
  drawList(byId("free-rows"), free, ({ row, letter }) => (headStart ? drawHeadStart(row) : drawFreeRow(letter, row)));
  if (current.firstElementChild) setText(current.firstElementChild, String(used + 1));
  drawSlots(current, draft);
  drawCrosses(notes, crossing, open);

  const submit = byId("submit");
  submit.classList.toggle("blocked", reason !== "" || waiting);
  setAttribute(submit, "aria-disabled", waiting ? "true" : null);
  byId("hold").ariaPressed = String(draft.held[draft.aim ?? -1] === true);

  if (rowsInView === used) return;
  rowsInView = used;
  keepCurrentRowInView();
}

/** @param {number} slot */
export function focusSlot(slot) {
  all(current, ".slot", HTMLElement)[slot]?.focus({ preventScroll: true });
}

/**
 * Say why something was not done, until the player next touches the row.
 * @param {string} text
 */
export function showObjection(text) {
  byId("objection").textContent = text;
  current.classList.toggle("refused", text !== "");
}

/** @param {Peg[] | number} code its pegs, or how many are covered */
function drawCode(code) {
  const covered = typeof code === "number";
  const pegs = covered ? drawCoveredPegs(code) : numbered(code.map(drawPeg));
  const label = covered ? gettext("The code is covered") : `${gettext("The code")}: ${code.map(colourName).join(", ")}`;
  const attributes = { role: "img", "aria-label": label };
  return el("div.row", attributes, el("span"), ...pegs, el("span.caption", {}, gettext("The code")));
}

/**
 * @param {number} number
 * @param {Row} row
 * @param {boolean} fresh
 */
function drawPlayedRow(number, row, fresh) {
  const copy = { ...ROW_BUTTON, "data-copy": number, "aria-label": gettext("Copy row %(row)s", { row: number }) };
  return el(
    fresh ? "li.row.played.fresh" : "li.row.played",
    {},
    el("button.copy", copy, `${number}`, drawIcon("copy")),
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

/** @param {number} index */
function letterOf(index) {
  return String.fromCharCode("A".charCodeAt(0) + (index % LETTERS)).repeat(1 + Math.floor(index / LETTERS));
}

/**
 * @param {string} letter
 * @param {Row} row
 */
function drawFreeRow(letter, row) {
  return el("div.row.free", {}, el("span.number", {}, letter), ...drawReusable(letter, row));
}

/** @param {Row} row */
function drawHeadStart({ pegs = [] }) {
  const slot = pegs.findIndex((peg) => peg !== null);
  const label = gettext("Head start. Slot %(slot)s: %(colour)s", {
    slot: slot + 1,
    colour: colourName(pegs[slot] ?? null),
  });
  const caption = el("span.caption", {}, gettext("head start"));
  return el("div.row.free.head-start", { role: "img", "aria-label": label }, el("span"), ...pegs.map(drawPeg), caption);
}

/**
 * @param {Notes} notes
 * @param {boolean} crossing
 * @param {boolean} open
 */
function drawCrosses(notes, crossing, open) {
  palette.classList.toggle("crossing", crossing);
  for (const button of all(byId("play"), "[data-pick], [data-reuse]", HTMLElement)) {
    const crossed = open && notes.isCrossedOut(Number(button.dataset.drag));
    button.classList.toggle("crossed", crossed);
    setAttribute(button, "aria-description", crossed ? gettext("Crossed out") : null);
  }
}

/** Played rows matter and empty ones do not, so the current row sits as low as it can. */
function keepCurrentRowInView() {
  // The current row sticks to the edge, so its own place is found from the row above.
  const above = rows.children[rowsInView - 1];
  const top = above instanceof HTMLElement ? above.offsetTop + above.offsetHeight : rows.offsetTop;
  const bottom = top + current.offsetHeight;
  scroller.scrollTop = bottom + BOARD_PADDING - scroller.clientHeight;
}
