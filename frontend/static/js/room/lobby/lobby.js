// The room between games: its heading and the main button.

import { byId, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { config } from "../config.js";
import { ask } from "../notices.js";
import { wireDiscussion } from "../screen/discussion.js";
import { drawSummary } from "../screen/summary.js";
import { hostAwayText, nameOf, settingsText } from "../words.js";
import { wireInvitation } from "./invitation.js";
import { drawPodium } from "./podium.js";
import { drawHeading, drawResults, wireResults } from "./results.js";
import { wireSharing } from "./sharing.js";

/** @import { Send, State } from "../state.js" */

/**
 * @param {() => State | null} currentState
 * @param {Send} send
 */
export function wireLobby(currentState, send) {
  let mustAsk = config.view === "screen";
  byId("start").addEventListener("click", async () => {
    // The big screen has no board, and a board that nobody plays holds up the race.
    const state = currentState();
    if (mustAsk && !state?.seat(state.you)?.watching && state?.room.secret_by !== "host") {
      const answer = await ask("play-too");
      if (!answer) return;
      if (answer === "watch") send({ type: "watch", watching: true });
      else mustAsk = false;
    }
    send({ type: "start" });
  });
  byId("ready").addEventListener("click", () => send({ type: "ready", ready: byId("ready").ariaPressed !== "true" }));
  wireResults(currentState);
  wireSharing(currentState);
  wireInvitation();
  if (config.view === "screen") wireDiscussion(currentState);
}

/** @param {State} state */
export function drawLobby(state) {
  byId("lobby").classList.toggle("after-game", state.game !== null);
  byId("lobby").classList.toggle("hosting", state.isHost);
  byId("results").hidden = byId("boards-played").hidden =
    !state.game || state.game.called_off === true || config.view === "screen";
  if (state.game) drawHeading(state, state.game);
  if (state.game && config.view === "screen") {
    drawSummary(state, state.game);
  } else if (state.game) {
    drawResults(state, state.game);
    if (state.format.hosted) drawPodium(state);
  } else if (state.format.public) {
    setText(byId("lobby-title"), gettext("Looking for rivals…"));
    drawGathering(state.gathersUntil ?? 0);
  } else {
    const host = nameOf(state, state.room.owner);
    setText(
      byId("lobby-title"),
      state.room.owner === null ? gettext("An empty room") : gettext("%(host)s's room", { host }),
    );
  }
  drawActionBar(state);
}

/** @param {number} until */
export function drawGathering(until) {
  const seconds = Math.max(1, Math.ceil((until - performance.now()) / 1000));
  setText(byId("lobby-subtitle"), gettext("It starts in %(seconds)s s, with bots if nobody comes.", { seconds }));
}

/** @param {State} state */
function drawActionBar(state) {
  const own = state.seat(state.you);
  const [start, ready] = [byId("start"), byId("ready")];
  const once = state.format.attempts !== "any";
  start.hidden = !state.isHost || once;
  const hasNothingToShare = byId("play-more").matches(".share-results") && !state.ownBoard?.rows.length;
  byId("play-more").hidden = !once || state.game === null || hasNothingToShare;
  byId("go-home").hidden = !hasNothingToShare;
  setText(start, startText(state));
  ready.hidden = !state.format.hosted || state.isHost || !own || own.watching || config.view === "screen";
  ready.ariaPressed = String(own?.ready === true);
  byId("take-seat").hidden = !state.format.hosted || own !== undefined || config.view === "screen";
  byId("next-game").hidden = !state.format.hosted;
  setText(byId("next-settings"), settingsText(state));
  setText(byId("lobby-status"), hostAwayText(state) || statusText(state));
}

/** @param {State} state */
function startText({ game, match, room }) {
  if (match?.over) return gettext("Rematch");
  if (match) return room.secret_by === "turns" ? gettext("Next turn") : gettext("Next round");
  if (room.rounds) return gettext("Start the match");
  if (game) return gettext("Play again");
  return room.secret_by === "server" ? gettext("Start the race") : gettext("Start the game");
}

/** @param {State} state */
function statusText(state) {
  const { host } = state.room;
  if (!state.isHost)
    return host === null ? "" : gettext("Waiting for %(host)s to start.", { host: nameOf(state, host) });
  const others = state.seats.filter((seat) => seat.seated && !seat.watching && seat.id !== state.you);
  const people = others.filter((seat) => seat.kind !== "bot");
  if (!others.length) return gettext("Nobody else is here yet.");
  const ready = people.filter((seat) => seat.ready).length;
  return people.length ? gettext("Ready: %(ready)s of %(all)s", { ready, all: people.length }) : "";
}
