// Hiding the room's code. The server leaves it out of the page and the address, so each open tab loads again.

import { writeCookie } from "../../lib/cookies.js";
import { all, byId } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { confirmed } from "../notices.js";

const otherTabs = new BroadcastChannel("streaming");

export function wireStreaming() {
  const box = byId("streaming", HTMLInputElement);
  box.addEventListener("change", (event) => {
    event.stopPropagation(); // it is no setting of the room's
    hideCode(box.checked);
  });
  for (const button of all(document, ".show-code", HTMLElement)) {
    button.addEventListener("click", async () => {
      const warning = gettext("Anyone who sees your screen will be able to join.");
      if (await confirmed(gettext("Show the room's code?"), warning, button.textContent)) hideCode(false);
    });
  }
  otherTabs.onmessage = () => location.reload();
}

/** @param {boolean} hidden */
function hideCode(hidden) {
  writeCookie("streaming", hidden ? "on" : "off");
  otherTabs.postMessage(hidden);
  location.reload();
}
