// Everyone's place after a game. There is no DOM in here.

import { scorersOf } from "../sides.js";

/** @import { Seat, State } from "../state.js" */
/**
 * @typedef {object} Line
 * @property {number} seat
 * @property {number | null} place
 * @property {number} points
 * @property {number} before the points before this game
 * @property {number} placesUp
 * @property {number} linesUp
 */

/**
 * Whether this game's own places say it all, because no points came before it.
 * @param {State} state
 */
export function isSingleGame(state) {
  // Changing the teams starts their score afresh, and leaves only the last game to show.
  if (state.game?.teams && !state.teamScores.length) return true;
  return !state.format.hosted || (!state.match && scoreOf(state).every(({ before }) => before === 0));
}

/**
 * @param {State} state
 * @returns {Line[]} none for a game alone
 */
export function standingsOf(state) {
  const lines = isSingleGame(state) ? placesInTheGame(state) : scoreOf(state);
  return lines.length > 1 || state.game?.setter !== null || state.match ? lines : [];
}

/**
 * The running score. A match that is over has the places that the server gave, whoever has left since.
 * @param {State} state
 * @returns {Line[]}
 */
export function scoreOf(state) {
  const isFinal = state.match?.over === true;
  const seats = scorersOf(state).filter((seat) => isInTheScore(state, seat));
  const before = (/** @type {Seat} */ seat) => Math.max(0, seat.points - (state.boardOf(seat.id)?.points ?? 0));
  const latest = (/** @type {Seat} */ seat) => state.boardOf(seat.id)?.place ?? Infinity;
  const placeBy = (/** @type {(seat: Seat) => number} */ points, /** @type {Seat} */ seat) =>
    1 + seats.filter((other) => points(other) > points(seat)).length;
  const placeOf = (/** @type {Seat} */ seat) =>
    isFinal ? (seat.match_place ?? null) : placeBy(({ points }) => points, seat);
  seats.sort((a, b) => (placeOf(a) ?? Infinity) - (placeOf(b) ?? Infinity) || latest(a) - latest(b) || a.id - b.id);
  const earlierOrder = seats.toSorted((a, b) => before(b) - before(a));
  const hadPoints = seats.some((seat) => before(seat) > 0);
  return seats.map((seat, index) => {
    const place = placeOf(seat);
    return {
      seat: seat.id,
      place,
      points: seat.points,
      before: before(seat),
      placesUp: hadPoints && place ? placeBy(before, seat) - place : 0,
      linesUp: earlierOrder.indexOf(seat) - index,
    };
  });
}

/**
 * A pupil sees the upper half, and their own line.
 * @param {State} state
 * @param {Line[]} lines
 */
export function shownTo(state, lines) {
  const named = upperHalf(lines);
  return state.isPupil ? lines.filter((line) => named.includes(line) || line.seat === state.ownSide) : lines;
}

/** @param {Line[]} lines */
export function upperHalf(lines) {
  return lines.slice(0, Math.ceil(lines.length / 2)).filter(({ place, points }) => place !== null && points > 0);
}

/**
 * @param {State} state
 * @param {Seat} seat
 */
function isInTheScore(state, seat) {
  if (seat.removed) return false;
  if (seat.match_place || state.boardOf(seat.id)) return true;
  const onlySets = state.room.secret_by === "host" && seat.id === state.game?.setter;
  return seat.seated && !state.match?.over && (seat.points > 0 || !(seat.watching || onlySets));
}

/**
 * @param {State} state
 * @returns {Line[]}
 */
function placesInTheGame(state) {
  return state.boardsByPlace.map(({ seat, place = null, status, points = 0 }) => ({
    seat,
    place: status === "won" || place !== 1 ? place : null, // nobody is first without a win
    points,
    before: 0,
    placesUp: 0,
    linesUp: 0,
  }));
}
