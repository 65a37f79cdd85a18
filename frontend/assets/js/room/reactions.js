import { all, closest, el } from "../lib/dom.js";
import { config } from "./config.js";
import { say, whisper } from "./notices.js";
import { drawAvatar, drawName, personAt } from "./persons.js";
import { nameOf } from "./words.js";

/** @import { React } from "../protocol.js" */
/** @import { Send, State } from "./state.js" */

const BUBBLE_MS = 2600;

/** @param {Send} send */
export function wireReactions(send) {
  document.addEventListener("click", (event) => {
    const button = closest(event, "[data-reaction]");
    button?.closest("dialog")?.close();
    if (button) send({ type: "react", reaction: /** @type {React["reaction"]} */ (button.dataset.reaction) });
  });
}

/** @param {State} state */
export function drawReactions(state) {
  for (const strip of all(document, ".reactions", HTMLElement)) strip.hidden = !state.hasCompany || state.room.muted;
}

/**
 * It pops from the sender's face, on that face's own line, where there are no pegs.
 * @param {State} state
 * @param {{seat: number, reaction: string}} message
 */
export function showReaction(state, { seat, reaction }) {
  const [words, person] = [config.reactions[reaction] ?? "", personAt(state, seat)];
  if (state.ownBoard?.status !== "playing") say(`${nameOf(state, seat)}: ${words}`); // it would talk over a hint
  const face = all(document, `main [data-seat="${seat}"] .face`, Element).find(isInView);
  if (!face) return whisper(drawAvatar(person), ...drawName(person), `: ${words}`);
  const box = face.getBoundingClientRect();
  const pointsRight = box.left > innerWidth / 2 && !face.closest(".watch-tabs"); // there it covers its own name
  const bubble = el(pointsRight ? "p.reaction.points-right" : "p.reaction", { "aria-hidden": "true" }, words);
  bubble.style.top = `${box.top + box.height / 2}px`;
  bubble.style.left = `${pointsRight ? box.left : box.right}px`;
  document.querySelector("main")?.append(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}

/** @param {Element} face */
function isInView(face) {
  const { left, top, width, height } = face.getBoundingClientRect();
  return (
    width > 0 && face.closest("[data-seat]")?.contains(document.elementFromPoint(left + width / 2, top + height / 2))
  );
}
