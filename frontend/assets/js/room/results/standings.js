// Between rounds, bars. After a match or a single game, a podium and then the other places.

import { byId, drawList, el, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawAvatar, drawName, personAt, personOn } from "../persons.js";
import { clockText, outcomeOf } from "../words.js";
import { isSingleGame } from "./places.js";
import { drawSteps, STEPS, stepsByPoints, stepsOf } from "./podium.js";

/** @import { Person } from "../persons.js" */
/** @import { State } from "../state.js" */
/** @import { Line } from "./places.js" */

const LINES_IN_VIEW = 8;
const COUNT_FROM_MS = 500;
const COUNT_FOR_MS = 900;

/**
 * @param {State} state
 * @param {Line[]} lines
 */
export function drawStandings(state, lines) {
  const [isSingle, steps] = [isSingleGame(state), podiumOf(state, lines)];
  drawSteps(byId("podium"), steps);
  const hasBars = !isSingle && !state.match?.over;
  const most = Math.max(1, ...lines.map(({ points }) => points));
  const rest = lines.filter(({ seat }) => !steps.some((step) => step.seat === seat));
  const items = rest.map((line) => {
    const board = state.boardOf(line.seat);
    const person = isSingle && board ? personOn(state, board) : personAt(state, line.seat);
    const about = { person, own: line.seat === state.ownSide, outcome: outcomeText(state, line.seat) };
    return { line, ...about, most: hasBars ? most : 0, hasTotal: !isSingle, game: state.game?.id };
  });
  const list = byId("standings");
  list.hidden = items.length === 0;
  list.classList.toggle("with-bars", hasBars);
  list.classList.toggle("long", items.length > LINES_IN_VIEW);
  list.tabIndex = items.length > LINES_IN_VIEW ? 0 : -1;
  list.ariaLabel = isSingle
    ? gettext("This game")
    : state.match?.over
      ? gettext("Final score")
      : gettext("Running score");
  drawList(list, items, drawLine);
}

/**
 * @param {State} state
 * @param {Line[]} lines
 */
export function podiumOf(state, lines) {
  if (!isSingleGame(state)) return state.match?.over ? stepsByPoints(state, lines).slice(0, STEPS) : [];
  const winners = state.boardsByPlace.filter((board) => board.status === "won");
  const steps = stepsOf(state, winners).slice(0, STEPS);
  return steps.filter((step) => lines.some(({ seat }) => seat === step.seat));
}

/**
 * @param {State} state
 * @param {number} seat
 */
function outcomeText(state, seat) {
  const board = state.boardOf(seat);
  if (state.match?.over) return state.seat(seat)?.match_place ? "" : gettext("has left");
  if (!board) return seat === state.game?.setter ? gettext("made this code") : "";
  const rows = ngettext("%(count)s row", "%(count)s rows", board.rows.length);
  return board.status === "won" ? `${rows} · ${clockText(board.time_ms ?? 0)}` : outcomeOf(board);
}

/** @param {{line: Line, person: Person, own: boolean, outcome: string, most: number, hasTotal: boolean}} item */
function drawLine({ line, person, own, outcome, most, hasTotal }) {
  const { seat, place, points, before, placesUp, linesUp } = line;
  const total = el("b.total", { role: "img", "aria-label": ngettext("%(count)s point", "%(count)s points", points) });
  const climb = ngettext("Up %(count)s place", "Up %(count)s places", placesUp);
  const node = el(
    own ? "li.own" : "li",
    {
      "data-seat": seat,
      "data-tint": person.tint,
      "data-team": person.team ?? null,
      "aria-current": own ? "true" : null,
    },
    el("span.place", {}, String(place ?? "–")),
    drawAvatar(person),
    el(
      "span.words",
      {},
      el("span.who", {}, ...drawName(person)),
      el("span.outcome", {}, outcome),
      most > 0 && el("i.bar"),
    ),
    most > 0 && placesUp > 0 && el("span.climb", { role: "img", "aria-label": climb }, `▲${placesUp}`),
    most > 0 && el("span.gained", {}, `+${points - before}`),
    hasTotal && total,
  );
  const shares = { "--share": points / (most || 1), "--share-before": before / (most || 1), "--lines-up": linesUp };
  for (const [name, value] of Object.entries(shares)) node.style.setProperty(name, String(value));
  countUp(total, most && !matchMedia("(prefers-reduced-motion)").matches ? before : points, points);
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {number} from
 * @param {number} to
 */
function countUp(node, from, to) {
  setText(node, String(from));
  for (let value = from + 1; value <= to; value++)
    setTimeout(() => setText(node, String(value)), COUNT_FROM_MS + (COUNT_FOR_MS * (value - from)) / (to - from));
}
