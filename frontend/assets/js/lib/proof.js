// Lights the pegs that a proof rests on: all of them, or those of the step that was tapped.

import { all, closest } from "./dom.js";

/**
 * @param {HTMLElement[]} lines the board's rows, with the free ones first
 * @param {Element | undefined} proof
 */
export function lightPegs(lines, proof) {
  const steps = proof ? all(proof, "[data-pegs]", HTMLElement) : [];
  const chosen = steps.filter((step) => step.matches(".chosen"));
  const lit = (chosen.length ? chosen : steps).flatMap((step) => (step.dataset.pegs ?? "").split(" "));
  lightThese(lines, lit);
}

/**
 * @param {HTMLElement[]} lines
 * @param {string[]} lit each as row.slot
 */
export function lightThese(lines, lit) {
  for (const [row, line] of lines.entries()) {
    for (const [slot, peg] of all(line, ".peg", HTMLElement).entries())
      peg.classList.toggle("lit-peg", lit.includes(`${row + 1}.${slot + 1}`));
  }
}

/**
 * @param {HTMLElement} page
 * @param {() => void} relight
 */
export function wireSteps(page, relight) {
  page.addEventListener("click", (event) => {
    const tapped = closest(event, "[data-pegs]");
    if (!tapped?.parentElement) return;
    for (const step of tapped.parentElement.children)
      step.classList.toggle("chosen", step === tapped && !step.matches(".chosen"));
    relight();
  });
}
