// The host's sheet of settings.

import { all, byId, closest } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { confirmed } from "../notices.js";

/** @import { Send, State } from "../state.js" */

/** @type {Record<string, string>} */
const OWN_MESSAGES = { locked: "lock", muted: "mute" };

/** @param {Send} send */
export function wireSettings(send) {
  const form = byId("room-settings");
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) {
      send({ type: OWN_MESSAGES[target.name] ?? "configure", [target.name]: target.checked });
    } else if (target instanceof HTMLSelectElement) {
      const value = target.name === "time_limit" ? Number(target.value) || null : target.value;
      send({ type: "configure", [target.name]: value });
    }
  });
  byId("reset-score").addEventListener("click", async () => {
    const asked = confirmed(gettext("Reset the score?"), gettext("Everyone goes back to 0 points."), gettext("Reset"));
    if (await asked) send({ type: "reset_score" });
  });
  byId("bots").addEventListener("click", (event) => {
    const strength = closest(event, "[data-strength]")?.dataset.strength;
    if (strength) send({ type: "add_bot", strength });
  });
}

/** @param {State} state */
export function drawSettings({ room, seats, mayArrange, isRunning }) {
  const form = byId("room-settings");
  const values = new Map(Object.entries(room));
  for (const select of all(form, "select", HTMLSelectElement)) {
    const value = String(values.get(select.name) ?? "");
    if (select.value !== value) select.value = value;
  }
  for (const box of all(form, "input", HTMLInputElement)) box.checked = values.get(box.name) === true;
  byId("between-games").hidden = isRunning;
  byId("reset-score").hidden = isRunning || seats.every((seat) => seat.points === 0);
  for (const button of all(document, ".arranging", HTMLElement)) button.hidden = !mayArrange;
  if (!mayArrange) form.closest("dialog")?.close();
}
