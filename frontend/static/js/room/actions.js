// Buttons that appear in several places: resign, end, leave and the reactions.

import { all, closest } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { config } from "./config.js";
import { confirmed } from "./notices.js";

/** @import { Send, State } from "./state.js" */

/**
 * @param {() => State | null} currentState
 * @param {Send} send
 */
export function wireActions(currentState, send) {
  document.addEventListener("click", async (event) => {
    const button = closest(event, "[data-action], [data-reaction]");
    const state = currentState();
    if (!button || !state) return;
    event.preventDefault();
    button.closest("dialog")?.close();
    const { action, reaction } = button.dataset;
    if (reaction) send({ type: "react", reaction });
    else if (action && (await confirmed(...question(action, state)))) send({ type: action, game: state.game?.id });
  });
}

/** @param {State} state */
export function drawActions(state) {
  const shown = {
    resign: state.ownBoard?.status === "playing" && config.view !== "screen",
    end: state.isHost && state.format.hosted,
    leave: state.you !== null,
  };
  for (const [action, visible] of Object.entries(shown)) {
    for (const button of all(document, `[data-action=${action}]`, HTMLElement)) button.hidden = !visible;
  }
}

/**
 * @param {string} action
 * @param {State} state
 * @returns {[string, string, string]}
 */
function question(action, state) {
  if (action === "end") {
    return [
      gettext("End the game for everyone?"),
      gettext("Boards still in play are left unfinished."),
      gettext("End the game"),
    ];
  }
  if (action === "leave") {
    const cost = state.ownBoard?.status === "playing" ? gettext("You will resign this game.") : "";
    const wayBack = gettext("Its link brings you back, unless the room is locked.");
    return [gettext("Leave this room?"), `${cost} ${wayBack}`.trim(), gettext("Leave")];
  }
  const counts = state.format.averaged && state.ownBoard?.rows.length;
  const cost = counts
    ? gettext("It counts as a lost game in your average.")
    : gettext("You cannot go back to this board.");
  return [gettext("Resign this game?"), cost, gettext("Resign")];
}
