// A page that is left open follows the date: its countdowns run, and it reloads when one ends.

import { all, setText } from "../lib/dom.js";

const CHECK_MS = 1000;

/** @type {WeakMap<HTMLElement, number>} by the wall clock, since the other stops while a device sleeps */
const endsAt = new WeakMap();

function check() {
  for (const node of all(document, "[data-reload-in]", HTMLElement)) {
    const end = endsAt.get(node) ?? Date.now() + 1000 * Number(node.dataset.reloadIn);
    endsAt.set(node, end);
    const minutes = Math.ceil((end - Date.now()) / 60_000);
    if (minutes <= 0 && navigator.onLine && !document.hidden) {
      clearInterval(timer);
      return location.reload();
    }
    const hours = minutes >= 60 ? `${Math.floor(minutes / 60)}\u00a0h ` : "";
    if (node.matches(".time-left")) setText(node, `${hours}${Math.max(0, minutes) % 60}\u00a0min`);
  }
}

const timer = setInterval(check, CHECK_MS);
check();
