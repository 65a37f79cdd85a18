// Draws pegs, hints, icons and faces. frontend/templatetags/game.py draws the same markup on the server.

import { el } from "./dom.js";
import { gameData } from "./game-data.js";
import { gettext } from "./i18n.js";

/** @typedef {number | null} Peg */
/** @typedef {{exact: number | null, misplaced: number | null}} Hint */

/** @param {Peg} colour */
export function colourName(colour) {
  return colour === null ? gettext("empty") : (gameData.palette[colour]?.name ?? "");
}

/** @param {Peg} colour */
export function drawPeg(colour) {
  const letters = colour === null ? null : gameData.palette[colour]?.letters;
  return el(
    "span.peg",
    { "data-colour": colour, "aria-hidden": "true", translate: "no" },
    letters && el("span", {}, letters),
  );
}

/** @param {number} slots */
export function drawCoveredPegs(slots) {
  return numbered(Array.from({ length: slots }, () => el("span.peg.covered", { "aria-hidden": "true" })));
}

/** @param {Peg[]} colours */
export function drawPegs(colours) {
  const pegs = numbered(colours.map(drawPeg));
  return el("span.pegs", { role: "img", "aria-label": colours.map(colourName).join(", ") }, ...pegs);
}

/** @param {Hint} hint */
export function describeHint({ exact, misplaced }) {
  return gettext("Exact: %(exact)s. Misplaced: %(misplaced)s.", { exact: exact ?? 0, misplaced: misplaced ?? 0 });
}

/**
 * @param {Hint} hint
 * @param {number} slots
 * @returns {("exact" | "misplaced" | "none")[]}
 */
function markersOf({ exact, misplaced }, slots) {
  return Array.from({ length: slots }, (_, index) => {
    if (index < (exact ?? 0)) return "exact";
    return index < (exact ?? 0) + (misplaced ?? 0) ? "misplaced" : "none";
  });
}

/**
 * Both the markers and the numbers are drawn, and the style sheet shows the chosen ones.
 * @param {Hint} hint
 * @param {number} slots
 */
export function drawHint(hint, slots) {
  return el(
    "span.hint",
    { "data-slots": slots, role: "img", "aria-label": describeHint(hint) },
    ...numbered(markersOf(hint, slots).map((marker) => el(`i.${marker}`))),
    el("b.exact", {}, String(hint.exact)),
    el("b.misplaced", {}, String(hint.misplaced)),
  );
}

/** @param {string} name */
export function drawIcon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.classList.add("icon");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(svg.namespaceURI, "use")).setAttribute("href", `${gameData.icons}#${name}`);
  return svg;
}

/** @param {number} number its place in the strip of all faces */
export function drawFace(number) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.classList.add("face");
  svg.ariaHidden = "true";
  svg.setAttribute("viewBox", `${number} 0 1 1`);
  const image = svg.appendChild(document.createElementNS(svg.namespaceURI, "image"));
  const attributes = { href: gameData.faces.strip, width: String(gameData.faces.count), height: "1" };
  for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, value);
  return svg;
}

/**
 * Lets an animation run along them.
 * @param {HTMLElement[]} nodes
 */
export function numbered(nodes) {
  for (const [index, node] of nodes.entries()) node.style.setProperty("--index", String(index));
  return nodes;
}
