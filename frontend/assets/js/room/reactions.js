import { all, closest } from "../lib/dom.js";
import { config } from "./config.js";
import { toast, whisper } from "./notices.js";
import { drawName, personAt } from "./persons.js";
import { nameOf } from "./words.js";

/** @import { React } from "../protocol.js" */
/** @import { Send, State } from "./state.js" */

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
 * @param {State} state
 * @param {{seat: number, reaction: string}} message
 */
export function showReaction(state, { seat, reaction }) {
  const words = `: ${config.reactions[reaction]}`;
  if (state.isRunning) whisper(...drawName(personAt(state, seat)), words);
  else toast(nameOf(state, seat) + words);
}
