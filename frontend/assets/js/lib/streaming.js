// Whether this browser hides rooms' codes. The server draws the page and picks its address, so a change reloads it.

import { readCookie } from "./cookies.js";
import { post } from "./requests.js";

const otherTabs = new BroadcastChannel("streaming");

export const isStreaming = readCookie("streaming") === "on";

/** @param {boolean} on */
export async function setStreaming(on) {
  await post("/streaming/", { on: String(on) }).catch(() => {}); // the page then shows that nothing has changed
  otherTabs.postMessage(on);
  location.reload();
}

export function followOtherTabs() {
  otherTabs.onmessage = () => {
    if (location.pathname.startsWith("/r/") || document.querySelector("a[href*='/r/']")) location.reload();
  };
}
