// The room between games: its heading, the invitation, the settings and the main button.

import { all, byId, setText } from "../../lib/dom.js";
import { levelOf } from "../../lib/game-data.js";
import { gettext } from "../../lib/i18n.js";
import { copyText, hasShareSheet, openShareSheet } from "../../lib/sharing.js";
import { drawActions } from "../actions.js";
import { config } from "../config.js";
import { ask, confirmed, toast } from "../notices.js";
import { nameOf, settingsText } from "../words.js";
import { drawResults, wireResults } from "./results.js";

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
    if (mustAsk && !state?.seat(state.you)?.watching) {
      const answer = await ask("play-too");
      if (!answer) return;
      if (answer === "watch") send({ type: "watch", watching: true });
      else mustAsk = false;
    }
    send({ type: "start" });
  });
  byId("ready").addEventListener("click", () => send({ type: "ready", ready: byId("ready").ariaPressed !== "true" }));
  wireResults(currentState);
  if (document.getElementById("room-settings")) {
    wireInvitation();
    wireSettings(send);
  }
}

/** @param {State} state */
export function drawLobby(state) {
  byId("results").hidden = !state.game;
  if (state.game) {
    drawResults(state, state.game);
  } else {
    const host = nameOf(state, state.room.owner);
    setText(
      byId("lobby-title"),
      state.room.owner === null ? gettext("An empty room") : gettext("%(host)s's room", { host }),
    );
    setText(byId("lobby-subtitle"), settingsText(state));
  }
  if (state.format.hosted) drawSettings(state);
  drawActionBar(state);
  drawActions(state);
}

function wireInvitation() {
  byId("copy-link").addEventListener("click", async () => {
    if (await copyText(config.inviteLink)) return toast(gettext("Link copied"));
    byId("invite-link", HTMLInputElement).select();
    toast(gettext("Copy the selected link."));
  });
  byId("copy-link-in-game").addEventListener("click", async () => {
    toast((await copyText(config.inviteLink)) ? gettext("Link copied") : config.inviteLink);
  });
  const share = byId("share-link");
  share.hidden = !hasShareSheet;
  share.addEventListener("click", () =>
    openShareSheet({ text: gettext("Race me at Codebreaker!"), url: config.inviteLink }),
  );
}

/** @param {Send} send */
function wireSettings(send) {
  byId("room-settings").addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) {
      send({
        type: "configure",
        [target.name]: target.name === "time_limit" ? Number(target.value) || null : target.value,
      });
    } else if (target instanceof HTMLInputElement && target.name === "hide_hints") {
      send({ type: "configure", hide_hints: target.checked });
    }
  });
  byId("reset-score").addEventListener("click", async () => {
    const asked = confirmed(gettext("Reset the score?"), gettext("Everyone goes back to 0 points."), gettext("Reset"));
    if (await asked) send({ type: "reset_score" });
  });
}

/** @param {State} state */
function drawSettings({ room, seats, isHost }) {
  const form = byId("room-settings");
  form.hidden = !isHost;
  const values = new Map(Object.entries(room));
  for (const select of all(form, "select", HTMLSelectElement)) {
    const value = String(values.get(select.name) ?? "");
    if (select.value !== value) select.value = value;
  }
  for (const box of all(form, "[name=hide_hints]", HTMLInputElement)) box.checked = room.hide_hints;
  byId("reset-score").hidden = seats.every((seat) => seat.points === 0);
}

/** @param {State} state */
function drawActionBar(state) {
  const own = state.seat(state.you);
  const [start, ready] = [byId("start"), byId("ready")];
  const once = state.format.attempts !== "any";
  start.hidden = !state.isHost || once;
  byId("play-more").hidden = !once;
  byId("to-settings").hidden = !(state.isHost && state.format.hosted);
  setText(start, state.game ? gettext("Play again") : gettext("Start the race"));
  ready.hidden = state.isHost || !own || own.watching || config.view === "screen";
  ready.ariaPressed = String(own?.ready === true);
  byId("take-seat").hidden = own !== undefined || config.view === "screen";
  setText(byId("lobby-status"), state.format.hosted ? statusText(state) : "");
}

/** @param {State} state */
function statusText(state) {
  const { host } = state.room;
  if (!state.isHost) {
    const waiting = host === null ? "" : gettext("Waiting for %(host)s to start.", { host: nameOf(state, host) });
    return state.game ? `${waiting} ${settingsText(state)}` : waiting;
  }
  const others = state.seats.filter((seat) => seat.seated && !seat.watching && seat.id !== state.you);
  const people = others.filter((seat) => seat.kind !== "bot");
  if (!others.length) return gettext("Nobody else is here yet.");
  const ready = people.filter((seat) => seat.ready).length;
  const readiness = people.length ? gettext("Ready: %(ready)s of %(all)s", { ready, all: people.length }) : "";
  return `${levelOf(state.room.level).name}\n${readiness}`.trim();
}
