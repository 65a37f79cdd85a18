// A running game, around the board: the bar, the clock, the rivals and a line of advice.

import { byId, setText } from "../../lib/dom.js";
import { levelOf } from "../../lib/game-data.js";
import { gettext } from "../../lib/i18n.js";
import { playSound } from "../../lib/sound.js";
import { drawActions } from "../actions.js";
import { config } from "../config.js";
import { clockText, repeatsText, settingsText } from "../words.js";
import { adviceFor } from "./advice.js";
import { drawRivals } from "./rivals.js";

/** @import { State } from "../state.js" */

const URGENT_MS = 20_000;
const NEAR_MIDNIGHT_MS = 15 * 60_000;

/** @param {State} state */
export function drawPlay(state) {
  if (!state.game) return;
  const level = levelOf(state.game.level);
  const board = config.view === "screen" ? undefined : state.ownBoard;
  const open = board?.status === "playing";
  const rivals = state.game.boards.filter((other) => other !== board);

  const { classList } = byId("play");
  classList.toggle("watching", !open);
  classList.toggle("alone", rivals.length === 0);
  byId("board").hidden = !board;
  byId("controls").hidden = !open;
  byId("sidelines").hidden = open;
  byId("rivals-pane").hidden = rivals.length === 0;
  classList.toggle("finished", board !== undefined && !open);

  setText(byId("game-title"), level.name);
  const row = (board?.rows.length ?? 0) + 1;
  setText(byId("progress"), open ? gettext("Row %(row)s of %(rows)s", { row, rows: level.rows }) : "");
  setText(byId("game-facts"), `${settingsText(state)}. ${repeatsText(state.game.level)}`);
  drawRivals(state, rivals);
  drawActions(state);
  drawClock(state);
}

/**
 * @param {State} state
 * @returns {boolean} whether the countdown has just ended
 */
export function drawClock(state) {
  const now = Date.now();
  const toEnd = (state.endsAt ?? Infinity) - Math.max(now, state.startsAt);
  // A daily game ends at midnight, which is only worth a countdown when it is near.
  const left = toEnd < (state.format.timed ? Infinity : NEAR_MIDNIGHT_MS) ? toEnd : null;
  const clock = byId("clock");
  setText(clock, clockText(left === null ? now - state.startsAt : left + 999));
  clock.classList.toggle("urgent", left !== null && left < URGENT_MS);
  setText(byId("advice"), adviceFor(state));

  const countdown = byId("countdown");
  const seconds = now < state.startsAt ? String(Math.ceil((state.startsAt - now) / 1000)) : "";
  if (seconds === countdown.textContent) return false;
  countdown.textContent = seconds;
  countdown.hidden = !seconds;
  playSound(seconds ? "tick" : "go");
  return !seconds;
}
