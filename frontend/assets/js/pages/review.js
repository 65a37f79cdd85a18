// The address keeps the row, so that Back and "Try again from here" return to it.

import { byId } from "../lib/dom.js";
import { post } from "../lib/requests.js";
import { wireWalk } from "../lib/walk.js";

const PATIENCE_MS = 120_000;

const address = new URL(location.href);
const firstRow = Number(address.searchParams.get("row")) || 1;
const rest = document.getElementById("rest");

const walk = wireWalk(byId("main"), (row) => {
  if (rest) rest.hidden = row <= document.querySelectorAll(".reviewed-row").length;
  if (row > 1) address.searchParams.set("row", String(row));
  else address.searchParams.delete("row");
  history.replaceState(null, "", address);
});
walk.step(firstRow - 1);

/** @param {HTMLFormElement} form */
async function fetchLaterRows(form) {
  const response = await post(form.action, {}, PATIENCE_MS).catch(() => null);
  if (!response?.ok) return; // its button is still there
  const whole = new DOMParser().parseFromString(await response.text(), "text/html");
  const shown = document.querySelectorAll(".reviewed-row").length;
  form.replaceWith(...[...whole.querySelectorAll(".reviewed-row")].slice(shown));
  byId("overview").replaceWith(whole.getElementById("overview") ?? "");
  walk.step(0);
}

if (rest instanceof HTMLFormElement) fetchLaterRows(rest);
