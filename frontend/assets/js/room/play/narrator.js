// Speaks and sounds what has changed. The player's own results come first: of rivals, only that
// they have cracked the code is told, later and all in one sentence.

import { gettext, ngettext } from "../../lib/i18n.js";
import { describeHint } from "../../lib/pegs.js";
import { playSound } from "../../lib/sound.js";
import { say } from "../notices.js";
import { nameOf, outcomeOf } from "../words.js";
import { choosingText } from "./setting.js";

/** @import { State } from "../state.js" */

const RIVAL_NEWS_DELAY_MS = 3000;

/** @type {{game: string | null, countdown: boolean, rows: number, status: string | undefined, winners: number[]} | null} */
let told = null;
/** @type {string[]} */
let rivalNews = [];
let rivalTimer = 0;

/** @param {State} state */
export function narrate(state) {
  const { game, ownBoard: board } = state;
  const winners = state.boards.filter((other) => other.status === "won").map((other) => other.seat);
  const before = told;
  told = {
    game: game && `${game.id} ${state.isBeingSet}`,
    countdown: state.isCountingDown,
    rows: board?.rows.length ?? 0,
    status: board?.status,
    winners,
  };
  if (!before) return;
  if (before.game !== told.game) {
    rivalNews = [];
    if (!state.isRunning) return;
    if (state.isBeingSet) return say(state.mustSet ? gettext("Set the code") : choosingText(state));
    return say(told.countdown ? gettext("Get ready. The game starts in 3 seconds.") : gettext("Go!"));
  }
  if (before.countdown && !told.countdown) say(gettext("Go!"));

  const row = board?.rows.at(-1);
  const played = row && told.rows > before.rows;
  if (played) say(`${gettext("Row %(row)s", { row: told.rows })}. ${describeHint(row)}`);
  if (board && before.status === "playing" && board.status !== "playing") {
    say(outcomeOf(board));
    playSound(board.status === "won" ? "won" : "lost");
  } else if (played) {
    playSound("hint");
  }

  const news = winners.filter((seat) => seat !== state.ownSide && !before.winners.includes(seat));
  rivalNews = game?.phase === "over" ? [] : [...rivalNews, ...news.map((seat) => nameOf(state, seat))];
  if (played || news.length) {
    clearTimeout(rivalTimer);
    rivalTimer = setTimeout(tellOfRivals, RIVAL_NEWS_DELAY_MS);
  }
}

function tellOfRivals() {
  const [name, ...others] = rivalNews;
  rivalNews = [];
  if (name && !others.length) say(gettext("%(name)s cracked the code.", { name }));
  else if (name)
    say(ngettext("%(count)s rival cracked the code.", "%(count)s rivals cracked the code.", others.length + 1));
}
