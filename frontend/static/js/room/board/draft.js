// The unfinished row and the player's notes. There is no DOM in here.

/** @import { Peg } from "../../lib/pegs.js" */

export class Draft {
  /** @type {number | null} the slot whose peg a second tap would remove */
  #tapped = null;

  /** @param {number} slots */
  constructor(slots) {
    /** @type {Peg[]} */
    this.pegs = Array(slots).fill(null);
    /** @type {boolean[]} */
    this.held = Array(slots).fill(false);
    /** @type {number[]} */
    this.crossed = [];
    this.selected = 0;
    /** Whether the row is more than what was carried into it. */
    this.edited = false;
  }

  /** @param {number} slot */
  tap(slot) {
    const again = this.#tapped === slot;
    this.select(slot);
    if (again) this.#put(slot, null);
    else if (this.pegs[slot] !== null) this.#tapped = slot;
  }

  /** @param {number} slot */
  select(slot) {
    this.selected = (slot + this.pegs.length) % this.pegs.length;
    this.#tapped = null;
  }

  /** @param {number} colour */
  place(colour, slot = this.selected) {
    this.#put(slot, colour);
    this.select(this.#seek(slot, 1, (peg) => peg === null) ?? slot);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  swap(from, to) {
    const [moved = null, displaced = null] = [this.pegs[from], this.pegs[to]];
    this.#put(from, displaced);
    this.#put(to, moved);
    this.select(displaced === null ? from : to);
  }

  erase(slot = this.nearestPeg) {
    if (slot === null) return;
    this.#put(slot, null);
    this.select(slot);
  }

  /** @param {Peg[]} pegs */
  copy(pegs) {
    for (const [slot, peg] of pegs.entries()) this.#put(slot, peg);
    this.select(Math.max(0, this.pegs.indexOf(null)));
  }

  toggleHold(slot = this.nearestPeg) {
    if (slot !== null && this.pegs[slot] !== null) this.held[slot] = !this.held[slot];
    this.#tapped = null;
  }

  /** @param {number} colour */
  toggleCross(colour) {
    this.crossed = this.crossed.includes(colour) ? this.crossed.filter((c) => c !== colour) : [...this.crossed, colour];
    this.#tapped = null;
  }

  startNextRow() {
    this.copy(this.pegs.map((peg, slot) => (this.held[slot] ? peg : null)));
    this.edited = false;
  }

  /** The selected peg or, since placing one moves the selection on, the last one before it. */
  get nearestPeg() {
    return this.#seek(this.selected, -1, (peg) => peg !== null);
  }

  /**
   * @param {number} slot
   * @param {Peg} peg
   */
  #put(slot, peg) {
    if (this.pegs[slot] !== peg) this.held[slot] = false;
    this.pegs[slot] = peg;
    this.edited = true;
  }

  /**
   * The first slot that fits, going round the row from `start`.
   * @param {number} start
   * @param {1 | -1} direction
   * @param {(peg: Peg | undefined) => boolean} fits
   */
  #seek(start, direction, fits) {
    const count = this.pegs.length;
    const slots = this.pegs.map((_, step) => (start + direction * step + count) % count);
    return slots.find((slot) => fits(this.pegs[slot])) ?? null;
  }
}
