// Tells the server this browser's time zone, since dates and the daily code follow it.

import { readCookie, writeCookie } from "../lib/cookies.js";
import { all } from "../lib/dom.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (readCookie("zone") !== zone) {
  writeCookie("zone", zone);
  const isWrong = (/** @type {HTMLElement} */ node) => {
    const moment = node instanceof HTMLTimeElement ? new Date(node.dateTime) : new Date();
    return Number(node.dataset.day ?? node.dataset.today) !== moment.getDate();
  };
  const dated = all(document, "[data-today], time[data-day]", HTMLElement);
  if (dated.some(isWrong) && readCookie("zone") === zone) location.reload();
}
