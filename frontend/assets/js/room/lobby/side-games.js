// Playing what the lobby offers.

import { repeatsText } from "../../board/words.js";
import { byId } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { Guide } from "../../side-games/guide.js";
import { SideGame } from "../../side-games/side-game.js";
import { stopHoldingBack } from "./offers.js";

/** @import { Game, Send, State } from "../state.js" */

/**
 * @param {() => State | null} currentState
 * @param {() => void} draw
 * @param {Send} send
 * @returns {() => void} opens the guided game
 */
export function wireSideGames(currentState, draw, send) {
  const guideDialog = byId("guide", HTMLDialogElement);
  const guide = new Guide(guideDialog);
  /** @param {boolean} learning */
  const tellTheRoom = (learning) => {
    const state = currentState();
    if (state?.format.hosted && state.you !== null && !state.isRunning) send({ type: "learn", learning });
  };
  guideDialog.addEventListener("close", () => {
    tellTheRoom(false);
    draw();
  });
  const missed = document.getElementById("missed");
  if (missed instanceof HTMLDialogElement) wireMissed(missed, currentState, draw);
  return () => {
    if (guideDialog.open) return;
    guideDialog.showModal();
    tellTheRoom(true);
    guide.start();
    guide.game.board.focus();
  };
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => State | null} currentState
 * @param {() => void} draw
 */
function wireMissed(dialog, currentState, draw) {
  const missed = new SideGame(dialog);
  /** @param {number | undefined} game */
  const showResults = (game) => {
    stopHoldingBack(game);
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
