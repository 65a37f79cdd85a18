// What a finished game means to the player, which is asked for once.

import { byId } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { readJson, readOnceWorkedOut } from "../../lib/requests.js";
import { recall, remember } from "../../lib/storage.js";
import { toast } from "../notices.js";
import { hasJustSignedUp, wireSignUp } from "./sign-up.js";

/** @import { Game } from "../state.js" */
/**
 * @typedef {{has_figures: boolean, note: string, unnamed: boolean, challengeable: boolean, addressee: string | null,
 *   html: string, streak: number}} Standing
 */

/** The result has its own moment first. */
const NEW_TIER_AFTER_MS = 2500;
const CELEBRATED_KEY = "celebrated";

/** @type {{game: number, standing: Promise<Standing | null>} | null} */
let asked = null;

/** @param {Game} game */
export function standingAfter(game) {
  if (asked?.game !== game.id) asked = { game: game.id, standing: readJson(`/games/${game.replay}/standing/`) };
  return asked.standing;
}

/**
 * Its parts are templates of the server's, which escape every name.
 * @param {Game} game
 */
export async function showStanding(game) {
  asked = null;
  const answer = standingAfter(game);
  let standing = await answer;
  if (!isLatest(answer) || !standing) return;
  const afterwards = byId("afterwards");
  afterwards.innerHTML = standing.html;
  afterwards.hidden = afterwards.childElementCount === 0;
  if (!standing.has_figures)
    standing = await readOnceWorkedOut(`/games/${game.replay}/standing/`, () => isLatest(answer), answer);
  if (!isLatest(answer) || !standing || byId("ranking-note").querySelector("dialog[open]")) return;
  byId("ranking-note").innerHTML = standing.note;
  byId("ranking-note").hidden = !standing.note;
  wireSignUp();
  if (hasJustSignedUp()) {
    remember(CELEBRATED_KEY, game.id);
    toast(gettext("You have an account now. Here is your place!"));
    byId("ranking-note").querySelector("a")?.focus();
  }
  await pause(NEW_TIER_AFTER_MS);
  if (isLatest(answer)) celebrate(game);
}

/**
 * Once, and never over a game or another dialog.
 * @param {Game} game
 */
function celebrate(game) {
  const moment = document.getElementById("new-tier");
  const isFree = !byId("lobby").hidden && !document.querySelector("dialog[open]");
  if (!(moment instanceof HTMLDialogElement) || !isFree || recall(CELEBRATED_KEY) === game.id) return;
  remember(CELEBRATED_KEY, game.id);
  moment.showModal();
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {Promise<Standing | null>} answer */
function isLatest(answer) {
  return asked?.standing === answer;
}
