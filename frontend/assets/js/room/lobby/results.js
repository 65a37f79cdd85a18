// A finished game: who won, the secret, its places and every board.

import { byId, drawList, el, setText } from "../../lib/dom.js";
import { levelName } from "../../lib/game-data.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawHint, drawPegs } from "../../lib/pegs.js";
import { config } from "../config.js";
import { drawAvatar, drawName, personOn } from "../persons.js";
import { drawVerdict } from "../verdict.js";
import { clockText, headStartText, kindText, nameOf, nameOn, outcomeOf, roundText } from "../words.js";
import { drawPodium, matchHeadline, tieBreakText } from "./podium.js";
import { showStanding } from "./standing.js";

/** @import { Person } from "../persons.js" */
/** @import { Board, Game, State } from "../state.js" */

const CROWD = 6;

let shownFor = "";
/** @type {number | null} a crowd's boards are folded away until asked for */
let unfoldedGame = null;

/** @param {() => State | null} currentState */
export function wireResults(currentState) {
  byId("all-boards").addEventListener("click", () => {
    const state = currentState();
    if (!state?.game) return;
    unfoldedGame = state.game.id;
    drawResults(state, state.game);
    byId("final-boards").focus({ preventScroll: true });
  });
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawHeading(state, game) {
  const boards = byPlace(state);
  setText(
    byId("lobby-title"),
    state.match?.over ? matchHeadline(state, state.match) : headline(state, boards, state.ownBoard),
  );
  setText(byId("lobby-subtitle"), tieBreakText(state.match) || subtitle(state, game));
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawResults(state, game) {
  const own = state.ownBoard;
  const boards = byPlace(state);
  drawPodium(state, isContested(state) ? boards : []);
  drawBestBoard(state, game, boards);
  setText(byId("own-place"), own && boards.length > CROWD ? ownPlace(own, boards.length) : "");
  drawButtons(state, game);

  const items = boards.map((board) => ({ board, person: personOn(state, board), own: board === own }));
  byId("standings").hidden = !isContested(state);
  drawList(byId("standings"), items, (item) => drawStanding(item, state.format.hosted));
  const played = items.filter(({ board }) => board.rows.length);
  const shown =
    unfoldedGame === game.id || played.length <= CROWD ? played : played.filter((item, index) => index < 3 || item.own);
  byId("all-boards").hidden = shown.length === played.length;
  drawList(byId("final-boards"), shown, (item) => drawFinalBoard(item, game.rules.pegs, state.format.scored));

  // A removal changes who the rivals are.
  const about = `${game.id} ${boards.length}`;
  if (shownFor === about) return;
  shownFor = about;
  byId("ranking-note").hidden = byId("afterwards").hidden = true;
  setText(byId("own-verdict"), "");
  if (own) showStanding(game);
  if (own?.status === "won") drawVerdict(byId("own-verdict"), game);
}

/**
 * The winner's. If nobody cracked the code, it is shown above the player's own.
 * @param {State} state
 * @param {Game} game
 * @param {Board[]} boards in order of place
 */
function drawBestBoard(state, game, boards) {
  const winner = boards.find((board) => board.status === "won");
  drawList(byId("reveal"), winner ? [] : [game.secret], (secret) =>
    secret
      ? el("div", {}, el("span.dim", {}, gettext("The code")), drawPegs(secret))
      : el("span.dim", {}, gettext("The code stays hidden until its day is over everywhere.")),
  );
  const best = [winner ?? state.ownBoard].flatMap((board) => (board?.rows.length ? [board] : []));
  const isTheirs = winner !== undefined && state.ownBoard !== undefined && winner !== state.ownBoard;
  setText(byId("whose-board"), isTheirs ? gettext("The board of %(name)s", { name: nameOn(state, winner) }) : "");
  drawList(byId("best-board"), best, (board) => drawRows(board, game.rules.pegs));
}

/** @param {State} state */
export function byPlace(state) {
  return state.boards.sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
}

/** @param {State} state */
function isContested(state) {
  return state.boards.length > 1 || state.game?.setter !== null;
}

/**
 * @param {State} state
 * @param {Game} game
 */
function drawButtons({ ownBoard, you, format }, game) {
  const review = byId("review", HTMLButtonElement);
  review.hidden = !ownBoard?.rows.length || !game.secret;
  review.formAction = `/games/${game.replay}/review/${you}/?first`;
  // It is one button to the player. Without a board for the coach to look at, it only opens the page.
  const replay = byId("replay-link", HTMLAnchorElement);
  replay.hidden = !review.hidden;
  replay.href = `/games/${game.replay}/`;
  byId("share-results").hidden =
    !ownBoard?.rows.length || format.coached || config.inGroup || byId("play-more").matches(".share-results");
  setText(
    byId("share-label"),
    format.challengeable && !ownBoard?.given.length ? gettext("Share and challenge") : gettext("Share result"),
  );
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
  if (state.game?.boards.length === 1) {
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
 */
function subtitle(state, game) {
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
  return [kind, levelName(game.level), setter, new Map(Object.entries(endings)).get(game.ending ?? "")]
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

/**
 * @param {{board: Board, person: Person, own: boolean}} item
 * @param {boolean} keepsScore
 */
function drawStanding({ board, person, own }, keepsScore) {
  const won = board.status === "won";
  const rows = ngettext("%(count)s row", "%(count)s rows", board.rows.length);
  return el(
    won && board.place === 1 ? "li.first" : "li",
    {},
    el("span.place", {}, won || board.place !== 1 ? String(board.place) : "–"), // nobody is first without a win
    drawAvatar(person),
    el("span.tags", {}, ...drawName(person), own && el("span.tag.accent", {}, gettext("you"))),
    el("span.outcome", {}, won ? `${rows} · ${clockText(board.time_ms ?? 0)}` : outcomeOf(board)),
    keepsScore && el("span.gained", {}, `+${board.points ?? 0}`),
  );
}

/**
 * @param {{board: Board, person: Person}} item
 * @param {number} slots
 * @param {boolean} scored
 */
function drawFinalBoard({ board, person }, slots, scored) {
  const time = board.status === "won" ? ` · ${clockText(board.time_ms ?? 0)}` : "";
  const headStart = scored && board.given.length ? ` · ${headStartText(board.given.length)}` : "";
  return el(
    "div.card",
    {},
    el("h2", {}, drawAvatar(person), ...drawName(person)),
    el("p.dim", {}, outcomeOf(board) + time + headStart),
    drawRows(board, slots),
  );
}

/**
 * @param {Board} board
 * @param {number} slots
 */
function drawRows(board, slots) {
  const rows = board.rows.map((row, index) =>
    el("li", {}, el("span.number", {}, String(index + 1)), row.pegs && drawPegs(row.pegs), drawHint(row, slots)),
  );
  return el("ol.small-board", { "data-slots": slots }, ...rows);
}
