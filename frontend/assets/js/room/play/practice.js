// The coach's help in a practice game: the codes left, clues in steps, and a warning before a row that cannot fit.

import { byId, drawList, el, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { followPreferences, preferences, savePreferences } from "../../lib/preferences.js";
import { post } from "../../lib/requests.js";
import { recall, remember } from "../../lib/storage.js";
import { settle } from "../../lib/tap-guard.js";

/** @import { OwnBoard } from "../own-board.js" */
/** @import { State } from "../state.js" */
/** @typedef {{look: string, text: string, why: string, rows: number[], pegs: string, told: string}} Fact */

const TOLD_KEY = "told";

/** The game and row that the help on show is for. */
let position = "";
let counted = false;
let isPuzzle = false;
/** @type {{game: number, facts: string, texts: string[]}} what this game's clues have told, which later ones build on */
let told = { game: 0, facts: "", texts: [], ...recall(TOLD_KEY) };
let suggested = "";
/** @type {{next: "rows" | "fact" | "row", fact?: Fact}} */
let clue = { next: "rows" };

/** @type {(rows: number[], pegs: string[]) => void} */
let light = () => {};

/** @param {OwnBoard} ownBoard */
export function wirePractice(ownBoard) {
  const { board } = ownBoard;
  light = (rows, pegs) => board.light(rows, pegs);
  const form = byId("coach", HTMLFormElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await giveClue(board);
    form.ariaBusy = null;
    settle(); // or a double tap would skip a clue
    drawLabel();
    if (!counted) count();
  });

  const warn = byId("warn", HTMLInputElement);
  followPreferences(() => {
    warn.checked = preferences.warn;
  });
  warn.addEventListener("change", () => savePreferences({ warn: warn.checked }));
  ownBoard.secondOpinion = async (pegs) =>
    (preferences.warn &&
      pegs.join() !== suggested &&
      (await ask({ check: pegs.map((peg) => peg ?? ".").join("") }))?.clash) ||
    "";
}

/** @param {State} state */
export function drawPractice({ game, ownBoard }) {
  const open = ownBoard?.status === "playing";
  const now = `${game?.id}/${ownBoard?.rows.length}/${open}`;
  byId("coach").hidden = !open;
  if (now === position) return;
  position = now;
  isPuzzle = Boolean(game?.difficulty);
  suggested = "";
  if (game && told.game !== game.id) told = { game: game.id, facts: "", texts: [] };
  clue = { next: "rows" };
  tell(isPuzzle && open ? whatSolvesIt(ownBoard.rows.length) : "");
  drawLabel();
  if (open) count();
}

/** @param {number} rowsPlayed */
function whatSolvesIt(rowsPlayed) {
  if (rowsPlayed) return gettext("You can still finish it, but it will not count as solved.");
  return told.facts ? "" : gettext("To solve it, get it right first time, with no clue.");
}

async function count() {
  setText(byId("codes-left"), "…");
  const left = (await ask({}))?.codes_left;
  counted = left !== undefined;
  if (left) setText(byId("codes-left"), ngettext("%(count)s code left", "%(count)s codes left", left));
}

/** @param {OwnBoard["board"]} board */
async function giveClue(board) {
  if (clue.next === "rows") {
    const answer = await ask({ fact: "yes", told: told.facts });
    if (!answer) return;
    clue = answer.fact ? { next: "fact", fact: answer.fact } : { next: "row" };
    if (answer.fact) return tell(answer.fact.look, answer.fact.rows);
    if (isPuzzle) return tell(gettext("The clues have told you every slot."));
  } else if (clue.next === "fact" && clue.fact) {
    tell(clue.fact.why, clue.fact.rows, clue.fact.pegs.split(" "));
    told.texts.push(clue.fact.text);
    told.facts += ` ${clue.fact.told}`;
    remember(TOLD_KEY, told);
    clue = { next: isPuzzle ? "rows" : "row" };
    return;
  }
  const { suggestion, could_win } = (await ask({ suggest: "yes" })) ?? {};
  if (!suggestion) return;
  suggested = suggestion.join();
  board.changeRow((draft) => draft.copy(suggestion));
  board.focus();
  tell(could_win ? "" : gettext("This row is a test. It cannot be the code, but its hint will tell you a lot."));
}

function drawLabel() {
  byId("earlier-clues").hidden = told.texts.length === 0;
  drawList(byId("clues-told"), told.texts, (text) => el("li", {}, text));
  const labels = { rows: gettext("Clue"), fact: gettext("Tell me"), row: gettext("Suggest a row") };
  setText(byId("clue-label"), labels[clue.next]);
}

/**
 * @param {string} text
 * @param {number[]} rows to light up, counting the free ones first
 * @param {string[]} pegs
 */
function tell(text, rows = [], pegs = []) {
  setText(byId("coach-says"), text);
  light(rows, pegs);
}

/**
 * @param {Record<string, string>} question
 * @returns {Promise<{codes_left?: number, suggestion?: number[], could_win?: boolean, fact?: Fact, clash?: string} | null>}
 *   null if it failed, or the game has moved on
 */
async function ask(question) {
  const askedAt = position;
  const answer = await post(byId("coach", HTMLFormElement).action, question)
    .then((response) => response.json())
    .catch(() => ({ error: gettext("You are not connected just now. Try again in a moment.") }));
  if (askedAt !== position) return null;
  if (answer.error) tell(answer.error);
  return `${answer.game}/${answer.rows}/true` === position ? answer : null;
}
