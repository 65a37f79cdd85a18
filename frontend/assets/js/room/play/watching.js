// For someone who knows the code: one rival's board at a time, with the row that they are building.

import { fitRows } from "../../board/fitting.js";
import { all, byId, closest, drawList, el, part, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { colourName, drawHint, drawPeg, drawPegs } from "../../lib/pegs.js";
import { readJson } from "../../lib/requests.js";
import { config } from "../config.js";
import { drawAvatar, drawName, personAt } from "../persons.js";
import { sideOf } from "../sides.js";
import { nameOf, outcomeOf } from "../words.js";
import { raceOrder } from "./closeness.js";
import { draftOf } from "./drafts.js";
import { threatsTo } from "./threats.js";

/** @import { Peg } from "../../lib/pegs.js" */
/** @import { Drafted } from "../../protocol.js" */
/** @import { Board, Game, Row, State } from "../state.js" */

/** A board that has just ended stays in view for this long. */
const LINGER_MS = 2500;

/** The board in view, and whether it was in play when it was chosen. */
let chosen = { game: 0, seat: 0, wasPlaying: false };
let lingering = 0;
let askedAbout = "";
let drawAll = () => {};

/** @param {() => void} draw */
export function wireWatching(draw) {
  drawAll = draw;
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(byId("watch-table"));
  byId("watch-tabs").addEventListener("click", (event) => {
    const tab = closest(event, "[data-seat]");
    if (!tab) return;
    clearTimeout(lingering);
    chosen = { game: chosen.game, seat: Number(tab.dataset.seat), wasPlaying: tab.dataset.status === "playing" };
    draw();
  });
}

/** @param {State} state */
export function drawWatching(state) {
  const { game } = state;
  const rivals = state.boards.filter((board) => !state.isOwn(board));
  const board = game && choose(state, game, rivals);
  if (!game || !board) return;
  drawHead(state, game);
  drawTabs(state, rivals, board);
  drawBoard(state, board);
  askTheCoach(state, game, board);
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Board[]} rivals
 */
function choose(state, game, rivals) {
  const current = rivals.find((board) => chosen.game === game.id && board.seat === chosen.seat);
  if (current && chosen.wasPlaying && current.status !== "playing") {
    chosen.wasPlaying = false;
    lingering = setTimeout(moveOn, LINGER_MS);
  }
  if (current) return current;
  const playing = raceOrder(state, game).flatMap(({ board }) => (board.status === "playing" ? [board] : []));
  const present = playing.filter((board) => !state.isAbsent(board));
  const threats = state.ownBoard ? threatsTo(state.ownBoard, present).threats : [];
  const next = threats[0] ?? present[0] ?? playing[0] ?? rivals[0];
  if (next) chosen = { game: game.id, seat: next.seat, wasPlaying: next.status === "playing" };
  return next;
}

function moveOn() {
  chosen.seat = 0;
  drawAll();
}

/**
 * @param {State} state
 * @param {Game} game
 */
function drawHead(state, game) {
  const own = state.ownBoard;
  const whose = game.drawn ? gettext("A code drawn at random") : gettext("Your code");
  setText(byId("watch-title"), own ? gettext("Cracked in %(rows)s!", { rows: own.rows.length }) : whose);
  const ofASetter = game.drawn
    ? gettext("Your time ran out, so this code was drawn at random.")
    : gettext("They are cracking your code.");
  setText(byId("watch-standing"), own ? standingText(state, own) : ofASetter);
  drawList(byId("watch-code"), [game.secret ?? own?.rows.at(-1)?.pegs ?? []], drawPegs);
}

/**
 * @param {State} state
 * @param {Board} own
 */
function standingText(state, own) {
  const { place, threats } = threatsTo(own, state.boards);
  const [name = "", other = ""] = threats.map(({ seat }) => nameOf(state, seat));
  const soFar = place > 1 ? `${gettext("You are number %(place)s", { place })}. ` : "";
  const count = { count: threats.length };
  if (threats.length > 2 && state.game?.teams) return soFar + gettext("%(count)s teams can still beat you.", count);
  if (threats.length > 2) return soFar + gettext("%(count)s players can still beat you.", count);
  if (other) return soFar + gettext("%(name)s and %(other)s can still beat you.", { name, other });
  if (name) return soFar + gettext("Only %(name)s can still beat you.", { name });
  return soFar || gettext("Nobody here can beat you now!");
}

/**
 * Each is made once and then only updated, so that it keeps the focus.
 * @param {State} state
 * @param {Board[]} rivals
 * @param {Board} inView
 */
function drawTabs(state, rivals, inView) {
  const tabs = byId("watch-tabs");
  const items = rivals.map(({ seat }) => ({ seat, person: personAt(state, seat) }));
  drawList(tabs, items, ({ seat, person }) => {
    const words = el("span.words", {}, el("span.who", {}, ...drawName(person)), el("small.status"));
    const clock = el("span.seconds", { "data-clock-of": seat, "aria-hidden": "true" });
    return el("button", { type: "button", "data-seat": seat }, drawAvatar(person), words, clock);
  });
  all(tabs, "button", HTMLElement).forEach((tab, index) => {
    const board = rivals[index];
    if (!board) return;
    if (board === inView && tab.ariaPressed !== "true") tab.scrollIntoView({ block: "nearest", inline: "nearest" });
    tab.ariaPressed = String(board === inView);
    tab.dataset.status = board.status;
    setText(part(tab, ".status"), statusOf(state, board));
  });
}

/**
 * @param {State} state
 * @param {Board} board
 */
function statusOf(state, board) {
  if (board.status === "won") return `✓ ${ngettext("%(count)s row", "%(count)s rows", board.rows.length)}`;
  return board.status === "playing" && !state.seat(board.seat)?.online ? gettext("away") : outcomeOf(board);
}

/**
 * @param {State} state
 * @param {Board} board
 */
function drawBoard(state, board) {
  const scroller = byId("watch-board");
  const [list, number] = [byId("watch-rows"), board.rows.length + 1];
  scroller.ariaLabel = gettext("The board of %(name)s", { name: nameOf(state, board.seat) });
  const rows = [
    ...board.given.map((row) => ({ row, number: 0 })),
    ...board.rows.map((row, n) => ({ row, number: n + 1 })),
  ];
  const before = `${list.dataset.seat} ${list.childElementCount}`;
  list.dataset.seat = String(board.seat);
  drawList(list, rows, (item) => drawRow(item.number, item.row));

  const building = byId("watch-draft");
  const pegs = draftOf(state, board.seat);
  building.hidden = board.status !== "playing";
  building.ariaLabel = `${gettext("Row %(row)s", { row: number })}: ${pegs.map(colourName).join(", ")}`;
  const cells = [{ number }, ...pegs.map((peg, slot) => ({ peg, slot }))];
  drawList(building, cells, (cell) => ("peg" in cell ? drawPeg(cell.peg) : el("span.number", {}, String(number))));
  if (before !== `${board.seat} ${rows.length}`) fit();
}

function fit() {
  const [board, slots] = [byId("watch-board"), byId("watch-draft").childElementCount - 1];
  fitRows(board, { slots, played: byId("watch-rows").childElementCount, hasCode: false });
  board.scrollTop = board.scrollHeight;
}

/**
 * @param {number} number 0 for a head start
 * @param {Row} row
 */
function drawRow(number, row) {
  /** @type {Peg[]} */
  const pegs = row.shown ?? row.pegs ?? [];
  const spoken = el("span.sr-only", {}, pegs.map(colourName).join(", "));
  const label = el("span.number", {}, number ? String(number) : "+", spoken);
  return el("li.row.seen.fresh", { "data-number": number }, label, ...pegs.map(drawPeg), drawHint(row, pegs.length));
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Board} board
 */
async function askTheCoach(state, game, board) {
  const about = `${game.id} ${board.seat} ${board.rows.length} ${board.status}`;
  if (about === askedAbout) return;
  askedAbout = about;
  const [count, remark] = [byId("watch-count"), byId("watch-remark")];
  setText(count, board.status === "playing" ? gettext("Counting the codes…") : outcomeOf(board));
  setText(remark, "");
  if (board.status !== "playing") return;
  const seat = game.boards.find((one) => one.status === "playing" && sideOf(state, one.seat) === board.seat)?.seat;
  const answer = await readJson(`${config.path}watched/?seat=${seat}`);
  if (about !== askedAbout) return;
  if (answer?.game !== game.id || answer.rows !== board.rows.length) return setText(count, outcomeOf(board));
  setText(count, ngettext("%(count)s code left", "%(count)s codes left", answer.codes_left));
  const rows = { row: answer.rows, earlier: answer.went_against };
  if (rows.earlier) setText(remark, gettext("Row %(row)s does not fit the hint of row %(earlier)s.", rows));
}
