// The browser's tab: its title, and keeping the screen awake during a race.

import { gameData, levelName } from "../lib/game-data.js";
import { gettext } from "../lib/i18n.js";

/** @import { State } from "./state.js" */

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let racing = false;

// The browser lets the lock go whenever the tab is hidden.
document.addEventListener("visibilitychange", keepAwake);

/** @param {State | null} state */
export function drawTab(state) {
  racing = state?.isRunning === true && state.format.timed;
  keepAwake();
  if (!state) return;
  const kind = racing ? `▶ ${gettext("The race is on")}` : state.room.title || gameData.kinds[state.room.kind];
  document.title = `${kind} · ${levelName(state.room.level)} · Codebreaker`;
}

function keepAwake() {
  if (racing && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null); // refused on a low battery
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
