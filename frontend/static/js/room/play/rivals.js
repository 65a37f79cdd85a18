import { byId, drawList, el, setText } from "../../lib/dom.js";
import { levelOf } from "../../lib/game-data.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawHint } from "../../lib/pegs.js";
import { config } from "../config.js";
import { drawName, outcomeOf } from "../words.js";

/** @import { Board, State } from "../state.js" */

const CROWD = config.view === "screen" ? 16 : 8;

/**
 * @param {State} state
 * @param {Board[]} rivals
 */
export function drawRivals(state, rivals) {
  const { boards = [], level = "easy" } = state.game ?? {};
  const crowd = rivals.length > CROWD;
  const cracked = boards.filter((board) => board.status === "won").length;
  const summary = gettext("Cracked: %(cracked)s of %(all)s", { cracked, all: boards.length });
  setText(byId("race-summary"), crowd ? summary : "");

  // Winners come first. Everyone else keeps their place, so that a name is easy to find again.
  const rank = (/** @type {Board} */ board) => (board.status === "won" ? board.rows.length : Number.MAX_SAFE_INTEGER);
  const items = [...rivals]
    .sort((a, b) => rank(a) - rank(b))
    .map((board) => {
      const { name = "", kind = "", online = false } = state.seat(board.seat) ?? {};
      const hints = board.rows
        .filter((row) => row.exact !== null)
        .map(({ exact, misplaced }) => ({ exact, misplaced }));
      const won = board.status === "won";
      let status = won && crowd ? ngettext("%(count)s row", "%(count)s rows", board.rows.length) : outcomeOf(board);
      if (state.format.shared && !online && board.status === "playing") status += ` · ${gettext("away")}`;
      return { name, kind, won, status, hints: crowd ? hints.slice(-1) : hints };
    });

  const list = byId("rivals");
  list.classList.toggle("crowd", crowd);
  drawList(list, items, (rival) =>
    el(
      rival.won ? "li.rival.won" : "li.rival",
      {},
      el("span.who", {}, ...drawName(rival)),
      el("span.status.dim", {}, rival.status),
      el("span.hints", {}, ...rival.hints.map((hint) => drawHint(hint, levelOf(level).pegs))),
    ),
  );
}
