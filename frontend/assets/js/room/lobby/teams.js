// The host's tools for teams, between games.

import { byId, el } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { config } from "../config.js";
import { mayEndScore } from "./score.js";

/** @import { Seat, Send, State } from "../state.js" */

const USUAL_SIZE = 5;
const FEWEST_FOR_TWO_TEAMS = 4;

/**
 * @param {() => State | null} currentState
 * @param {Send} send
 */
export function wireTeams(currentState, send) {
  document.getElementById("shuffle")?.addEventListener("click", async () => {
    const state = currentState();
    if (state && (await mayEndScore(state))) send({ type: "shuffle_teams" });
  });
}

/**
 * Two or three people are one team, against a bot. Someone alone is still waiting for the others.
 * @param {State} state
 * @param {Send} send
 */
export function chooseTeams(state, send) {
  const people = playersOf(state).filter(({ kind }) => kind !== "bot").length;
  const areFew = people > 1 && people < FEWEST_FOR_TWO_TEAMS;
  send({ type: "configure", teams: areFew ? 1 : Math.max(2, Math.ceil(people / USUAL_SIZE)) });
  if (areFew && playersOf(state).length === people) send({ type: "add_bot", strength: "steady" });
}

/** @param {State} state */
export function drawTeamTools(state) {
  const tools = document.getElementById("team-tools");
  if (tools) tools.hidden = !state.room.teams || !state.mayArrange;
  byId("lobby").classList.toggle("in-teams", state.room.teams !== null);
}

/**
 * What keeps the teams from starting, if anything does.
 * @param {State} state
 */
export function teamsText(state) {
  const count = state.room.teams ? playersOf(state).filter(({ team }) => team === null).length : 0;
  return count
    ? ngettext("%(count)s player needs a team. Add a team.", "%(count)s players need a team. Add a team.", count)
    : "";
}

/**
 * In a seat's menu, in place of the head start.
 * @param {State} state
 * @param {Seat} seat
 * @param {Send} send
 */
export function offerTeams(state, seat, send) {
  const select = byId(seat.id === state.you ? "own-team" : "their-team", HTMLSelectElement);
  const others = playersOf(state).filter(({ id }) => id !== seat.id);
  const choices = config.teams.slice(0, state.room.teams ?? 0).map((name, team) => {
    const isFull = others.filter((other) => other.team === team).length >= config.teamSize;
    return el(
      "option",
      { value: team, disabled: isFull ? "" : null },
      isFull ? gettext("%(name)s (full)", { name }) : name,
    );
  });
  select.replaceChildren(...choices);
  select.value = String(seat.team);
  select.onchange = () => send({ type: "set_team", seat: seat.id, team: Number(select.value) });
  const isOffered = state.room.teams && state.mayArrange && !state.isRunning && !seat.watching;
  select.parentElement?.toggleAttribute("hidden", !isOffered);
}

/** @param {State} state */
function playersOf({ seats }) {
  return seats.filter((seat) => seat.seated && !seat.watching);
}
