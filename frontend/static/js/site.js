// What every page has: dialogs, preferences, and forms that are sent once.

import { all, byId, closest } from "./lib/dom.js";
import { preferences, savePreferences } from "./lib/preferences.js";
import { recall, remember } from "./lib/storage.js";

document.addEventListener("click", (event) => {
  const opener = closest(event, "[data-opens]");
  if (opener?.dataset.opens) {
    event.preventDefault();
    opener.closest("dialog")?.close();
    byId(opener.dataset.opens, HTMLDialogElement).showModal();
  } else if (event.target instanceof HTMLDialogElement) {
    const box = event.target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) event.target.close();
  }
});

// Replays and reviews never name their room, but the browser knows where it came from.
const wayBack = document.getElementById("way-back");
if (wayBack instanceof HTMLAnchorElement) {
  const [, , game] = location.pathname.split("/");
  const fromRoom = document.referrer.startsWith(`${location.origin}/r/`);
  const origin = fromRoom ? { game, room: document.referrer } : recall("way-back");
  remember("way-back", origin);
  wayBack.hidden = origin?.game !== game;
  if (!wayBack.hidden) wayBack.href = origin.room;
}

const choices = byId("preference-choices", HTMLFormElement);
for (const input of all(choices, "input", HTMLInputElement)) {
  const chosen = preferences[/** @type {keyof typeof preferences} */ (input.name)];
  input.checked = input.type === "radio" ? input.value === chosen : chosen === true;
}
choices.addEventListener("change", () => {
  const chosen = new FormData(choices);
  savePreferences({
    theme: String(chosen.get("theme")),
    hints: String(chosen.get("hints")),
    shapes: chosen.has("shapes"),
    sound: chosen.has("sound"),
  });
});

// A second tap on "Join" would go out before the first has set a cookie, and seat two guests.
const RESEND_AFTER_MS = 3000;
let sentAt = 0;
document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
  if (Date.now() - sentAt < RESEND_AFTER_MS) event.preventDefault();
  else sentAt = Date.now();
  event.submitter?.classList.add("sent");
});
addEventListener("pageshow", () => {
  sentAt = 0;
  for (const button of document.querySelectorAll(".sent")) button.classList.remove("sent");
});
