// The unfinished row. There is no DOM in here.

/** @import { Peg } from "../lib/pegs.js" */

export class Draft {
  /** @type {number | null} the slot whose peg a second tap would remove */
  #tapped = null;

  /** @param {number} slots */
  constructor(slots) {
    /** @type {Peg[]} */
    this.pegs = Array(slots).fill(null);
    /** @type {boolean[]} */
    this.held = Array(slots).fill(false);
    /** Where the next colour goes. */
    this.selected = 0;
    /** The slot that was last filled or chosen. */
    this.latest = 0;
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
    this.selected = this.latest = (slot + this.pegs.length) % this.pegs.length;
    this.#tapped = null;
  }

  /** @param {number} colour */
  place(colour, slot = this.selected) {
    this.#put(slot, colour);
    this.select(this.#seek(slot, 1, (other) => this.pegs[other] === null) ?? slot);
    this.latest = slot;
  }

  /** @param {number} colour */
  fill(colour) {
    while (this.pegs.includes(null)) this.place(colour, this.pegs.indexOf(null));
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  swap(from, to) {
    const [moved = null, displaced = null] = [this.pegs[from], this.pegs[to]];
    const [movedIsHeld = false, displacedIsHeld = false] = [this.held[from], this.held[to]];
    this.#put(from, displaced);
    this.#put(to, moved);
    [this.held[from], this.held[to]] = [displacedIsHeld, movedIsHeld];
    this.select(displaced === null ? from : to);
    this.latest = to;
  }

  erase(slot = this.aim) {
    if (slot === null) return;
    this.#put(slot, null);
    this.select(this.pegs.every((peg) => peg === null) ? 0 : slot);
  }

  /** @param {Peg[]} pegs held pegs stay */
  copy(pegs) {
    for (const [slot, peg] of pegs.entries()) if (!this.held[slot]) this.#put(slot, peg);
    this.edited = true;
    this.select(Math.max(0, this.pegs.indexOf(null)));
  }

  toggleHold(slot = this.aim) {
    if (slot !== null && this.pegs[slot] !== null) this.held[slot] = !this.held[slot];
    this.#tapped = null;
  }

  startNextRow() {
    this.copy(this.pegs.map((peg, slot) => (this.held[slot] ? peg : null)));
    this.edited = false;
  }

  /** The peg that the tools act on: the latest, or else the one before it, with held pegs last. */
  get aim() {
    const filled = (/** @type {number} */ slot) => this.pegs[slot] !== null;
    const fits = (/** @type {number} */ slot) => filled(slot) && (slot === this.latest || !this.held[slot]);
    return this.#seek(this.latest, -1, fits) ?? this.#seek(this.latest, -1, filled);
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
   * @param {(slot: number) => boolean} fits
   */
  #seek(start, direction, fits) {
    const count = this.pegs.length;
    return this.pegs.map((_, step) => (start + direction * step + count) % count).find(fits) ?? null;
  }
}
