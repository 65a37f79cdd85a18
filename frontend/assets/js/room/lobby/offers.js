// What the lobby offers to play meanwhile: the guided game, and the code of a game that the player missed.

import { byId } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { hasLearnt, noteLearnt } from "../../side-games/learnt.js";
import { config } from "../config.js";

/** @import { State } from "../state.js" */

const SEEN_KEY = `seen.${config.code}`;

/** @type {number | null} the latest game that this page saw while it ran, or whose results were asked for */
let followed = null;

/** @param {number | undefined} game */
export function stopHoldingBack(game) {
  followed = game ?? null;
}

/** @param {State} state */
export function followOffers({ game, isRunning, ownBoard }) {
  if (isRunning) followed = game?.id ?? null;
  else if (game && game.id === followed) remember(SEEN_KEY, game.id);
  if (ownBoard?.status === "won") noteLearnt();
}

/**
 * Whether the latest game's results are held back, so that its code can still be tried.
 * @param {State} state
 */
export function hasMissed({ game, ownBoard, you, format, onScreen }) {
  if (!game?.secret || game.called_off || !format.hosted || onScreen) return false;
  const tookPart = (ownBoard && !ownBoard.absent) || (you !== null && game.setter === you);
  return !tookPart && game.id !== followed && game.id !== recall(SEEN_KEY);
}

/** @param {State} state */
export function drawOffers(state) {
  const missed = hasMissed(state);
  const hasLost = state.ownBoard !== undefined && state.ownBoard.status !== "won" && state.ownBoard.rows.length > 0;
  const isWaiting = state.format.hosted && state.game === null;
  const offersGuide = !hasLearnt() && (isWaiting || hasLost);
  byId("offer-missed").hidden = !missed;
  byId("offer-guide").hidden = !offersGuide;
  byId("lobby").classList.toggle("offers-guide", offersGuide);
}
