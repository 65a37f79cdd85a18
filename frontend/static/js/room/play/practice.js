// The coach's help in a practice game: the codes left, and a suggestion on request.

import { byId, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { colourName } from "../../lib/pegs.js";
import { post } from "../../lib/requests.js";
import { say, toast } from "../notices.js";

/** @import { OwnBoard } from "../board/own-board.js" */
/** @import { State } from "../state.js" */

/** The game and row that the count on show is for. */
let position = "";

/** @param {OwnBoard} board */
export function wirePractice(board) {
  const form = byId("coach", HTMLFormElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const { suggestion, could_win } = (await ask({ suggest: "yes" })) ?? {};
    form.ariaBusy = null;
    if (!suggestion) return;
    board.edit((draft) => draft.copy(suggestion));
    board.focus();
    say(suggestion.map(colourName).join(", "));
    if (!could_win) toast(gettext("This row cannot be the code, but its hint will tell you a lot."));
  });
}

/** @param {State} state */
export async function drawPractice({ game, ownBoard }) {
  byId("coach").hidden = ownBoard?.status !== "playing";
  const now = `${game?.id}/${ownBoard?.rows.length}`;
  if (ownBoard?.status !== "playing" || now === position) return;
  position = now;
  setText(byId("codes-left"), "…");
  const count = (await ask({}))?.codes_left;
  if (count) setText(byId("codes-left"), ngettext("%(count)s code left", "%(count)s codes left", count));
}

/**
 * @param {Record<string, string>} question
 * @returns {Promise<{codes_left?: number, suggestion?: number[], could_win?: boolean} | null>} null if the game has moved on
 */
async function ask(question) {
  try {
    const answer = await (await post(byId("coach", HTMLFormElement).action, question)).json();
    if (answer.error && !byId("play").hidden) toast(answer.error);
    return `${answer.game}/${answer.rows}` === position ? answer : null;
  } catch {
    position = ""; // so that the next message from the server asks again
    toast(gettext("You are not connected just now. Try again in a moment."));
    return null;
  }
}
