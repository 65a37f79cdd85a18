// The notebook's grid of colours by slots. It is made once a game and then only updated, so that it keeps the focus.

import { ARROWS, all, closest, el, part, setAttribute, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { colourName, drawPeg } from "../lib/pegs.js";

/** @import { Level } from "../protocol.js" */
/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Notes } from "./notes.js" */

const ROOM_BESIDE_THE_BOARD = matchMedia("(min-width: 52rem) and (min-height: 32rem)");

export class Notebook {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.element = part(board.element, ".notebook");
    this.grid = part(this.element, "tbody");
    this.toggle = part(board.element, "[data-tool=notes]");
    this.isOpen = ROOM_BESIDE_THE_BOARD.matches;
    this.toggle.addEventListener("click", (event) => {
      this.isOpen = !this.isOpen;
      board.options.edited?.();
      if (!event.detail && this.isOpen) this.open();
    });
    part(this.element, "[data-tool=undo]").addEventListener("click", () => this.undo());
    this.grid.addEventListener("click", (event) => this.#tap(closest(event, "button")));
    this.grid.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  get isOpen() {
    return this.toggle.ariaExpanded === "true";
  }

  set isOpen(open) {
    this.toggle.ariaExpanded = String(open);
    this.board.element.classList.toggle("noting", open);
  }

  /** And go to it. */
  open() {
    this.isOpen = true;
    part(this.grid, "[tabindex='0']").focus();
  }

  undo() {
    const { history } = this.board.editor.notes;
    this.board.say(history.length ? gettext("Note undone") : gettext("There is no note to undo."));
    this.board.edit(({ notes }) => notes.undo());
  }

  /** @param {Level} rules */
  setUp({ pegs, colours }) {
    if (!ROOM_BESIDE_THE_BOARD.matches) this.isOpen = false;
    const slots = Array.from({ length: pegs }, (_, slot) => slot);
    for (const heading of this.element.querySelectorAll(".slot-number")) heading.remove();
    const headings = slots.map((slot) => el("th.slot-number", { scope: "col" }, String(slot + 1)));
    part(this.element, "thead th:last-child").before(...headings);
    this.grid.replaceChildren(...Array.from({ length: colours }, (_, colour) => makeLine(colour, slots)));
    part(this.grid, "button").tabIndex = 0;
  }

  /** @param {Notes} notes */
  draw(notes) {
    for (const button of all(this.grid, "button", HTMLElement)) drawButton(button, notes);
    part(this.element, "[data-tool=undo]").ariaDisabled = String(notes.history.length === 0);
  }

  /** @param {HTMLElement | null} button */
  #tap(button) {
    if (!button) return;
    this.board.edit((editor) => write(editor, button));
    this.#rove(button);
    if (button.ariaPressed === null) this.board.say(button.ariaLabel ?? "");
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const [down = 0, right = 0] = ARROWS[event.key] ?? [];
    const cell = closest(event, "td, th");
    if (!(cell instanceof HTMLTableCellElement) || !(down || right)) return;
    const rows = [...this.grid.children];
    const row = rows[rows.findIndex((other) => other.contains(cell)) + down];
    const button = row?.children[cell.cellIndex + right]?.querySelector("button");
    if (button) this.#rove(button).focus();
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * The grid is one stop for Tab, at the button that was last used.
   * @param {HTMLElement} button
   */
  #rove(button) {
    for (const other of all(this.grid, "button", HTMLElement)) other.tabIndex = other === button ? 0 : -1;
    return button;
  }
}

/**
 * @param {number} colour
 * @param {number[]} slots
 */
function makeLine(colour, slots) {
  const button = { type: "button", tabindex: -1, "data-about": colour };
  const crossing = gettext("Cross out: %(colour)s", { colour: colourName(colour) });
  return el(
    "tr",
    { "data-fill": colour },
    el("th", { scope: "row" }, el("button.cross", { ...button, "aria-label": crossing }, drawPeg(colour))),
    ...slots.map((slot) => el("td", {}, el("button.square", { ...button, "data-square": slot }))),
    el("td", {}, el("button.copies", button)),
  );
}

/**
 * @param {HTMLElement} button
 * @param {Notes} notes
 */
function drawButton(button, notes) {
  const [about, slot] = [Number(button.dataset.about), Number(button.dataset.square)];
  const colour = colourName(about);
  if (button.matches(".cross")) {
    button.ariaPressed = String(notes.isCrossedOut(about));
    button.closest("tr")?.classList.toggle("crossed", notes.isCrossedOut(about));
  } else if (button.matches(".square")) {
    const entry = notes.mark(about, slot);
    const mark = entry === null ? gettext("not marked") : entry === "yes" ? gettext("yes") : gettext("no");
    setAttribute(button, "data-mark", entry);
    button.ariaLabel = gettext("%(colour)s in slot %(slot)s: %(mark)s", { colour, slot: slot + 1, mark });
  } else {
    const copies = notes.copies(about) ?? "?";
    setText(button, String(copies));
    button.ariaLabel = gettext("%(colour)s, copies: %(copies)s", { colour, copies });
  }
}

/**
 * @param {Editor} editor
 * @param {HTMLElement} button
 */
function write({ notes, rules }, button) {
  const colour = Number(button.dataset.about);
  if (button.matches(".cross")) notes.toggleCross(colour);
  else if (button.matches(".square")) notes.nextMark(colour, Number(button.dataset.square));
  else notes.nextCopies(colour, rules.max_repeats);
}
