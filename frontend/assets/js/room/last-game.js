// A room shows only its latest game, so this browser remembers the way to the one before.

import { all, byId } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { config } from "./config.js";

/** @import { State } from "./state.js" */

/** @type {{room: string, replay: string} | null} */
let last = recall("last-game");

/** @param {State} state */
export function rememberLastGame({ game }) {
  if (!game?.replay || game.replay === last?.replay) return;
  last = { room: config.code, replay: game.replay };
  remember("last-game", last);
}

/** @param {State} state */
export function drawLastGame(state) {
  for (const link of all(document, ".last-game", HTMLAnchorElement)) {
    link.hidden = last?.room !== config.code || !state.isRunning;
    link.href = `/games/${last?.replay}/`;
  }
  byId("last-game").hidden ||= state.ownBoard?.rows.length !== 0;
}
