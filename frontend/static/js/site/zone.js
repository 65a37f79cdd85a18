// Tells the server this browser's time zone, since the daily code follows the local date.

import { readCookie, writeCookie } from "../lib/cookies.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (readCookie("zone") !== zone) {
  writeCookie("zone", zone);
  const assumed = document.querySelector("[data-today]")?.getAttribute("data-today");
  if (assumed && Number(assumed) !== new Date().getDate() && readCookie("zone") === zone) location.reload();
}
