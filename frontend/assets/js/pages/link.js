// A page that offers one link, to copy or to share.

import { byId } from "../lib/dom.js";
import { copyText, hasShareSheet, openShareSheet } from "../lib/sharing.js";

const link = byId("link", HTMLInputElement);

byId("copy-link").addEventListener("click", async () => {
  if (await copyText(link.value)) byId("copied").hidden = false;
  else link.select();
});

const share = document.getElementById("share-link");
if (share) {
  share.hidden = !hasShareSheet;
  share.addEventListener("click", () => openShareSheet({ text: byId("dare").textContent, url: link.value }));
}
