// Stepping through a board, without its name, in front of the class.

import { byId, closest, el } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { post } from "../../lib/requests.js";
import { settle } from "../../lib/tap-guard.js";
import { wireWalk } from "../../lib/walk.js";

/** @import { State } from "../state.js" */

/** @type {Record<string, number>} a presenter's remote sends the page keys */
const STEPS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

/** @type {ReturnType<typeof wireWalk> | null} */
let walk = null;
let latestRequest = 0;

/** @param {() => State | null} currentState */
export function wireDiscussion(currentState) {
  const dialog = byId("discussion", HTMLDialogElement);
  const listBoards = () => fetch(`/games/${currentState()?.game?.replay}/discuss/`);
  byId("discuss").addEventListener("click", () => {
    dialog.showModal();
    history.pushState("discussion", ""); // so that Back closes it, and does not leave the big screen
    show(listBoards());
  });
  dialog.addEventListener("click", (event) => {
    const path = closest(event, "[data-discuss]")?.dataset.discuss;
    if (path !== undefined) show(path ? post(path) : listBoards());
  });
  dialog.addEventListener("keydown", (event) => {
    const by = STEPS[event.key];
    if (!walk || !by) return;
    event.preventDefault();
    walk.step(by);
  });
  addEventListener("popstate", () => dialog.close());
  dialog.addEventListener("close", () => {
    walk?.pause();
    if (history.state === "discussion") history.back();
  });
}

/** @param {Promise<Response>} request */
async function show(request) {
  const [content, number] = [byId("discussed"), ++latestRequest];
  walk?.pause();
  walk = null;
  content.replaceChildren(el("p.dim", { role: "status" }, gettext("One moment…")));
  const html = await request.then((response) => (response.ok ? response.text() : null)).catch(() => null);
  if (number !== latestRequest) return;
  if (html === null) {
    const failure = gettext("You are not connected just now. Try again in a moment.");
    return content.replaceChildren(el("p.error", { role: "alert" }, failure));
  }
  content.innerHTML = html; // a template of the server's, which has no names
  const walked = content.querySelector(".walk");
  if (walked instanceof HTMLElement) walk = wireWalk(walked);
  settle();
  content.focus();
}
