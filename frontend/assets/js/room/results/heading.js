// The words above a result.

import { byId, setText } from "../../lib/dom.js";
import { levelName } from "../../lib/game-data.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { kindText, nameOf, nameOn, outcomeOf, roundText } from "../words.js";
import { scoreOf } from "./places.js";

/** @import { Board, Game, Match, State } from "../state.js" */

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawHeading(state, game) {
  const { match } = state;
  const ofTheGame = headline(state, state.boardsByPlace, state.ownBoard);
  const ofTheMatch = match?.over ? matchHeadline(state) : match && !game.called_off ? leadText(state) : "";
  const level = ofTheMatch && !match?.over ? ofTheGame : levelName(game.level);
  setText(byId("lobby-title"), ofTheMatch || ofTheGame);
  setText(byId("lobby-subtitle"), tieBreakText(match) || subtitle(state, game, level));
}

/** @param {State} state */
function leadText(state) {
  const lines = scoreOf(state);
  const [leader, ...tied] = lines.filter(({ place, points }) => place === 1 && points > 0);
  if (!leader || lines.length < 2) return "";
  if (tied.length) return gettext("Tied at the top");
  const led = lines.every((line) => line === leader || line.before < leader.before);
  if (leader.seat === state.you && !state.onScreen)
    return led ? gettext("You stay in the lead") : gettext("You take the lead");
  const name = nameOf(state, leader.seat);
  return led ? gettext("%(name)s stays in the lead", { name }) : gettext("%(name)s takes the lead", { name });
}

/**
 * @param {State} state
 * @param {Board[]} boards in order of place
 * @param {Board | undefined} own
 */
function headline(state, boards, own) {
  const [first] = boards;
  if (state.game?.called_off) return gettext("Ended before a code was set");
  const wasCracked = state.game?.boards.some((board) => board.status === "won");
  if (wasCracked && first?.status !== "won") return gettext("Only a former player cracked the code");
  if (own && boards.length === 1) return own.status === "resigned" ? gettext("You resigned") : outcomeOf(own);
  if (first?.status !== "won") return gettext("Nobody cracked the code");
  if (first === own) return ngettext("You win in %(count)s row", "You win in %(count)s rows", first.rows.length);
  const name = nameOn(state, first);
  if (state.everyBoard.length === 1) {
    return ngettext(
      "%(name)s cracked it in %(count)s row",
      "%(name)s cracked it in %(count)s rows",
      first.rows.length,
      { name },
    );
  }
  return ngettext("%(name)s wins in %(count)s row", "%(name)s wins in %(count)s rows", first.rows.length, { name });
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {string} about
 */
function subtitle(state, game, about) {
  const endings = {
    host: state.format.hosted && gettext("Ended by the host"),
    time_limit: gettext("Time ran out"),
    quiet: gettext("Ended after a long silence"),
  };
  const kind = state.format.hosted
    ? roundText(state) || gettext("Game %(number)s", { number: game.number })
    : kindText(state);
  const name = game.setter_name ?? nameOf(state, game.setter);
  const origin = game.drawn ? gettext("A code drawn at random") : gettext("Set by %(name)s", { name });
  const setter = game.setter !== null && !game.called_off && origin;
  return [kind, about, setter, new Map(Object.entries(endings)).get(game.ending ?? "")].filter(Boolean).join(" · ");
}

/**
 * Of one that is over.
 * @param {State} state
 */
function matchHeadline(state) {
  const [winner, ...others] = state.winners.filter((seat) => state.seat(seat)?.points);
  if (winner === undefined) return gettext("Nobody wins the match");
  if (others.length) return gettext("The match is a tie");
  if (winner === state.you) return gettext("You win the match!");
  return gettext("%(name)s wins the match!", { name: nameOf(state, winner) });
}

/**
 * Why the points alone do not say who won, if they do not.
 * @param {Match | null} match
 */
export function tieBreakText(match) {
  if (match?.decided_by === "leaving") return gettext("The leader left before the end");
  if (match?.decided_by === "rows") return gettext("Tied on points, with fewer rows");
  return match?.decided_by === "time" ? gettext("Tied on points, and faster") : "";
}
