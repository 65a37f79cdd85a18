import { byId } from "../lib/dom.js";
import { drawPeg } from "../lib/pegs.js";

/** @import { Peg } from "../lib/pegs.js" */

const CONFETTI = 36;

/** @param {Peg[]} code */
export function celebrate(code) {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = drawPeg(code[index % code.length] ?? null);
    piece.style.setProperty("--across", String(Math.random() * 2 - 1));
    piece.style.setProperty("--chance", String(Math.random()));
    piece.addEventListener("animationend", () => piece.remove());
    return piece;
  });
  byId("confetti").replaceChildren(...pieces);
}
