// Whoever has a seat is called back when a game starts, from any page that the room has led to.

import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { readJson } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";

const KEY = "seated-in";
const ASK_EVERY_MS = 3000;
const ASK_FOR_MS = 30 * 60_000;

/** @param {string | null} path of the room whose page is being left, if the player has a seat in it */
export function noteSeat(path) {
  remember(KEY, path && { path, leftAt: Date.now() });
}

async function keepAsking() {
  const room = recall(KEY);
  if (!room || Date.now() - room.leftAt > ASK_FOR_MS) return;
  const answer = document.hidden ? null : await readJson(`${room.path}call/`);
  if (answer?.seated === false) return noteSeat(null);
  if (answer) draw(answer.game ? room.path : null);
  setTimeout(keepAsking, ASK_EVERY_MS);
}

/** @param {string | null} path */
function draw(path) {
  const shown = document.getElementById("call-back");
  if (!path) shown?.remove();
  if (!path || shown) return;
  const link = el("a.button", { href: path }, gettext("Back to the room"));
  document.body.prepend(el("p.call-back", { id: "call-back", role: "alert" }, gettext("Your game is on!"), link));
}

if (document.body.dataset.script !== "room") setTimeout(keepAsking, ASK_EVERY_MS / 3);
