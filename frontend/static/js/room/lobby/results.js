// A finished game: the standings, the secret, and every board.

import { byId, drawList, el, setText } from "../../lib/dom.js";
import { gameData, levelOf } from "../../lib/game-data.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawHint, drawPegs, markersOf } from "../../lib/pegs.js";
import { copyText, hasShareSheet, openShareSheet } from "../../lib/sharing.js";
import { config } from "../config.js";
import { toast } from "../notices.js";
import { clockText, drawName, nameOf, outcomeOf } from "../words.js";

/** @import { Board, Game, State } from "../state.js" */

const CROWD = 6;
const SHARED_MARKERS = { exact: "●", misplaced: "○", none: "·" };

/** @type {number | null} */
let notedGame = null;
/** @type {number | null} a crowd's boards are folded away until asked for */
let unfoldedGame = null;
let streak = "";

/** @param {() => State | null} currentState */
export function wireResults(currentState) {
  byId("all-boards").addEventListener("click", () => {
    const state = currentState();
    if (!state?.game) return;
    unfoldedGame = state.game.id;
    drawResults(state, state.game);
    byId("final-boards").focus({ preventScroll: true });
  });
  byId("share-results").addEventListener("click", async () => {
    const state = currentState();
    if (!state?.game || !state.ownBoard) return;
    const text = sharedText(state, state.game, state.ownBoard);
    if (hasShareSheet) openShareSheet({ text });
    else toast((await copyText(text)) ? gettext("Result copied") : text);
  });
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawResults(state, game) {
  const own = config.view === "screen" ? undefined : state.ownBoard;
  const boards = [...game.boards].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  setText(byId("lobby-title"), headline(state, boards, own));
  setText(byId("lobby-subtitle"), subtitle(state, game));
  byId("share-results").hidden = !own;
  byId("replay-link", HTMLAnchorElement).href = `/games/${game.replay}/`;

  const [review, challenge] = [byId("review", HTMLButtonElement), byId("challenge", HTMLButtonElement)];
  review.hidden = !own?.rows.length || !game.secret;
  review.formAction = `/games/${game.replay}/review/${state.you}/`;
  challenge.hidden = review.hidden || !state.format.challengeable;
  challenge.formAction = `/games/${game.replay}/challenge/`;

  const reveal = game.secret
    ? [gettext("The code"), game.secret]
    : [gettext("The code stays hidden until the day ends.")];
  drawList(byId("reveal"), reveal, (part) => (typeof part === "string" ? el("span.dim", {}, part) : drawPegs(part)));
  const items = boards.map((board) => {
    const { name = "", kind = "", points = 0 } = state.seat(board.seat) ?? {};
    return { board, name, kind, total: state.format.scored ? points : null, own: board === own };
  });
  byId("standings").hidden = boards.length < 2;
  drawList(byId("standings"), items, drawStanding);
  const played = items.filter(({ board }) => board.rows.length);
  const shown =
    unfoldedGame === game.id || played.length <= CROWD ? played : played.filter((item, index) => index < 3 || item.own);
  byId("all-boards").hidden = shown.length === played.length;
  setText(byId("own-place"), own && boards.length > CROWD ? ownPlace(own, boards.length) : "");
  drawList(byId("final-boards"), shown, (item) => drawFinalBoard(item, levelOf(game.level).pegs));

  if (notedGame !== game.id) {
    notedGame = game.id;
    byId("ranking-note").hidden = true;
    if (own) showRankingNote(game, own);
  }
}

/**
 * @param {State} state
 * @param {Board[]} boards in order of place
 * @param {Board | undefined} own
 */
function headline(state, boards, own) {
  const [first] = boards;
  if (own && boards.length === 1) return own.status === "resigned" ? gettext("You resigned") : outcomeOf(own);
  if (first?.status !== "won") return gettext("Nobody cracked the code");
  if (first === own) return ngettext("You win in %(count)s row", "You win in %(count)s rows", first.rows.length);
  const name = nameOf(state, first.seat);
  return ngettext("%(name)s wins in %(count)s row", "%(name)s wins in %(count)s rows", first.rows.length, { name });
}

/**
 * @param {State} state
 * @param {Game} game
 */
function subtitle(state, game) {
  const endings = {
    host: state.format.hosted && gettext("Ended by the host"),
    time_limit: gettext("Time ran out"),
    quiet: gettext("Ended after a long silence"),
  };
  const kind = state.format.scored
    ? gettext("Game %(number)s", { number: game.number })
    : gameData.kinds[state.room.kind];
  return [kind, levelOf(game.level).name, new Map(Object.entries(endings)).get(game.ending ?? "")]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Board} own
 * @param {number} all
 */
function ownPlace(own, all) {
  const place = own.status === "won" && gettext("Place %(place)s of %(all)s", { place: own.place ?? all, all });
  return gettext("You: %(result)s", { result: [outcomeOf(own), place].filter(Boolean).join(" · ") });
}

/** @param {{board: Board, name: string, kind: string, total: number | null, own: boolean}} item */
function drawStanding({ board, own, total, ...seat }) {
  const won = board.status === "won";
  const rows = ngettext("%(count)s row", "%(count)s rows", board.rows.length);
  return el(
    won && board.place === 1 ? "li.first" : "li",
    {},
    el("span.place", {}, won || board.place !== 1 ? String(board.place) : "–"), // nobody is first without a win
    el("span.tags", {}, ...drawName(seat), own && el("span.tag.accent", {}, gettext("you"))),
    el("span.outcome", {}, won ? `${rows} · ${clockText(board.time_ms ?? 0)}` : outcomeOf(board)),
    total !== null && el("span.points", {}, ngettext("%(count)s point", "%(count)s points", total)),
    !!total && el("span.gained", {}, gettext("+%(points)s this game", { points: board.points ?? 0 })),
  );
}

/**
 * @param {{board: Board, name: string, kind: string}} item
 * @param {number} slots
 */
function drawFinalBoard({ board, ...seat }, slots) {
  const time = board.status === "won" ? ` · ${clockText(board.time_ms ?? 0)}` : "";
  return el(
    "div.card",
    {},
    el("h2", {}, ...drawName(seat)),
    el("p.dim", {}, outcomeOf(board) + time),
    el(
      "ol.small-board",
      {},
      ...board.rows.map((row) => el("li", {}, row.pegs && drawPegs(row.pegs), drawHint(row, slots))),
    ),
  );
}

/**
 * @param {Game} game
 * @param {Board} own
 */
async function showRankingNote(game, own) {
  const response = await fetch(`/games/${game.replay}/standing/`).catch(() => null);
  if (!response?.ok) return;
  /** @type {{notes: string[], guest: boolean, leaderboard: string}} */
  const { notes, guest, leaderboard } = await response.json();
  if (notedGame !== game.id || !notes.length) return;
  streak = (game.day && notes[0]) || "";
  const link =
    guest && own.status === "won"
      ? el("a", { href: `/accounts/signup/?next=/r/${config.code}/` }, gettext("Sign up to keep it"))
      : el("a", { href: leaderboard }, gettext("See the leaderboard"));
  const note = byId("ranking-note");
  note.replaceChildren(el("p", {}, notes.join(" ")), link);
  note.hidden = false;
}

/**
 * Hints without colours, and the site's address without the room's.
 * @param {State} state
 * @param {Game} game
 * @param {Board} board
 */
function sharedText(state, game, board) {
  const level = levelOf(game.level);
  const place = game.boards.length > 1 && board.status === "won" && `#${board.place}/${game.boards.length}`;
  const title = ["Codebreaker", gameData.kinds[state.room.kind], game.day, level.name, outcomeOf(board), place];
  const rows = board.rows.map((row) =>
    markersOf(row, level.pegs)
      .map((marker) => SHARED_MARKERS[marker])
      .join(""),
  );
  const link = new URL(game.day ? `/daily/${game.level}/` : "/", config.inviteLink);
  return [title.filter(Boolean).join(" · "), ...rows, streak, link].filter(Boolean).join("\n");
}
