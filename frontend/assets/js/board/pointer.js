// Taps, long presses and drags on the board and palette.

import { closest } from "../lib/dom.js";
import { drawPeg } from "../lib/pegs.js";

/** @import { Board } from "./board.js" */
/**
 * @typedef {object} Press
 * @property {Board} board
 * @property {HTMLElement} source
 * @property {PointerEvent} down
 * @property {number} timer
 * @property {HTMLElement} [ghost] the peg under the finger, once it is being dragged
 */

const LONG_PRESS_MS = 500;
const LIFT_MS = 200;
const DRAG_PIXELS = 7;

const KEEPS_FOCUS = ".row, .controls, .notebook button, [data-keeps-focus]";

/** @type {Press | null} there is one primary pointer, however many boards a page has */
let press = null;
/** Whether this press has done its work, so that the click after it must do nothing. */
let spent = false;

/** @param {Board} board */
export function wirePointer(board) {
  const area = board.element;
  area.addEventListener("click", (event) => (spent && event.detail ? null : tap(event, board)));
  // Clicking leaves the focus on the row, so that Enter still submits.
  area.addEventListener("mousedown", (event) => closest(event, KEEPS_FOCUS) && event.preventDefault());

  area.addEventListener("pointerdown", (event) => {
    release();
    spent = false;
    if (event.pointerType === "mouse" && closest(event, KEEPS_FOCUS)) board.focus();
    const source = closest(event, "[data-drag]");
    if (!source || !board.position.open || !event.isPrimary || event.button !== 0) return;
    // A mouse has its other button for this, and a slow click is only a click.
    const timer = event.pointerType === "mouse" ? 0 : setTimeout(() => annotate(source, board, true), LONG_PRESS_MS);
    press = { board, source, down: event, timer };
  });
  area.addEventListener("contextmenu", (event) => {
    const source = closest(event, "[data-drag]");
    if (!source) return;
    event.preventDefault();
    if (!spent) annotate(source, board, "pointerType" in event && event.pointerType === "touch");
  });
  addEventListener("pointermove", drag);
  area.addEventListener("touchmove", (event) => press?.ghost && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  addEventListener("pointerup", (event) => {
    if (press?.ghost) drop(press.source, slotAt(event), press.board);
    release();
  });
  addEventListener("pointercancel", release);
}

/**
 * @param {MouseEvent} event
 * @param {Board} board
 */
function tap(event, board) {
  const button = closest(event, "button");
  const { slot, pick, reuse, copy, tool } = button?.dataset ?? {};
  if (slot) board.edit(({ draft }) => draft.tap(Number(slot)));
  else if (pick) board.pick(Number(pick));
  else if (reuse) board.changeRow((draft) => draft.place(Number(reuse)));
  else if (copy) board.changeRow((draft) => draft.copy(board.playedRows[Number(copy) - 1] ?? []));
  else if (tool === "erase") board.changeRow((draft) => draft.erase());
  else if (tool === "hold") board.edit(({ draft }) => draft.toggleHold());
  else if (tool === "fill") board.fill();
  else if (tool === "submit" && (event.detail < 2 || board.editor.draft.edited)) board.submit();
  if (!event.detail && (reuse || copy)) board.focus();
}

/**
 * Where a board has no button for it, a slow press is only a tap.
 * @param {HTMLElement} source
 * @param {Board} board
 * @param {boolean} isSlowPress
 */
function annotate({ dataset: { slot, pick } }, board, isSlowPress) {
  const canHold = !isSlowPress || board.element.querySelector("[data-tool=hold]")?.getClientRects().length;
  if (slot && canHold) board.edit(({ draft }) => draft.toggleHold(Number(slot)));
  else if (pick && board.notebook) board.edit(({ notes }) => notes.toggleCross(Number(pick)));
  else return;
  spent = true;
  release();
}

/** @param {PointerEvent} event */
function drag(event) {
  if (!press || event.pointerId !== press.down.pointerId) return;
  if (!press.ghost) {
    const [across, down] = [event.clientX - press.down.clientX, event.clientY - press.down.clientY];
    if (Math.hypot(across, down) < DRAG_PIXELS) return;
    if (meansToScroll(press, event, across, down)) return release();
    clearTimeout(press.timer);
    press.ghost = document.body.appendChild(drawPeg(Number(press.source.dataset.drag)));
    press.ghost.classList.add("dragged");
  }
  press.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  markTarget(slotAt(event));
}

/**
 * A quick upright swipe on the board scrolls it, and pausing first drags. If the board cannot go that way, a played peg
 * is dragged at once.
 * @param {Press} press
 * @param {PointerEvent} event
 * @param {number} across
 * @param {number} down
 */
function meansToScroll(press, event, across, down) {
  const quick = event.pointerType === "touch" && event.timeStamp - press.down.timeStamp < LIFT_MS;
  if (!quick || Math.abs(down) <= Math.abs(across)) return false;
  const canScroll = down < 0 || press.board.scroller.scrollTop > 0;
  return "slot" in press.source.dataset || ("reuse" in press.source.dataset && canScroll);
}

/**
 * @param {HTMLElement} source
 * @param {HTMLElement | null} target
 * @param {Board} board
 */
function drop(source, target, board) {
  const [from, to] = [source.dataset.slot, target?.dataset.slot];
  spent = target !== source && (from !== undefined || to !== undefined);
  if (from && to && from !== to) board.edit(({ draft }) => draft.swap(Number(from), Number(to)));
  else if (from && !to) board.edit(({ draft }) => draft.erase(Number(from)));
  else if (!from && to) board.edit(({ draft }) => draft.place(Number(source.dataset.drag), Number(to)));
}

/**
 * @param {PointerEvent} event
 * @returns {HTMLElement | null}
 */
function slotAt({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY)?.closest(".slot") ?? null;
}

/** @param {HTMLElement | null} slot */
function markTarget(slot) {
  document.querySelector(".slot.target")?.classList.remove("target");
  slot?.classList.add("target");
}

function release() {
  if (!press) return;
  clearTimeout(press.timer);
  press.ghost?.remove();
  markTarget(null);
  press = null;
}
