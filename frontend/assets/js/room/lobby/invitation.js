import { all } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { copyText, hasShareSheet, openShareSheet } from "../../lib/sharing.js";
import { config } from "../config.js";
import { toast } from "../notices.js";

export function wireInvitation() {
  for (const button of all(document, ".copy-link", HTMLElement)) {
    button.addEventListener("click", async () => {
      const copied = await copyText(config.inviteLink);
      const field = button.closest(".invite")?.querySelector("input");
      if (copied) button.closest("dialog")?.close();
      else selectAll(field);
      const failure = field ? gettext("Copy the selected link.") : gettext("This browser would not copy the link.");
      toast(copied ? gettext("Link copied") : failure);
    });
  }
  for (const button of all(document, ".share-link", HTMLElement)) {
    button.hidden = !hasShareSheet;
    button.addEventListener("click", () =>
      openShareSheet({ text: gettext("Race me at Codebreaker!"), url: config.inviteLink }),
    );
  }
}

/** @param {HTMLInputElement | null | undefined} field */
function selectAll(field) {
  field?.focus();
  field?.select();
}
