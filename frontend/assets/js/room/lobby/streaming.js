// The controls that hide and show the room's code.

import { all, byId } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { setStreaming } from "../../lib/streaming.js";
import { confirmed } from "../notices.js";

export function wireStreaming() {
  const box = byId("streaming", HTMLInputElement);
  box.addEventListener("change", (event) => {
    event.stopPropagation(); // it is no setting of the room's
    setStreaming(box.checked);
  });
  for (const button of all(document, ".show-code", HTMLElement)) {
    button.addEventListener("click", async () => {
      const warning = gettext("Anyone who sees your screen will be able to join.");
      if (await confirmed(gettext("Show the room's code?"), warning, button.textContent)) setStreaming(false);
    });
  }
}
