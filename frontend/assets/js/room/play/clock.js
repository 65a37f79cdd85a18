// What changes with time alone: the clock, the countdown and the advice.

import { byId, setText } from "../../lib/dom.js";
import { playSound } from "../../lib/sound.js";
import { clockText } from "../words.js";
import { adviceFor } from "./advice.js";

/** @import { State } from "../state.js" */

const URGENT_MS = 20_000;
const NEAR_MS = 15 * 60_000;

/**
 * @param {State} state
 * @returns {boolean} whether the countdown has just ended
 */
export function drawClock(state) {
  const now = state.isRunning ? performance.now() : state.startsAt + (state.game?.elapsed_ms ?? 0);
  const toEnd = (state.endsAt ?? Infinity) - Math.max(now, state.startsAt);
  // The end of a daily game is only worth a countdown when it is near.
  const left = toEnd < (state.format.timed ? Infinity : NEAR_MS) ? toEnd : null;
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
