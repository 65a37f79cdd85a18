// Everything that a player changes on a board before submitting a row. There is no DOM in here.

import { Draft } from "./draft.js";
import { Notes } from "./notes.js";

/** @import { Peg } from "../lib/pegs.js" */
/** @import { Level } from "../protocol.js" */
/**
 * @typedef {{kind: "empty_row" | "last_row_incomplete" | "incomplete_code"}
 *   | {kind: "too_many_copies", colour: number, copies: number}} Flaw
 */
/** @typedef {{kind: "played_before", row: number} | {kind: "only_held"}} Doubt */

export class Editor {
  /** Whether the next colour is to be crossed out instead of placed. */
  crossing = false;
  notes = new Notes();

  /** @param {Level} rules */
  constructor(rules) {
    this.rules = rules;
    this.draft = new Draft(rules.pegs);
  }

  /** @param {number} colour */
  pick(colour) {
    if (this.crossing) this.notes.toggleCross(colour);
    else this.draft.place(colour);
    this.crossing = false;
  }

  /** @returns {boolean} whether there was a colour to repeat */
  fill() {
    const colour = this.draft.pegs[this.draft.aim ?? -1] ?? null;
    if (colour !== null) this.draft.fill(colour);
    return colour !== null;
  }

  startNextRow() {
    this.draft.startNextRow();
    this.crossing = false;
  }

  /**
   * @param {number} number of the row that it would be
   * @returns {Flaw | null}
   */
  flawAsRow(number) {
    const { pegs } = this.draft;
    if (pegs.includes(null) && number === this.rules.rows) return { kind: "last_row_incomplete" };
    return pegs.every((peg) => peg === null) ? { kind: "empty_row" } : null;
  }

  /** @returns {Flaw | null} */
  flawAsCode() {
    const { pegs } = this.draft;
    for (const colour of pegs) {
      const copies = pegs.filter((peg) => peg === colour).length;
      if (colour !== null && copies > this.rules.max_repeats) return { kind: "too_many_copies", colour, copies };
    }
    return pegs.includes(null) ? { kind: "incomplete_code" } : null;
  }

  /**
   * Why the row may be a slip.
   * @param {Peg[][]} played
   * @returns {Doubt | null}
   */
  doubt(played) {
    const row = played.findIndex((pegs) => String(pegs) === String(this.draft.pegs)) + 1;
    if (row) return { kind: "played_before", row };
    return this.draft.edited ? null : { kind: "only_held" };
  }

  /** @param {{draft: object, notes: object}} saved as this was written to JSON */
  restore({ draft, notes }) {
    Object.assign(this.draft, draft);
    Object.assign(this.notes, notes);
  }
}
