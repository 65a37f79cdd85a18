// The big screen between games. It names nobody in the lower half, and counts the rest without names.

import { byId, drawList, el, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawPegs } from "../../lib/pegs.js";
import { drawAvatar, drawName } from "../persons.js";
import { scoreOf } from "../results/places.js";
import { drawSteps, STEPS, stepsByPoints, stepsOf } from "../results/podium.js";
import { scorersOf } from "../sides.js";

/** @import { Board, Game, State } from "../state.js" */

const LEADERS = 5;
const MOST_BARS = 10;

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawSummary(state, game) {
  const { match } = state;
  // No person is put last, but a team can be.
  const mostNamed = (/** @type {number} */ count) => (game.teams ? count : Math.ceil(count / 2));
  // Those who were removed are counted, but not named.
  const boards = game.called_off ? [] : state.everyBoard.filter((board) => !board.absent);
  const wins = boards.filter((board) => board.status === "won");
  const named = state.boardsByPlace.filter((board) => board.status === "won");
  const counts = { cracked: wins.length, all: boards.length };
  const cracked = gettext("Cracked: %(cracked)s of %(all)s", counts);
  setText(byId("class-title"), match?.over ? `${gettext("Last round")} · ${cracked}` : cracked);
  drawBars(wins, boards.length - wins.length);

  const running = match ? gettext("The match so far") : gettext("Running score");
  setText(byId("leaders-title"), match?.over ? gettext("Final score") : running);
  const players = scorersOf(state).filter((seat) => seat.seated && (!seat.watching || seat.points > 0));
  const leaders = stepsByPoints(state, scoreOf(state)).slice(0, Math.min(LEADERS, mostNamed(players.length)));
  const ofTheGame = match ? gettext("This round") : gettext("This game");
  setText(byId("round-title"), match?.over ? gettext("The match") : ofTheGame);
  drawList(byId("round-code"), game.called_off ? [] : [game.secret ?? []], drawPegs);
  const best = match?.over ? leaders.slice(0, STEPS) : stepsOf(state, named.slice(0, mostNamed(boards.length)));
  drawSteps(byId("round-best"), best);
  drawList(byId("leaders"), leaders, ({ person, place, text }) =>
    el("li", {}, el("span.dim", {}, String(place)), drawAvatar(person), el("span.who", {}, ...drawName(person)), text),
  );
}

/**
 * @param {Board[]} wins
 * @param {number} misses
 */
function drawBars(wins, misses) {
  const used = wins.map((board) => board.rows.length);
  const fewest = Math.min(...used);
  const span = used.length ? Math.max(...used) - fewest + 1 : 0;
  const bars = Array.from({ length: Math.min(span, MOST_BARS) }, (_, index) => {
    const [rows, holdsTheRest] = [fewest + index, index === MOST_BARS - 1 && span > MOST_BARS];
    const count = used.filter((other) => (holdsTheRest ? other >= rows : other === rows)).length;
    return {
      label: holdsTheRest ? `${rows}+` : span > 3 ? String(rows) : ngettext("%(count)s row", "%(count)s rows", rows),
      count,
    };
  });
  if (misses) bars.push({ label: gettext("Not cracked"), count: misses });
  byId("class-bars").style.setProperty("--tallest", String(Math.max(...bars.map(({ count }) => count))));
  drawList(byId("class-bars"), bars, ({ label, count }) => {
    const bar = el("li", {}, el("span.dim", {}, label), el("span.bar", {}, el("b", {}, String(count))));
    bar.style.setProperty("--count", String(count));
    return bar;
  });
}
