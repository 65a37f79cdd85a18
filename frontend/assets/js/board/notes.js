// What a player has written in the notebook. Nothing is ever worked out for them, and there is no DOM in here.

/** @typedef {"no" | "yes" | number | null} Entry a square's mark, or a colour's copies */

const UNDO_STEPS = 200;

export class Notes {
  /** @type {Record<string, Entry>} by "colour/slot" for a square, and by "colour" for its copies */
  entries = {};
  /** @type {[string, Entry][]} what each change replaced */
  history = [];

  /**
   * @param {number} colour
   * @param {number} slot
   */
  mark(colour, slot) {
    return this.entries[`${colour}/${slot}`] ?? null;
  }

  /** @param {number} colour */
  copies(colour) {
    return this.entries[colour] ?? null;
  }

  /** @param {number} colour */
  isCrossedOut(colour) {
    return this.copies(colour) === 0;
  }

  /**
   * @param {number} colour
   * @param {number} slot
   */
  nextMark(colour, slot) {
    this.#cycle(`${colour}/${slot}`, ["no", "yes", null]);
  }

  /**
   * @param {number} colour
   * @param {number} most
   */
  nextCopies(colour, most) {
    this.#cycle(`${colour}`, [...Array.from({ length: most }, (_, index) => index + 1), 0, null]);
  }

  /** @param {number} colour taking the cross back gives it the count that it had */
  toggleCross(colour) {
    const [, before = null] = this.history.findLast(([key]) => key === `${colour}`) ?? [];
    this.#cycle(`${colour}`, [this.isCrossedOut(colour) ? before : 0]);
  }

  undo() {
    const [key, before = null] = this.history.pop() ?? [];
    if (key) this.entries[key] = before;
  }

  /**
   * @param {string} key
   * @param {Entry[]} entries
   */
  #cycle(key, entries) {
    const before = this.entries[key] ?? null;
    this.history = [...this.history.slice(1 - UNDO_STEPS), [key, before]];
    this.entries[key] = entries[(entries.indexOf(before) + 1) % entries.length] ?? null;
  }
}
