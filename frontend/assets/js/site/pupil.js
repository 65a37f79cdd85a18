// A pupil's session ends after an hour without use. This tells the server of use that loads no page, and takes an
// abandoned page off the screen.

import { post } from "../lib/requests.js";

const IDLE_MS = 3_600_000;
const TELL_EVERY_MS = 120_000;

/** By the wall clock, since the other stops while a tablet sleeps. */
let toldAt = Date.now();

function leaveIfAbandoned() {
  const isAbandoned = Date.now() - toldAt > IDLE_MS;
  if (isAbandoned) location.replace("/");
  return isAbandoned;
}

function noteUse() {
  if (leaveIfAbandoned() || Date.now() - toldAt < TELL_EVERY_MS) return;
  toldAt = Date.now();
  post("/still-here/").catch(() => {});
}

if ("pupil" in document.body.dataset) {
  for (const sign of ["pointerdown", "keydown"]) document.addEventListener(sign, noteUse, true);
  document.addEventListener("visibilitychange", leaveIfAbandoned);
}
