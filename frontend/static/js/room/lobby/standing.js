// What a finished game did for the player's rankings, which is asked for once.

import { byId, el } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { readJson } from "../../lib/requests.js";
import { config } from "../config.js";

/** @import { Board, Game } from "../state.js" */
/** @typedef {{notes: string[], guest: boolean, challengeable: boolean, leaderboard: string}} Standing */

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
  const standing = await standingAfter(game);
  if (asked?.game !== game.id || !standing?.notes.length) return;
  const link =
    standing.guest && own.status === "won"
      ? el("a", { href: `/accounts/signup/?next=/r/${config.code}/` }, gettext("Sign up to keep it"))
      : el("a", { href: standing.leaderboard }, gettext("See the leaderboard"));
  const note = byId("ranking-note");
  note.replaceChildren(el("p", {}, standing.notes.join(" ")), link);
  note.hidden = false;
}
