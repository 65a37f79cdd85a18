import { byId } from "./lib/dom.js";
import { copyText, hasShareSheet, openShareSheet } from "./lib/sharing.js";

const link = byId("challenge-link", HTMLInputElement);

byId("copy-link").addEventListener("click", async () => {
  if (await copyText(link.value)) byId("copied").hidden = false;
  else link.select();
});
byId("share-link").hidden = !hasShareSheet;
byId("share-link").addEventListener("click", () => openShareSheet({ text: byId("dare").textContent, url: link.value }));
