// What makes a code legal, in words. The server checks it again.

import { gettext } from "./i18n.js";
import { colourName } from "./pegs.js";

/** @import { Peg } from "./pegs.js" */
/** @typedef {{pegs: number, colours: number, rows: number, max_repeats: number}} Rules */

/** @param {Rules} rules */
export function repeatsText({ max_repeats: copies }) {
  if (copies === 1) return gettext("No colour appears twice in the code.");
  return gettext("A colour can appear up to %(copies)s times in the code.", { copies });
}

/**
 * @param {Peg[]} pegs
 * @param {Rules} rules
 * @returns {string} why they cannot be a code, or ""
 */
export function flawOf(pegs, rules) {
  const copiesOf = (/** @type {Peg} */ colour) => pegs.filter((peg) => peg === colour).length;
  const repeated = pegs.find((peg) => peg !== null && copiesOf(peg) > rules.max_repeats);
  if (repeated === undefined) return pegs.includes(null) ? gettext("Fill every slot of the code.") : "";
  const values = { colour: colourName(repeated), copies: copiesOf(repeated) };
  return `${gettext("%(colour)s is there %(copies)s times.", values)} ${repeatsText(rules)}`;
}
