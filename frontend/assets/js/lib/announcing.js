// Speaking to a screen reader.

import { all, el } from "./dom.js";

const KEPT = 3;

/**
 * @param {HTMLElement} region a live one
 * @param {string} text
 */
export function announce(region, text) {
  if (!text) return;
  region.append(el("p", {}, text));
  if (region.children.length > KEPT) region.firstElementChild?.remove();
}

/**
 * What an element says, with its pictures as their labels.
 * @param {Element} node
 * @param {string} leftOut a selector
 */
export function spokenText(node, leftOut = "[hidden]") {
  const copy = /** @type {Element} */ (node.cloneNode(true));
  for (const hidden of all(copy, `[aria-hidden=true], ${leftOut}`, Element)) hidden.remove();
  for (const picture of all(copy, "[role=img]", Element))
    picture.replaceWith(` ${picture.getAttribute("aria-label")} `);
  return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
}
