// Who races whom. In a team game, each team of people stands in for a player: it has a seat and a board, under an id
// below zero. So lanes, standings and the projector speak of teams without knowing of them. There is no DOM in here.

/** @import { Board, Seat, State } from "./state.js" */

/** Someone who drops out keeps the rows so far, so a team's own board is the one that went furthest. */
const HOW_FAR = ["resigned", "unfinished", "lost", "playing", "won"];

/** @param {number} team */
export function idOfTeam(team) {
  return -1 - team;
}

/**
 * The id that a seat's results go under: its team's in the latest game, or else its own. A bot keeps its own.
 * @param {State} state
 * @param {number | null} seat
 */
export function sideOf(state, seat) {
  const team = state.game?.teams?.find(({ seats }) => seat !== null && seats.includes(seat));
  return team && state.seat(seat)?.kind !== "bot" ? idOfTeam(team.team) : seat;
}

/**
 * @param {State} state
 * @param {number} id
 * @returns {Seat}
 */
export function seatOfTeam(state, id) {
  const team = idOfTeam(id);
  const members = membersOf(state, team);
  const { points = 0, match_place } = state.teamScores.find((score) => score.team === team) ?? {};
  const [online, seated] = [members.some((seat) => seat.online), members.some((seat) => seat.seated)];
  const unused = { face: 0, watching: false, ready: false, learning: false, head_start: 0 };
  const name = state.teamNames[team] ?? "";
  return { id, number: team + 1, name, kind: "team", team, online, seated, points, match_place, ...unused };
}

/**
 * Those who played the latest game in it.
 * @param {State} state
 * @param {number} team
 */
export function membersOf(state, team) {
  const seats = state.game?.teams?.find((one) => one.team === team)?.seats ?? [];
  return state.seats.filter((seat) => !seat.removed && (seats.length ? seats.includes(seat.id) : seat.team === team));
}

/**
 * @param {State} state
 * @param {number} id
 * @returns {Board | undefined}
 */
export function boardOfTeam(state, id) {
  const boards = state.game?.boards.filter((board) => sideOf(state, board.seat) === id) ?? [];
  const [best] = boards.sort(
    (a, b) =>
      HOW_FAR.indexOf(b.status) - HOW_FAR.indexOf(a.status) ||
      b.rows.length - a.rows.length ||
      Number(b.seat === state.you) - Number(a.seat === state.you),
  );
  return best && { ...best, seat: id, name: undefined };
}

/**
 * Everyone who may have a line in the score.
 * @param {State} state
 */
export function scorersOf(state) {
  if (!state.game?.teams || !state.teamScores.length) return state.seats;
  const scores = new Map(state.teamScores.map((score) => [score.team, score]));
  const teams = [...scores.keys()].filter((team) => team < (state.room.teams ?? 0));
  const bots = state.seats.filter((seat) => seat.kind === "bot");
  return [...teams.map((team) => seatOfTeam(state, idOfTeam(team))), ...bots];
}
