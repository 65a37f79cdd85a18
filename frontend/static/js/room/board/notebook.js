// The notebook's grid of colours by slots. It is made once a game and then only updated, so that it keeps the focus.

import { ARROWS, all, byId, closest, el, setAttribute, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { colourName, drawPeg } from "../../lib/pegs.js";
import { say } from "../notices.js";

/** @import { Rules } from "../state.js" */
/** @import { Notes } from "./notes.js" */
/** @import { OwnBoard } from "./own-board.js" */

const ROOM_BESIDE_THE_BOARD = matchMedia("(min-width: 52rem) and (min-height: 32rem)");

const notebook = byId("notebook");
const grid = byId("notes");
const toggle = byId("toggle-notes");

/** @param {OwnBoard} board */
export function wireNotebook(board) {
  showNotebook(ROOM_BESIDE_THE_BOARD.matches);
  toggle.addEventListener("click", (event) => {
    showNotebook(toggle.ariaExpanded !== "true");
    if (!event.detail) focusNotebook();
  });
  byId("undo").addEventListener("click", () => undoNote(board));
  grid.addEventListener("click", (event) => {
    const button = closest(event, "button");
    if (!button) return;
    board.note((notes) => write(notes, button, board.level));
    rove(button);
    if (button.ariaPressed === null) say(button.ariaLabel ?? "");
  });
  grid.addEventListener("keydown", (event) => {
    const [down = 0, right = 0] = ARROWS[event.key] ?? [];
    const cell = closest(event, "td, th");
    if (!(cell instanceof HTMLTableCellElement) || !(down || right)) return;
    const rows = [...grid.children];
    const row = rows[rows.findIndex((other) => other.contains(cell)) + down];
    const button = row?.children[cell.cellIndex + right]?.querySelector("button");
    if (button) rove(button).focus();
    event.preventDefault();
    event.stopPropagation();
  });
}

/** @param {boolean} open */
export function showNotebook(open) {
  toggle.ariaExpanded = String(open);
  byId("play").classList.toggle("noting", open);
}

export function focusNotebook() {
  all(grid, "[tabindex='0']", HTMLElement)[0]?.focus();
}

/** @param {OwnBoard} board */
export function undoNote(board) {
  say(board.notes.history.length ? gettext("Note undone") : gettext("There is no note to undo."));
  board.note((notes) => notes.undo());
}

/** @param {Rules} rules */
export function setUpNotebook({ pegs, colours }) {
  if (!ROOM_BESIDE_THE_BOARD.matches) showNotebook(false);
  const slots = Array.from({ length: pegs }, (_, slot) => slot);
  for (const heading of notebook.querySelectorAll(".slot-number")) heading.remove();
  byId("copies-heading").before(...slots.map((slot) => el("th.slot-number", { scope: "col" }, String(slot + 1))));
  grid.replaceChildren(
    ...Array.from({ length: colours }, (_, colour) => {
      const button = { type: "button", tabindex: -1, "data-about": colour };
      const crossing = gettext("Cross out: %(colour)s", { colour: colourName(colour) });
      return el(
        "tr",
        { "data-fill": colour },
        el("th", { scope: "row" }, el("button.cross", { ...button, "aria-label": crossing }, drawPeg(colour))),
        ...slots.map((slot) => el("td", {}, el("button.square", { ...button, "data-square": slot }))),
        el("td", {}, el("button.copies", button)),
      );
    }),
  );
  grid.querySelector("button")?.setAttribute("tabindex", "0");
}

/** @param {Notes} notes */
export function drawNotebook(notes) {
  const words = new Map([
    ["no", gettext("no")],
    ["yes", gettext("yes")],
  ]);
  for (const button of all(grid, "button", HTMLElement)) {
    const [about, slot] = [Number(button.dataset.about), Number(button.dataset.square)];
    const colour = colourName(about);
    if (button.matches(".cross")) {
      button.ariaPressed = String(notes.isCrossedOut(about));
      button.closest("tr")?.classList.toggle("crossed", notes.isCrossedOut(about));
    } else if (button.matches(".square")) {
      const mark = words.get(String(notes.mark(about, slot))) ?? gettext("not marked");
      setAttribute(button, "data-mark", notes.mark(about, slot));
      button.ariaLabel = gettext("%(colour)s in slot %(slot)s: %(mark)s", { colour, slot: slot + 1, mark });
    } else {
      const copies = notes.copies(about) ?? "?";
      setText(button, String(copies));
      button.ariaLabel = gettext("%(colour)s, copies: %(copies)s", { colour, copies });
    }
  }
  byId("undo").ariaDisabled = String(notes.history.length === 0);
}

/**
 * @param {Notes} notes
 * @param {HTMLElement} button
 * @param {Rules} rules
 */
function write(notes, button, rules) {
  const colour = Number(button.dataset.about);
  if (button.matches(".cross")) notes.toggleCross(colour);
  else if (button.matches(".square")) notes.nextMark(colour, Number(button.dataset.square));
  else notes.nextCopies(colour, rules.max_repeats);
}

/**
 * The grid is one stop for Tab, at the button that was last used.
 * @param {HTMLElement} button
 */
function rove(button) {
  for (const other of all(grid, "button", HTMLElement)) other.tabIndex = other === button ? 0 : -1;
  return button;
}
