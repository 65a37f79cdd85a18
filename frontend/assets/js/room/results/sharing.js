// Sharing a result. Where the game allows it, its link challenges whoever opens it to the same code.

import { all, byId, setText } from "../../lib/dom.js";
import { levelName } from "../../lib/game-data.js";
import { gettext } from "../../lib/i18n.js";
import { post } from "../../lib/requests.js";
import { copyText, hasShareSheet, openShareSheet } from "../../lib/sharing.js";
import { config } from "../config.js";
import { askName, toast } from "../notices.js";
import { kindText, outcomeOf } from "../words.js";
import { gridOf } from "./grid.js";
import { drawPicture } from "./picture.js";
import { standingsOf } from "./places.js";
import { standingAfter } from "./skill-note.js";

/** @import { Board, Game, State } from "../state.js" */
/** @import { Standing } from "./skill-note.js" */

/** @param {() => State | null} currentState */
export function wireSharing(currentState) {
  const [dialog, text] = [byId("share", HTMLDialogElement), byId("share-text")];
  for (const button of all(document, ".share-results", HTMLElement)) {
    button.addEventListener("click", () => {
      const state = currentState();
      if (state) (opensOnPicture(state) ? offerPicture : offer)(state);
    });
  }
  byId("share-own-game").addEventListener("click", () => offer(currentState()));
  byId("share-standings").addEventListener("click", () => offerPicture(currentState()));
  byId("copy-result").addEventListener("click", async () => {
    if (!(await copyText(text.textContent))) return getSelection()?.selectAllChildren(text);
    dialog.close();
    toast(gettext("Result copied"));
  });
  byId("send-result").hidden = !hasShareSheet;
  byId("copy-result").classList.toggle("primary", !hasShareSheet);
  byId("send-result").addEventListener("click", () => openShareSheet({ text: text.textContent }));
}

/** @param {State} state */
export function mayShareOwnGame({ ownBoard, format, game }) {
  return Boolean(ownBoard?.rows.length) && !format.coached && !config.inGroup && !game?.teams;
}

/** @param {State} state */
export function opensOnPicture(state) {
  return hasPicture(state) && (state.match?.over === true || !mayShareOwnGame(state));
}

/** @param {State} state */
function hasPicture(state) {
  return state.format.hosted && state.you !== null && !state.isPupil && standingsOf(state).length > 1;
}

/** @param {State | null} state */
async function offerPicture(state) {
  if (!state) return;
  const canvas = byId("picture", HTMLCanvasElement);
  await drawPicture(canvas, state);
  const [save, send] = [byId("save-picture", HTMLAnchorElement), byId("send-picture")];
  // Not toBlob, which Chromium puts off until the page is idle.
  const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1] ?? ""), (letter) => letter.charCodeAt(0));
  const file = new File([bytes], save.download, { type: "image/png" });
  const files = [file];
  URL.revokeObjectURL(save.href);
  save.href = URL.createObjectURL(file);
  send.hidden = !navigator.canShare?.({ files });
  send.onclick = () => openShareSheet({ files });
  save.classList.toggle("primary", send.hidden);
  byId("share-own-game").hidden = !mayShareOwnGame(state);
  const dialog = byId("share-picture", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

/**
 * The link takes a request, and phones let a page copy or share only straight after a tap. Hence the sheet.
 * @param {State | null} state
 */
async function offer(state) {
  if (!state?.game || !state.ownBoard) return;
  const { game, ownBoard } = state;
  const standing = await standingAfter(game);
  const challenge = standing?.challengeable ? await issueChallenge(game, standing) : "";
  if (challenge === null) return;
  const link = new URL(challenge || (game.day ? `/daily/${game.level}/${game.day_number}/` : "/"), config.inviteLink);
  const dare = challenge && gettext("Can you do better on the same code?");
  const title = game.day ? dailyTitle(game, ownBoard, standing?.streak ?? 0) : titleOf(state, game, ownBoard);
  const text = [title, ...gridOf(ownBoard.rows, game.rules.pegs), dare, link].filter(Boolean).join("\n");
  if (game.day && hasShareSheet) return openShareSheet({ text });
  setText(byId("share-text"), text);
  const name = challenge && standing?.addressee;
  byId("addressee").hidden = !name;
  setText(byId("addressee"), name ? gettext("%(name)s will find it on their home page.", { name }) : "");
  byId("share-standings").hidden = !hasPicture(state);
  byId("about-challenge").hidden = !challenge;
  byId("challenge-link", HTMLAnchorElement).href = challenge;
  const dialog = byId("share", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {Game} game
 * @param {Standing} standing
 * @returns {Promise<string | null>} its path, "" if there is none to be had, or null for want of a name
 */
async function issueChallenge(game, standing) {
  const name = standing.unnamed ? await askName(gettext("What does your friend call you?"), "") : "";
  if (standing.unnamed && !name) return null;
  const response = await post(`/games/${game.replay}/challenge/`, { name }).catch(() => null);
  if (response?.status === 400) {
    toast((await response.json()).errors.name[0]);
    return null;
  }
  if (!response?.ok) return "";
  standing.unnamed = false;
  return new URL(response.url).pathname;
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Board} board
 */
function titleOf(state, game, board) {
  const place = state.boards.length > 1 && board.status === "won" && `#${board.place}/${state.boards.length}`;
  return ["Codebreaker", kindText(state), levelName(game.level), outcomeOf(board), place].filter(Boolean).join(" · ");
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {number} streak
 */
function dailyTitle(game, board, streak) {
  const score = `${board.status === "won" ? board.rows.length : "X"}/${game.rules.rows}`;
  const parts = [`Codebreaker #${game.day_number}`, levelName(game.level), score];
  return [...parts, ...(streak > 1 ? [`🔥${streak}`] : [])].join(" · ");
}
