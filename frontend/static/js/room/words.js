// Phrases that several parts of the page share.

import { el } from "../lib/dom.js";
import { gameData, levelOf } from "../lib/game-data.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @import { Board, Seat, State } from "./state.js" */

/**
 * @param {State} state
 * @param {number | null} seat
 */
export function nameOf(state, seat) {
  return state.seat(seat)?.name || gettext("Former player");
}

/**
 * A name with its mark, wherever a person is listed.
 * @param {Pick<Seat, "name" | "kind"> | undefined} seat
 */
export function drawName(seat) {
  const mark = { guest: gettext("guest"), bot: gettext("bot") }[seat?.kind ?? ""];
  return [el("bdi.name", {}, seat?.name || gettext("Former player")), mark && el(`span.tag.${seat?.kind}`, {}, mark)];
}

/** @param {Board} board */
export function outcomeOf({ status, rows }) {
  if (status === "won") return ngettext("Cracked in %(count)s row", "Cracked in %(count)s rows", rows.length);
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
export function settingsText({ room, format }) {
  return [
    levelOf(room.level).name,
    format.hosted ? gameData.modes[room.mode] : gameData.kinds[room.kind],
    room.time_limit && gettext("Time limit %(time)s", { time: clockText(room.time_limit * 1000) }),
    room.hide_hints && gettext("Rivals' hints hidden"),
    room.locked && gettext("Locked"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string} level */
export function repeatsText(level) {
  const copies = levelOf(level).max_repeats;
  if (copies === 1) return gettext("No colour appears twice in the code.");
  return gettext("A colour can appear up to %(copies)s times in the code.", { copies });
}
