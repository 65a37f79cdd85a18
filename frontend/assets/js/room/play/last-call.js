// Last call: its buttons, and the clocks for the next row.

import { all, byId, closest, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { playSound } from "../../lib/sound.js";
import { settle } from "../../lib/tap-guard.js";
import { say, toast } from "../notices.js";

/** @import { Send, State } from "../state.js" */

const URGENT_SECONDS = 10;
const TICKING_SECONDS = 5;
const SECOND_TAP_MS = 1000;

/** @type {number | null} */
let shown = null;
let longest = 1;
let wasOn = false;

/**
 * @param {() => State | null} currentState
 * @param {Send} send
 */
export function wireLastCall(currentState, send) {
  document.addEventListener("click", (event) => {
    const [button, game] = [closest(event, "[data-last-call]"), currentState()?.game];
    if (!button || !game) return;
    settle(SECOND_TAP_MS); // the button that undoes this one takes its place
    send({ type: "last_call", game: game.id, on: button.dataset.lastCall === "on" });
  });
}

/** @param {State} state */
export function drawLastCall(state) {
  const isOn = state.isRunning && state.game?.last_call === true;
  if (wasOn && !isOn && state.isRunning) toast(gettext("The host called off the last call."));
  wasOn = isOn;
  for (const button of all(document, "[data-last-call]", HTMLElement)) {
    const isHidden = button.dataset.lastCall === "on" ? !state.mayCallLast : !(isOn && state.isHost);
    if (isHidden && button === document.activeElement) byId("watch-title").focus({ preventScroll: true });
    button.hidden = isHidden;
  }
  for (const clock of all(document, "[data-clock-of]", HTMLElement)) {
    const left = state.secondsLeft(state.boardOf(Number(clock.dataset.clockOf)));
    setText(clock, left === null ? "" : String(left));
  }

  const seconds = state.secondsLeft(state.ownBoard);
  byId("last-call").hidden = seconds === null;
  if (seconds === shown) return;
  if (seconds === null) longest = 1;
  else drawOwnClock(seconds);
  shown = seconds;
}

/** @param {number} seconds */
function drawOwnClock(seconds) {
  const clock = byId("row-clock");
  longest = Math.max(longest, seconds);
  setText(clock, String(seconds));
  clock.style.setProperty("--left", String(seconds / longest));
  clock.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  const left = gettext("You have %(seconds)s seconds for your next row.", { seconds });
  if (shown === null) say(`${gettext("Last call!")} ${left}`);
  else if (seconds === URGENT_SECONDS) say(left);
  if (shown === null || seconds <= TICKING_SECONDS) playSound("tick");
}
