// Phrases that several parts of the page share.

import { gameData, levelName } from "../lib/game-data.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { config } from "./config.js";

/** @import { Board, State } from "./state.js" */

/**
 * @param {State} state
 * @param {number | null} seat
 */
export function nameOf(state, seat) {
  return state.seat(seat)?.name || gettext("Former player");
}

/**
 * A finished game keeps the name that it was played under.
 * @param {State} state
 * @param {Board} board
 */
export function nameOn(state, board) {
  return board.name ?? nameOf(state, board.seat);
}

/** @param {Board} board */
export function outcomeOf({ status, rows, absent, timed_out }) {
  if (absent) return gettext("Absent");
  if (status === "won") return ngettext("Cracked in %(count)s row", "Cracked in %(count)s rows", rows.length);
  if (timed_out) return gettext("Out of time");
  if (status === "lost") return gettext("Out of rows");
  if (status === "resigned") return gettext("Resigned");
  return status === "playing" ? gettext("Row %(row)s", { row: rows.length + 1 }) : gettext("Unfinished");
}

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** @param {State} state */
export function settingsText(state) {
  const { room, format } = state;
  const sizes = gettext("%(pegs)s pegs, %(colours)s colours, %(rows)s rows", { ...room.rules });
  const ways = new Map([
    ["turns", gettext("Taking turns")],
    ["host", gettext("The host's code")],
  ]);
  return [
    format.hosted && (room.teams ? config.ways.teams : (ways.get(room.secret_by) ?? config.ways.server)),
    room.level === "custom" ? sizes : levelName(room.level),
    room.rounds && ngettext("%(count)s round", "%(count)s rounds", room.rounds),
    format.hosted ? gameData.modes[room.mode] : kindText(state),
    room.time_limit && gettext("Time limit %(time)s", { time: clockText(room.time_limit * 1000) }),
    room.hide_hints && gettext("Rivals' hints hidden"),
    room.locked && gettext("Locked"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Who runs the room while its host is away.
 * @param {State} state
 */
export function hostAwayText(state) {
  const { host, owner } = state.room;
  if (!state.format.hosted || state.seat(owner)?.online !== false) return "";
  const values = { owner: nameOf(state, owner), host: nameOf(state, host) };
  if (host === owner && state.seat(state.you)?.kind === "pupil") return gettext("%(owner)s is away.", values);
  if (host === owner) return gettext("%(owner)s is away. Someone will stand in as host within a minute.", values);
  if (state.isHost) return gettext("%(owner)s is away, so you act as host.", values);
  return gettext("%(owner)s is away, so %(host)s acts as host.", values);
}

/** @param {State} state */
export function kindText({ room, game }) {
  if (game?.difficulty) return `${gameData.kinds[room.kind]} · ${config.difficulties[game.difficulty]}`;
  return game?.day_number ? gettext("Daily code #%(number)s", { number: game.day_number }) : gameData.kinds[room.kind];
}

/** @param {State} state */
export function roundText({ match }) {
  return match ? gettext("Round %(round)s of %(rounds)s", { round: match.round, rounds: match.rounds }) : "";
}

/** @param {number} pegs */
export function headStartText(pegs) {
  return ngettext("head start of %(count)s peg", "head start of %(count)s pegs", pegs);
}

/** @param {State} state */
export function roomTitle(state) {
  const { title, owner } = state.room;
  return (
    title || (owner === null ? gettext("An empty room") : gettext("%(host)s's room", { host: nameOf(state, owner) }))
  );
}
