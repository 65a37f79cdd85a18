// What a finished game means to the player, which is asked for once.

import { byId, el, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { drawIcon } from "../../lib/pegs.js";
import { readJson } from "../../lib/requests.js";
import { config } from "../config.js";

/** @import { Board, Game } from "../state.js" */
/**
 * @typedef {{notes: string[], may_sign_up: boolean, unnamed: boolean, challengeable: boolean, addressee: string | null,
 *   leaderboard: string, html: string, scored: boolean, without_luck: string}} Standing
 */

/** How long to wait before each new try, while the server works out the rows without luck. */
const WAITS_MS = [700, 1000, 1500, 2500, 4000, 8000, 15_000, 30_000];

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
  showFigures(standing, own);
  let latest = standing;
  for (const waitMs of WAITS_MS) {
    if (latest.scored || !own.rows.length) return;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    latest = (await readJson(`/games/${game.replay}/standing/`)) ?? latest;
    if (!isLatest(answer)) return;
    if (latest.scored) showFigures(latest, own);
  }
}

/**
 * @param {Standing} standing
 * @param {Board} own
 */
function showFigures(standing, own) {
  setText(byId("without-luck-figure"), standing.without_luck);
  byId("without-luck").hidden = !standing.without_luck;
  if (!standing.notes.length) return;
  const link =
    standing.may_sign_up && own.status === "won"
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
