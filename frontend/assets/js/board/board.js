// The one board. It is given an element, a position to show and a way to submit, and knows nothing of rooms or sockets.

import { all, drawList, el, part, setAttribute, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { colourName } from "../lib/pegs.js";
import { lightThese } from "../lib/proof.js";
import { playSound } from "../lib/sound.js";
import { Editor } from "./editor.js";
import { fitRows } from "./fitting.js";
import { wireKeyboard } from "./keyboard.js";
import { Notebook } from "./notebook.js";
import { wirePointer } from "./pointer.js";
import { drawCode, drawFreeRow, drawHeadStart, drawPendingRow, drawPlayedRow } from "./rows.js";
import { drawSlots, makeSlots, setUpPalette } from "./slots.js";
import { doubtText, flawText, rowsLeftText } from "./words.js";

/** @import { Peg } from "../lib/pegs.js" */
/** @import { Level, RowView } from "../protocol.js" */
/**
 * @typedef {object} Position
 * @property {string} key another one starts the board afresh
 * @property {Level} rules
 * @property {boolean} open whether a row can be built
 * @property {(RowView & {face?: number})[]} [rows] with the face of whoever submitted it, in a team
 * @property {RowView[]} [given] free rows
 * @property {boolean} [headStart] whether the free rows are one
 * @property {Peg[] | null} [pending] a row that awaits its hint
 * @property {Peg[]} [secret] once the player may know it
 * @property {boolean} [waiting] the row can be built, but not yet submitted
 * @property {string} [notYet] why it is not the player's to submit just now
 * @property {boolean} [choosingCode] the row is a code for someone else to crack
 */
/**
 * @typedef {object} Options
 * @property {(pegs: Peg[]) => void} submit
 * @property {() => void} [edited]
 * @property {(doubt: string, pegs: Peg[]) => Promise<boolean>} [confirm] asked before every row, with "" for no doubt
 * @property {boolean} [fills] whether its rows are sized to the room that its parent has
 * @property {(text: string) => void} [say] to a screen reader
 */

const NOTES_ABOVE_THE_BOARD = matchMedia("(max-width: 51.99rem) and (orientation: portrait)");

export class Board {
  /** @type {Position} */
  position = { key: "", rules: { pegs: 0, colours: 0, rows: 0, max_repeats: 0 }, open: false };
  editor = new Editor(this.position.rules);
  /** It is made once a game and then only updated, so that nothing takes the focus from it. */
  #current = el("li", {}, el("span.number"));
  #rowsInView = -1;
  #confirming = false;

  /**
   * @param {HTMLElement} element holds the parts in templates/board/. The tools and the notebook are optional
   * @param {Options} options
   */
  constructor(element, options) {
    this.element = element;
    this.options = options;
    this.say = options.say ?? (() => {});
    this.scroller = part(element, ".board");
    this.notebook = element.querySelector(".notebook") ? new Notebook(this) : null;
    wirePointer(this);
    wireKeyboard(this);
    new ResizeObserver(() => this.#keepCurrentRowInView()).observe(this.scroller);
    const { parentElement: parent } = this.scroller;
    if (options.fills && parent) {
      const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
      for (const node of [parent, ...all(parent, ":scope > :not(.board)", HTMLElement)]) observer.observe(node);
    }
  }

  /** The pegs of every row so far, the pending one included. */
  get playedRows() {
    const { rows = [], pending } = this.position;
    return [...rows.map((row) => row.pegs ?? []), ...(pending ? [pending] : [])];
  }

  /** @param {Position} position */
  show(position) {
    const isNew = position.key !== this.position.key;
    if (this.position.notYet && position.notYet !== this.position.notYet) this.object("");
    this.position = position;
    if (isNew) this.#setUp();
    this.#draw();
  }

  /** @param {(editor: Editor) => void} change */
  edit(change) {
    if (!this.position.open) return;
    change(this.editor);
    this.object("");
    this.options.edited?.();
    this.#draw();
  }

  /** @param {number} colour */
  pick(colour) {
    if (this.position.open) playSound("peg");
    const [{ crossing, draft, notes }, name] = [this.editor, colourName(colour)];
    const slot = draft.selected + 1;
    this.edit((editor) => editor.pick(colour));
    if (!this.position.open) return;
    if (!crossing) this.say(gettext("Slot %(slot)s: %(colour)s", { slot, colour: name }));
    else if (notes.isCrossedOut(colour)) this.say(`${name}: ${gettext("Crossed out")}`);
  }

  /** @param {(draft: Editor["draft"]) => void} change one that a screen reader would not notice by itself */
  changeRow(change) {
    this.edit(({ draft }) => change(draft));
    this.sayRow();
  }

  sayRow() {
    if (this.position.open) this.say(this.editor.draft.pegs.map(colourName).join(", "));
  }

  fill() {
    if (this.editor.fill()) this.changeRow(() => {});
    else this.object(gettext("Place a colour first. Fill repeats it."));
  }

  /** @returns {boolean} whether the row is fit to submit. If not, the player is told why */
  check() {
    const flaw = this.#flaw;
    this.object(flaw ? flawText(flaw, this.position.rules) : "");
    return !flaw;
  }

  async submit() {
    if (this.position.notYet && this.position.open) return this.object(this.position.notYet);
    if (!this.#isReady || this.#confirming || !this.check()) return;
    const [pegs, { key, choosingCode }] = [[...this.editor.draft.pegs], this.position];
    if (choosingCode) return this.options.submit(pegs);
    if (this.options.confirm) {
      const doubt = this.editor.doubt(this.playedRows);
      this.#confirming = true;
      const wanted = await this.options.confirm(doubt ? doubtText(doubt) : "", pegs);
      this.#confirming = false;
      if (!wanted || !this.#isReady || this.position.key !== key) return;
    }
    const hadTheFocus = this.#current.contains(document.activeElement);
    this.editor.startNextRow();
    this.options.submit(pegs);
    if (hadTheFocus) this.focus();
  }

  focus() {
    if (this.position.open)
      all(this.#current, ".slot", HTMLElement)[this.editor.draft.selected]?.focus({ preventScroll: true });
  }

  /**
   * Say why something was not done, until the player next touches the row.
   * @param {string} text
   */
  object(text) {
    part(this.element, ".objection").textContent = text;
    this.#current.classList.toggle("refused", text !== "");
  }

  /**
   * @param {number[]} numbers of the rows to light up, counting the free ones first
   * @param {string[]} pegs to light up, each as row.slot
   */
  light(numbers, pegs = []) {
    const rows = all(this.scroller, ".row:is(.free, .played)", HTMLElement);
    lightThese(rows, pegs);
    for (const [index, row] of rows.entries()) row.classList.toggle("lit", numbers.includes(index + 1));
    // After the board has made room for whatever goes with it.
    requestAnimationFrame(() => setTimeout(() => rows[(numbers[0] ?? 0) - 1]?.scrollIntoView({ block: "nearest" })));
  }

  get #isReady() {
    const { open, waiting, pending, notYet } = this.position;
    return open && !waiting && !pending && !notYet;
  }

  get #flaw() {
    return this.position.choosingCode ? this.editor.flawAsCode() : this.editor.flawAsRow(this.playedRows.length + 1);
  }

  #setUp() {
    const { rules } = this.position;
    this.editor = new Editor(rules);
    this.element.classList.toggle("many-colours", rules.colours > 6);
    this.element.style.setProperty("--hint-across", String(Math.ceil(rules.pegs / 2)));
    this.element.style.setProperty("--slots", String(rules.pegs));
    // In a toolbar, a screen reader hands the keys over as soon as a slot has the focus.
    const keys = gettext("Digits place colours, Enter submits, and the up arrow reads your rows.");
    const about = { role: "toolbar", "aria-label": gettext("Your row"), "aria-description": keys };
    this.#current = el("li.row.current", {}, el("span.number"), el("div.slots", about, ...makeSlots(rules.pegs)));
    this.#rowsInView = -1;
    part(this.element, ".rows").replaceChildren();
    this.object("");
    setUpPalette(part(this.element, ".palette"), rules.colours);
    this.notebook?.setUp(rules);
  }

  #draw() {
    const { draft, notes } = this.editor;
    const used = this.playedRows.length;
    this.#drawRows();
    setText(part(this.#current, ".number"), String(used + 1));
    drawSlots(this.#current, draft);
    this.#drawCrosses();
    this.notebook?.draw(notes);
    for (const submit of all(this.element, "[data-tool=submit]", HTMLElement)) {
      submit.classList.toggle("blocked", !this.#isReady || this.#flaw !== null);
      setAttribute(submit, "aria-disabled", this.#isReady ? null : "true");
    }
    for (const hold of all(this.element, "[data-tool=hold]", HTMLElement))
      hold.ariaPressed = String(draft.held[draft.aim ?? -1] === true);
    if (this.#rowsInView === used) return;
    this.#rowsInView = used;
    this.#fit();
  }

  #fit() {
    const { open, rules, given = [] } = this.position;
    const hasCode = !(this.notebook?.isOpen && NOTES_ABOVE_THE_BOARD.matches);
    const rows = { slots: rules.pegs, played: given.length + this.playedRows.length, hasCode };
    if (this.options.fills && open) fitRows(this.scroller, rows);
    this.#keepCurrentRowInView();
  }

  #drawRows() {
    const { rules, rows = [], given = [], headStart, pending, secret, open } = this.position;
    const [list, used] = [part(this.element, ".rows"), this.playedRows.length];
    /** @type {{number: number, played?: RowView, pending?: Peg[]}[]} */
    const items = rows.map((played, index) => ({ number: index + 1, played }));
    if (pending) items.push({ number: used, pending });
    if (open && used < rules.rows) items.push({ number: 0 });
    this.element.style.setProperty("--rows-shown", String(1 + given.length + items.length));
    drawList(list, items, ({ number, played, pending }) => {
      if (played) return drawPlayedRow(number, played, this.#rowsInView >= 0);
      return pending ? drawPendingRow(number, pending) : this.#current;
    });
    this.scroller.tabIndex = open ? -1 : 0; // while it is open, Tab goes straight to a slot
    list.children[used - 1]?.classList.toggle("winning", rows.at(-1)?.exact === rules.pegs);
    for (const code of all(this.element, ".code", HTMLElement)) {
      drawList(code, [secret ?? rules.pegs], drawCode);
      setText(part(code, ".caption"), open ? rowsLeftText(rules.rows - used) : gettext("The code"));
    }
    const free = given.map((row, index) => ({ row, index }));
    for (const rows of all(this.element, ".free-rows", HTMLElement))
      drawList(rows, free, ({ row, index }) => (headStart ? drawHeadStart(row) : drawFreeRow(index, row)));
  }

  #drawCrosses() {
    part(this.element, ".palette").classList.toggle("crossing", this.editor.crossing);
    for (const button of all(this.element, "[data-pick], [data-reuse]", HTMLElement)) {
      const crossed = this.position.open && this.editor.notes.isCrossedOut(Number(button.dataset.drag));
      button.classList.toggle("crossed", crossed);
      setAttribute(button, "aria-description", crossed ? gettext("Crossed out") : null);
    }
  }

  /** The current row is the last, and played rows move up. */
  #keepCurrentRowInView() {
    this.scroller.scrollTop = this.scroller.scrollHeight;
  }
}
