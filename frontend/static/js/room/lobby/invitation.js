import { all } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { copyText, hasShareSheet, openShareSheet } from "../../lib/sharing.js";
import { config } from "../config.js";
import { toast } from "../notices.js";

export function wireInvitation() {
  for (const button of all(document, ".copy-link", HTMLElement)) {
    button.addEventListener("click", async () => {
      const copied = await copyText(config.inviteLink);
      if (copied) button.closest("dialog")?.close();
      else button.closest(".invite")?.querySelector("input")?.select();
      toast(copied ? gettext("Link copied") : gettext("Copy the selected link."));
    });
  }
  for (const button of all(document, ".share-link", HTMLElement)) {
    button.hidden = !hasShareSheet;
    button.addEventListener("click", () =>
      openShareSheet({ text: gettext("Race me at Codebreaker!"), url: config.inviteLink }),
    );
  }
}
