// The slots and the palette with which a row is built. They are made once and then only updated, so that nothing takes
// the focus from them.

import { all, drawList, el, setAttribute } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { colourName, drawIcon, drawPeg } from "../lib/pegs.js";

/** @import { Draft } from "./draft.js" */

/** @param {number} count */
export function makeSlots(count) {
  return Array.from({ length: count }, (_, slot) => el("button.slot", { type: "button", "data-slot": slot }));
}

/**
 * @param {HTMLElement} palette
 * @param {number} colours
 */
export function setUpPalette(palette, colours) {
  palette.style.setProperty("--colours", String(colours));
  palette.style.setProperty("--across", String(colours <= 6 ? colours : Math.ceil(colours / 2)));
  palette.replaceChildren(
    ...Array.from({ length: colours }, (_, colour) => {
      const attributes = { type: "button", "data-pick": colour, "data-drag": colour, "aria-label": colourName(colour) };
      return el("button", attributes, drawPeg(colour), el("kbd", { "aria-hidden": "true" }, String((colour + 1) % 10)));
    }),
  );
}

/**
 * @param {HTMLElement} row
 * @param {Draft} draft
 */
export function drawSlots(row, draft) {
  all(row, ".slot", HTMLElement).forEach((button, slot) => {
    const [peg = null, held, selected] = [draft.pegs[slot], draft.held[slot], draft.selected === slot];
    button.ariaLabel = gettext("Slot %(slot)s: %(colour)s", { slot: slot + 1, colour: colourName(peg) });
    button.tabIndex = selected ? 0 : -1;
    setAttribute(button, "aria-current", selected ? "true" : null);
    setAttribute(button, "aria-description", held ? gettext("Held") : null);
    setAttribute(button, "data-drag", peg);
    drawList(button, held ? [peg, "held"] : [peg], (item) =>
      typeof item === "string" ? el("span.sign", {}, drawIcon("lock")) : drawPeg(item),
    );
  });
}
