// What a finished game means to the player, which is asked for once.

import { byId, el } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { drawIcon } from "../../lib/pegs.js";
import { readJson } from "../../lib/requests.js";
import { config } from "../config.js";

/** @import { Board, Game } from "../state.js" */
/**
 * @typedef {{notes: string[], guest: boolean, unnamed: boolean, challengeable: boolean, addressee: string | null,
 *   leaderboard: string, html: string}} Standing
 */

/** @type {{game: number, standing: Promise<Standing | null>} | null} */
let asked = null;

/** @param {Game} game */
export function standingAfter(game) {
  if (asked?.game !== game.id) asked = { game: game.id, standing: readJson(`/games/${game.replay}/standing/`) };
  return asked.standing;
}

/**
 * @param {Game} game
 * @param {Board} own
 */
export async function showStanding(game, own) {
  asked = null;
  const answer = standingAfter(game);
  const standing = await answer;
  if (!isLatest(answer) || !standing) return;
  const afterwards = byId("afterwards");
  afterwards.innerHTML = standing.html; // a template of the server's, which escapes every name
  afterwards.hidden = afterwards.childElementCount === 0;
  if (!standing.notes.length) return;
  const link =
    standing.guest && own.status === "won"
      ? el("a.text-link", { href: `/accounts/signup/?next=${config.path}` }, gettext("Sign up to keep it"))
      : el("a.text-link", { href: standing.leaderboard }, gettext("See the leaderboard"));
  const note = byId("ranking-note");
  note.replaceChildren(drawIcon("trophy"), el("p", {}, standing.notes.join(" "), link));
  note.hidden = false;
}

/** @param {Promise<Standing | null>} answer */
function isLatest(answer) {
  return asked?.standing === answer;
}
