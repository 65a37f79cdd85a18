// What the lobby offers to play meanwhile: the guided game, and the code of a game that the player missed.

import { repeatsText } from "../../board/words.js";
import { byId } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { Guide, hasLearnt, noteLearnt } from "../../side-games/guide.js";
import { SideGame } from "../../side-games/side-game.js";
import { config } from "../config.js";

/** @import { Game, Send, State } from "../state.js" */

const SEEN_KEY = `seen.${config.code}`;

/** @type {number | null} the latest game that this page saw while it ran, or whose results were asked for */
let followed = null;

/**
 * @param {() => State | null} currentState
 * @param {() => void} draw
 * @param {Send} send
 */
export function wireOffers(currentState, draw, send) {
  const guideDialog = byId("guide", HTMLDialogElement);
  const guide = new Guide(guideDialog);
  /** @param {boolean} learning */
  const tellTheRoom = (learning) => {
    const state = currentState();
    if (state?.format.hosted && state.you !== null && !state.isRunning) send({ type: "learn", learning });
  };
  byId("try-guide").addEventListener("click", () => {
    guideDialog.showModal();
    tellTheRoom(true);
    guide.start();
    guide.game.board.focus();
  });
  guideDialog.addEventListener("close", () => {
    tellTheRoom(false);
    draw();
  });

  const dialog = document.getElementById("missed");
  if (!(dialog instanceof HTMLDialogElement)) return;
  const missed = new SideGame(dialog);
  /** @param {number | undefined} game */
  const showResults = (game) => {
    followed = game ?? null;
    draw();
    byId("lobby-title").focus();
  };
  byId("skip-missed").addEventListener("click", () => showResults(currentState()?.game?.id));
  byId("play-missed").addEventListener("click", () => {
    const game = currentState()?.game;
    if (!game) return;
    dialog.showModal();
    startMissed(missed, game);
    dialog.onclose = () => missed.isOver && currentState()?.game?.id === game.id && showResults(game.id);
  });
}

/**
 * @param {SideGame} missed
 * @param {Game} game
 */
function startMissed(missed, { replay, rules, secret }) {
  const speak = () => {
    if (missed.isWon) missed.say(gettext("Cracked in %(rows)s!", { rows: missed.rows.length }));
    else if (missed.isOver) missed.say(gettext("Here is the code."));
    else missed.say(gettext("This try is only for you, and scores no points."), repeatsText(rules));
  };
  missed.start({ storageKey: "missed-game", path: `/games/${replay}/try/`, rules, secret, speak });
  missed.board.focus();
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
