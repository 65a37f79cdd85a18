import { all } from "../lib/dom.js";
import { rowSizes } from "./row-sizes.js";

/**
 * Size the rows to the room that the board's parent has left. The parent's own height must not depend on them.
 * @param {HTMLElement} board
 * @param {{slots: number, played: number, hasCode: boolean}} rows
 */
export function fitRows(board, rows) {
  const parent = board.parentElement;
  if (!parent?.clientHeight) return;
  const others = all(parent, ":scope > :not(.board)", HTMLElement).reduce((sum, node) => sum + node.offsetHeight, 0);
  const sizes = rowSizes({ height: parent.clientHeight - others, width: parent.clientWidth, ...rows });
  board.style.setProperty("--fitted-row", `${sizes.row}px`);
  board.style.setProperty("--fitted-played", `${sizes.played}px`);
  board.style.setProperty("--fitted-gap", `${sizes.gap}px`);
  board.classList.toggle("without-code", !sizes.hasCode);
  board.classList.toggle("shrunk", sizes.played < sizes.row);
}
