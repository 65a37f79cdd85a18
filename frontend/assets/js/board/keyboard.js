// The keys of whichever board is open and in view.

import { ARROWS, all, closest } from "../lib/dom.js";

/** @import { Board } from "./board.js" */

/** @param {Board} board */
export function wireKeyboard(board) {
  document.addEventListener("keydown", (event) => {
    // A held Enter must not go on to press whatever gets the focus next.
    if (event.key === "Enter" && event.repeat) return event.preventDefault();
    const shortcut = event.altKey || ((event.ctrlKey || event.metaKey) && keyOf(event) !== "z");
    const isInView = board.position.open && board.element.getClientRects().length > 0;
    const dialogs = all(document, "dialog[open]", HTMLElement);
    const isCovered = dialogs.some((dialog) => !dialog.contains(board.element));
    const closesItsDialog = dialogs.length > 0 && event.key === "Escape";
    if (shortcut || !isInView || isCovered || closesItsDialog || closest(event, "input, select")) return;
    if (moveFocus(event, board) || act(event, board)) event.preventDefault();
  });
  document.addEventListener("keydown", ({ key, shiftKey, target }) => {
    if (key === "Tab" && !shiftKey && target instanceof Node) setTimeout(() => sayWhereTabLanded(board, target));
  });
}

/**
 * Orca says nothing of a Tab that leaves an application, which the board is.
 * @param {Board} board
 * @param {Node} from
 */
function sayWhereTabLanded(board, from) {
  const [tray, to] = [board.element.querySelector("[role=application]"), document.activeElement];
  if (to && tray?.contains(from) && !tray.contains(to)) board.say(to.ariaLabel ?? to.textContent ?? "");
}

/**
 * @param {KeyboardEvent} event
 * @param {Board} board
 * @returns {boolean} whether the key meant something
 */
function act(event, board) {
  // By position too, for layouts whose digits need Shift.
  const digit = /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
  const key = keyOf(event);
  if (digit) {
    const colour = (Number(digit) + 9) % 10;
    if (colour >= board.position.rules.colours) return false;
    board.pick(colour);
  } else if (key === "enter") {
    if (closest(event, "a, summary, button:not(.slot)")) return false;
    board.submit();
    return true;
  } else if (key === "backspace" || key === "delete") {
    board.changeRow((draft) => draft.erase());
  } else if (key === "arrowleft" || key === "arrowright") {
    board.edit(({ draft }) => draft.select(draft.selected + (key === "arrowleft" ? -1 : 1)));
  } else if (key === "c") {
    const last = board.playedRows.at(-1);
    if (last) board.changeRow((draft) => draft.copy(last));
  } else if (key === "h") {
    board.edit(({ draft }) => draft.toggleHold());
  } else if (key === "f") {
    board.fill();
  } else if (key === "z") {
    board.notebook?.undo();
    return true;
  } else if (key === "n" && board.notebook && !closest(event, ".notebook")) {
    board.notebook.open();
    return true;
  } else if ((key === "x" && board.notebook) || (key === "escape" && board.editor.crossing)) {
    board.edit((editor) => {
      editor.crossing = !editor.crossing;
    });
  } else if (key !== "n" && key !== "escape") {
    return false;
  }
  board.focus();
  return true;
}

/**
 * Arrows walk through the played rows, whose buttons Tab skips.
 * @param {KeyboardEvent} event
 * @param {Board} board
 */
function moveFocus(event, board) {
  const [down, right] = ARROWS[event.key] ?? [];
  const button = closest(event, ".played button");
  if (down === undefined || right === undefined || (!button && !down)) return false;

  const grid = all(board.scroller, ".played", HTMLElement).map((row) => all(row, "button", HTMLElement));
  const from = button ? grid.findIndex((buttons) => buttons.includes(button)) : grid.length;
  const column = button ? (grid[from]?.indexOf(button) ?? 0) : board.editor.draft.selected + 1;
  const target = grid[from + down]?.[column + right];
  if (from + down >= grid.length) board.focus();
  target?.focus();
  if (target && down) board.say(target.parentElement?.querySelector(".hint")?.ariaLabel ?? "");
  return true;
}

/**
 * A letter of another script counts as the Latin one on the same key.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const isOtherScript = /^\P{ASCII}+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return ((isOtherScript && /^Key([A-Z])$/.exec(code)?.[1]) || key).toLowerCase();
}
