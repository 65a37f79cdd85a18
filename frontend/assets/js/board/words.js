// What the board says about a row or a code. The server checks both again.

import { gettext, ngettext } from "../lib/i18n.js";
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

/** @param {number} rows */
export function rowsLeftText(rows) {
  return ngettext("%(count)s row left", "%(count)s rows left", rows);
}

/**
 * @param {import("../protocol.js").RowView} row
 * @returns {{marker: "exact" | "misplaced" | "none", text: string}[]} what each kind of marker in its hint means
 */
export function explainHint({ exact, misplaced }) {
  if (!exact && !misplaced) return [{ marker: "none", text: gettext("None of these colours is in the code.") }];
  /** @type {ReturnType<typeof explainHint>} */
  const lines = [];
  if (exact) {
    const text = ngettext(
      "%(count)s peg has the right colour in the right slot.",
      "%(count)s pegs have the right colour in the right slot.",
      exact,
    );
    lines.push({ marker: "exact", text });
  }
  if (misplaced) {
    const text = ngettext(
      "%(count)s peg has a right colour in the wrong slot.",
      "%(count)s pegs have a right colour in the wrong slot.",
      misplaced,
    );
    lines.push({ marker: "misplaced", text });
  }
  return lines;
}
