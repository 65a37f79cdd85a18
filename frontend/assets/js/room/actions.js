// The menu's line of facts, and the buttons that appear in several places: resign, end and leave.

import { repeatsText } from "../board/words.js";
import { all, byId, closest, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { config } from "./config.js";
import { confirmed } from "./notices.js";
import { settingsText } from "./words.js";

/** @import { Send, State } from "./state.js" */

/**
 * @param {() => State | null} currentState
 * @param {Send} send
 */
export function wireActions(currentState, send) {
  document.addEventListener("click", async (event) => {
    const button = closest(event, "[data-action]");
    const state = currentState();
    if (!button || !state) return;
    event.preventDefault();
    button.closest("dialog")?.close();
    const { action } = button.dataset;
    if (!action || !(await confirmed(...question(action, state)))) return;
    if (action === "leave") send({ type: "leave" });
    else if (state.game) send({ type: action === "end" ? "end" : "resign", game: state.game.id });
  });
}

/** @param {State} state */
export function drawActions(state) {
  const { rules } = state.isRunning && state.game ? state.game : state.room;
  setText(byId("game-facts"), `${settingsText(state)}. ${repeatsText(rules)}`);
  const shown = {
    resign: state.boardOf(state.you)?.status === "playing",
    end: state.isHost && state.format.hosted && state.isRunning,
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
  const board = state.ownBoard;
  const isAMiss = board?.at_stake && board.status === "playing" && board.rows.length > 0;
  const rows = (state.game?.rules.rows ?? 0) + 1;
  const miss = isAMiss
    ? gettext("Your board will count as %(rows)s rows, which makes your Skill worse.", { rows })
    : "";
  if (action === "end") {
    return [
      gettext("End the game for everyone?"),
      `${gettext("Boards still in play are left unfinished.")} ${miss}`.trim(),
      gettext("End the game"),
    ];
  }
  if (action === "leave") {
    const costs = [
      state.boardOf(state.you)?.status === "playing" && gettext("You will resign this game."),
      miss,
      state.isOwner &&
        state.hasCompany &&
        !config.inGroup &&
        gettext("Someone else becomes the host, and stays so if you return."),
      gettext("The room's link brings you back, unless it is locked."),
    ];
    return [gettext("Leave this room?"), costs.filter(Boolean).join(" "), gettext("Leave")];
  }
  const isDaily = state.game?.day && !state.game.late;
  const costs = [isDaily && gettext("There is only one attempt at each daily code, and this ends your streak."), miss];
  const ofATeam = state.teammates.length > 0 && gettext("Your team plays on, and you score nothing in this game.");
  const cost = costs.filter(Boolean).join(" ") || ofATeam || gettext("You cannot go back to this board.");
  return [gettext("Resign this game?"), cost, gettext("Resign")];
}
