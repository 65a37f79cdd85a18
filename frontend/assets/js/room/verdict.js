// The server's verdict on a win, which is asked for once.

import { setText } from "../lib/dom.js";
import { readJson } from "../lib/requests.js";
import { config } from "./config.js";
import { say } from "./notices.js";

/** @import { Game } from "./state.js" */

let asked = { game: 0, verdict: Promise.resolve("") };

/**
 * @param {HTMLElement} node
 * @param {Game} game
 */
export async function drawVerdict(node, game) {
  if (asked.game !== game.id) {
    asked = { game: game.id, verdict: ask(game) };
    setText(node, "");
  }
  setText(node, await asked.verdict);
}

/** @param {Game} game */
async function ask(game) {
  const answer = await readJson(`${config.path}verdict/`);
  const verdict = answer?.game === game.id ? answer.verdict : "";
  say(verdict);
  return verdict;
}
