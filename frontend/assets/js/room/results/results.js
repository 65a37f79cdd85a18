// A finished game: the standings, the secret and every board.

import { byId, drawList, el, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { drawHint, drawPegs } from "../../lib/pegs.js";
import { celebrate } from "../confetti.js";
import { drawAvatar, drawName, personOn } from "../persons.js";
import { drawVerdict } from "../verdict.js";
import { clockText, headStartText, nameOn, outcomeOf } from "../words.js";
import { showMentions } from "./mentions.js";
import { shownTo, standingsOf } from "./places.js";
import { mayShareOwnGame, opensOnPicture } from "./sharing.js";
import { showStanding } from "./skill-note.js";
import { drawStandings } from "./standings.js";

/** @import { Person } from "../persons.js" */
/** @import { Board, Game, State } from "../state.js" */

const CROWD = 6;

let shownGame = 0;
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
export function drawResults(state, game) {
  const own = state.ownBoard;
  const lines = shownTo(state, standingsOf(state));
  const boards = state.boardsByPlace.filter((board) => !state.isPupil || lines.some(({ seat }) => seat === board.seat));
  byId("results").dataset.match = state.match ? (state.match.over ? "over" : "under-way") : "";
  byId("results").classList.toggle("contested", lines.length > 0 && state.format.hosted);
  drawStandings(state, lines);
  drawBestBoard(state, game, state.boardsByPlace);
  drawButtons(state, game);

  const items = boards.map((board) => ({ board, person: personOn(state, board), own: state.isOwn(board) }));
  const played = items.filter(({ board }) => board.rows.length);
  const shown =
    unfoldedGame === game.id || played.length <= CROWD ? played : played.filter((item, index) => index < 3 || item.own);
  byId("all-boards").hidden = shown.length === played.length;
  drawList(byId("final-boards"), shown, (item) => drawFinalBoard(item, game.rules.pegs, state.format.scored));

  if (shownGame !== game.id) {
    shownGame = game.id;
    byId("ranking-note").hidden = byId("afterwards").hidden = true;
    setText(byId("own-verdict"), "");
    if (state.match?.over && state.match.winners.length) celebrate(game.secret ?? []);
  }
  // A removal, a new name or a new account changes what these say. But not under someone who is signing up.
  const people = game.boards.map(({ seat }) => [state.seat(seat)?.name, state.seat(seat)?.kind]);
  const about = JSON.stringify([game.id, state.match?.over, people]);
  if (shownFor === about || byId("results").querySelector("dialog[open]")) return;
  shownFor = about;
  showMentions(state, game);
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
  const isTheirs = winner !== undefined && state.ownBoard !== undefined && !state.isOwn(winner);
  setText(byId("whose-board"), isTheirs ? gettext("The board of %(name)s", { name: nameOn(state, winner) }) : "");
  drawList(byId("best-board"), best, (board) => drawRows(board, game.rules.pegs));
}

/**
 * @param {State} state
 * @param {Game} game
 */
function drawButtons(state, game) {
  const { ownBoard, you, format } = state;
  const review = byId("review", HTMLButtonElement);
  review.hidden = !ownBoard?.rows.length || !game.secret;
  review.formAction = `/games/${game.replay}/review/${you}/?first`;
  // It is one button to the player. Without a board for the coach to look at, it only opens the page.
  const replay = byId("replay-link", HTMLAnchorElement);
  replay.hidden = !review.hidden;
  replay.href = `/games/${game.replay}/`;
  const [isPicture, isOwnGame] = [opensOnPicture(state), mayShareOwnGame(state)];
  byId("share-results").hidden = !(isPicture || isOwnGame) || byId("play-more").matches(".share-results");
  const ofOwnGame =
    format.challengeable && !ownBoard?.given.length ? gettext("Share and challenge") : gettext("Share result");
  setText(byId("share-label"), isPicture ? gettext("Share") : ofOwnGame);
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
