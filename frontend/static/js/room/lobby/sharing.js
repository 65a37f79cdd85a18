// Sharing a result. Where the game allows it, its link challenges whoever opens it to the same code.

import { byId, setText } from "../../lib/dom.js";
import { gameData, levelName } from "../../lib/game-data.js";
import { gettext } from "../../lib/i18n.js";
import { markersOf } from "../../lib/pegs.js";
import { post } from "../../lib/requests.js";
import { copyText, hasShareSheet, openShareSheet } from "../../lib/sharing.js";
import { config } from "../config.js";
import { toast } from "../notices.js";
import { outcomeOf } from "../words.js";
import { standingAfter } from "./standing.js";

/** @import { Board, Game, State } from "../state.js" */

const MARKERS = { exact: "●", misplaced: "○", none: "·" };

/** @param {() => State | null} currentState */
export function wireSharing(currentState) {
  const [dialog, text] = [byId("share", HTMLDialogElement), byId("share-text")];
  // The link takes a request, and phones let a page copy or share only straight after a tap. Hence the sheet.
  byId("share-results").addEventListener("click", async () => {
    const state = currentState();
    if (!state?.game || !state.ownBoard) return;
    const { game, ownBoard } = state;
    const standing = await standingAfter(game);
    const challenge = standing?.challengeable ? await issueChallenge(game) : "";
    const link = new URL(challenge || (game.day ? `/daily/${game.level}/` : "/"), config.inviteLink);
    const extra = challenge ? gettext("Can you do better on the same code?") : game.day && standing?.notes[0];
    setText(text, [...resultLines(state, game, ownBoard), extra, link].filter(Boolean).join("\n"));
    byId("about-challenge").hidden = !challenge;
    byId("challenge-link", HTMLAnchorElement).href = challenge;
    if (!dialog.open) dialog.showModal();
  });
  byId("copy-result").addEventListener("click", async () => {
    if (!(await copyText(text.textContent))) return getSelection()?.selectAllChildren(text);
    dialog.close();
    toast(gettext("Result copied"));
  });
  byId("send-result").hidden = !hasShareSheet;
  byId("copy-result").classList.toggle("primary", !hasShareSheet);
  byId("send-result").addEventListener("click", () => openShareSheet({ text: text.textContent }));
}

/**
 * @param {Game} game
 * @returns {Promise<string>} its path, or "" if there is none to be had
 */
async function issueChallenge(game) {
  const response = await post(`/games/${game.replay}/challenge/`).catch(() => null);
  return response?.ok ? new URL(response.url).pathname : "";
}

/**
 * Hints without colours, so that they give nothing away.
 * @param {State} state
 * @param {Game} game
 * @param {Board} board
 */
function resultLines(state, game, board) {
  const place = state.boards.length > 1 && board.status === "won" && `#${board.place}/${state.boards.length}`;
  const title = [
    "Codebreaker",
    gameData.kinds[state.room.kind],
    game.day,
    levelName(game.level),
    outcomeOf(board),
    place,
  ];
  const rows = board.rows.map((row) =>
    markersOf(row, game.rules.pegs)
      .map((marker) => MARKERS[marker])
      .join(""),
  );
  return [title.filter(Boolean).join(" · "), ...rows];
}
