// What the board says about a row or a code. The server checks both again.

import { gettext } from "../lib/i18n.js";
import { colourName } from "../lib/pegs.js";

/** @import { Level } from "../protocol.js" */
/** @import { Doubt, Flaw } from "./editor.js" */

/** @param {Level} rules */
export function repeatsText({ max_repeats: copies }) {
  if (copies === 1) return gettext("No colour appears twice in the code.");
  return gettext("A colour can appear up to %(copies)s times in the code.", { copies });
}

/**
 * @param {Flaw} flaw
 * @param {Level} rules
 */
export function flawText(flaw, rules) {
  if (flaw.kind === "too_many_copies") {
    const values = { colour: colourName(flaw.colour), copies: flaw.copies };
    return `${gettext("%(colour)s is there %(copies)s times.", values)} ${repeatsText(rules)}`;
  }
  return {
    empty_row: gettext("Place at least one peg."),
    last_row_incomplete: gettext("The last row must be complete."),
    incomplete_code: gettext("Fill every slot of the code."),
  }[flaw.kind];
}

/** @param {Doubt} doubt */
export function doubtText(doubt) {
  if (doubt.kind === "only_held") return gettext("It has only the pegs that you held.");
  return gettext("It is the same as row %(row)s, so its hint will be too.", { row: doubt.row });
}
