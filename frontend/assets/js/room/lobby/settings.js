// The host's settings: the few in the lobby, and the sheet that has them all.

import { all, byId, closest, setText } from "../../lib/dom.js";
import { ngettext } from "../../lib/i18n.js";
import { mayEndMatch, mayEndScore, mayResetScore } from "./score.js";
import { chooseTeams } from "./teams.js";

/** @import { AddBot, Configure } from "../../protocol.js" */
/** @import { Send, State } from "../state.js" */

const FORMS = "#room-settings, #quick-settings, #team-tools";
const NUMBERS = ["time_limit", "rounds", "teams"];

/**
 * @param {() => State | null} currentState
 * @param {Send} send
 */
export function wireSettings(currentState, send) {
  document.addEventListener("click", async (event) => {
    const [way, state] = [closest(event, "[data-way]")?.dataset.way, currentState()];
    if (!way || !state || way === wayOf(state.room)) return;
    if (!(await (way === "teams" ? mayEndScore : mayEndMatch)(state))) return;
    if (way === "teams") return chooseTeams(state, send);
    send({
      type: "configure",
      teams: null,
      secret_by: /** @type {Configure["secret_by"]} */ (way),
      rounds: way === "turns" ? roundsOfTurns(state) : null,
    });
  });
  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLElement && target.matches(`:is(${FORMS}) [name]`))) return;
    const state = currentState();
    if (target instanceof HTMLInputElement) {
      if (target.name === "title") send({ type: "set_title", title: target.value });
      else if (target.name === "locked") send({ type: "lock", locked: target.checked });
      else if (target.name === "muted") send({ type: "mute", muted: target.checked });
      else send({ type: "configure", [target.name]: target.checked });
    } else if (target instanceof HTMLSelectElement && target.closest("#own-rules")) {
      const rules = chosenRules();
      if (!state || !keepsItsLevel(state) || (await mayEndMatch(state))) send({ type: "configure", rules });
      else drawSettings(state);
    } else if (target instanceof HTMLSelectElement && state) {
      const value = NUMBERS.includes(target.name) ? Number(target.value) || null : target.value;
      const changesTheTerms =
        ["rounds", "teams"].includes(target.name) || (target.name === "mode" && state.match !== null);
      const asks = changesTheTerms || (target.name === "level" && keepsItsLevel(state));
      if (asks && !(await mayEndMatch(state))) return drawSettings(state);
      send({ type: "configure", [target.name]: value });
      const sheet = byId("settings", HTMLDialogElement);
      if (value === "custom" && !sheet.open) sheet.showModal();
    }
  });
  byId("reset-score").addEventListener("click", async () => {
    if (await mayResetScore()) send({ type: "reset_score" });
  });
  byId("bots").addEventListener("click", (event) => {
    const strength = closest(event, "[data-strength]")?.dataset.strength;
    if (strength) send({ type: "add_bot", strength: /** @type {AddBot["strength"]} */ (strength) });
  });
}

/** @param {State["room"]} room */
function wayOf(room) {
  return room.teams ? "teams" : room.secret_by;
}

/**
 * A round has a game for each player, so more than two need only one.
 * @param {State} state
 */
function roundsOfTurns({ seats }) {
  return seats.filter((seat) => seat.seated && !seat.watching).length > 2 ? 1 : 3;
}

/** @param {State} state */
function keepsItsLevel({ isMidRound, match }) {
  return isMidRound || match?.over === false;
}

/** With enough copies of a colour to fill a code, so that no choice is refused. */
function chosenRules() {
  const chosen = (/** @type {string} */ name) => Number(byId(`rule-${name}`, HTMLSelectElement).value);
  const [pegs, colours] = [chosen("pegs"), chosen("colours")];
  return {
    pegs,
    colours,
    rows: chosen("rows"),
    max_repeats: Math.max(chosen("max_repeats"), Math.ceil(pegs / colours)),
  };
}

/** @param {State} state */
export function drawSettings({ room, seats, mayArrange, isRunning, isOwner }) {
  const form = byId("room-settings");
  const values = new Map(Object.entries({ ...room, ...room.rules }));
  for (const select of all(document, `:is(${FORMS}) select`, HTMLSelectElement)) {
    const value = String(values.get(select.name) ?? "");
    if (select.name === "teams" && !value) continue;
    // A program may have chosen a value that the page does not offer.
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(value));
    if (select.value !== value) select.value = value;
  }
  for (const box of all(form, "[name][type=checkbox]", HTMLInputElement)) box.checked = values.get(box.name) === true;
  for (const title of all(form, "[name=title]:not(:focus)", HTMLInputElement)) title.value = room.title;
  for (const way of all(document, "[data-way]", HTMLElement)) way.ariaPressed = String(way.dataset.way === wayOf(room));
  byId("own-rules").hidden = room.level !== "custom";
  setText(byId("code-count"), ngettext("%(count)s possible code", "%(count)s possible codes", room.codes));
  byId("between-games").hidden = isRunning;
  if (isRunning) byId("about-the-room", HTMLDetailsElement).open = true; // it is all that there is
  byId("reset-score").hidden = isRunning || seats.every((seat) => seat.points === 0);
  for (const button of all(document, ".for-owner", HTMLElement)) button.hidden = !mayArrange;
  for (const link of all(form, "#delete-room", HTMLAnchorElement))
    Object.assign(link, { hidden: !isOwner, href: link.dataset.page }); // the owner can change while the page is open
  if (!mayArrange) form.closest("dialog")?.close();
}
