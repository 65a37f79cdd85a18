// Whether this browser hides rooms' codes. The server draws the page and picks its address, so a change reloads it.

import { readCookie, writeCookie } from "./cookies.js";

const otherTabs = new BroadcastChannel("streaming");

export const isStreaming = readCookie("streaming") === "on";

/** @param {boolean} on */
export function setStreaming(on) {
  writeCookie("streaming", on ? "on" : "off");
  otherTabs.postMessage(on);
  location.reload();
}

export function followOtherTabs() {
  otherTabs.onmessage = () => {
    if (location.pathname.startsWith("/r/") || document.querySelector("a[href*='/r/']")) location.reload();
  };
}
