// The room's page: messages change the state, and the state is drawn.

import { all, byId, closest, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { settle } from "../lib/tap-guard.js";
import { noteSeat } from "../site/call-back.js";
import { drawActions, wireActions } from "./actions.js";
import { config } from "./config.js";
import { Connection } from "./connection/connection.js";
import { showInvitationToGroup } from "./lobby/group-invitation.js";
import { drawGathering, drawLobby, wireLobby } from "./lobby/lobby.js";
import { drawPeople } from "./lobby/people.js";
import { wireSeatMenus } from "./lobby/seat-menus.js";
import { drawSettings, wireSettings } from "./lobby/settings.js";
import { wireStreaming } from "./lobby/streaming.js";
import { drawTeamTools, wireTeams } from "./lobby/teams.js";
import { toast } from "./notices.js";
import { drawReactions, showReaction, wireReactions } from "./reactions.js";
import { askIfSamePerson, wireSamePerson } from "./same-person.js";
import { State } from "./state.js";
import { drawTab } from "./tab.js";

/** @import { ClientMessage, ServerMessage as Message } from "../protocol.js" */
/** @import { Change, Send } from "./state.js" */

const CLOCK_MS = 200;
/** The lobby has the line to itself first. */
const FETCH_THE_REST_AFTER_MS = 1500;

/** @type {State | null} */
let state = null;
/** @type {ClientMessage[] | null} what was asked for in the page's own state, until the connection opens or fails */
let held = null;
/** @type {Connection} */
let connection;
/** @type {import("./game.js").GameScreens | null} all that a lobby can do without, once it has been fetched */
let games = null;
/** @type {Promise<void> | null} */
let fetching = null;
let lastRefusal = "";
let leaving = false;
/** The lobby, or which game is on the board. */
let screen = "";

const currentState = () => state;

export function openRoom() {
  state = config.firstState && stateOf(config.firstState);
  held = state && [];
  connection = new Connection(`/r/${config.code}/${config.view === "screen" ? "?screen" : ""}`, receive, showStatus);
  wireActions(currentState, send);
  wireReactions(send);
  wireLobby(currentState, send);
  if (document.getElementById("seats")) {
    wireSeatMenus(currentState, send);
    wireSettings(currentState, send);
    wireTeams(currentState, send);
    wireStreaming();
    wireSamePerson(currentState);
  }
  document.getElementById("try-guide")?.addEventListener("click", () => fetchGames().then(() => games?.openGuide()));
  document.addEventListener("keydown", (event) => {
    if (event.key === "?" && !closest(event, "dialog, input, select")) byId("help", HTMLDialogElement).showModal();
  });
  addEventListener("pagehide", () => {
    if (config.view === "seat" && state?.format.shared) noteSeat(state.you === null || leaving ? null : config.path);
  });
  draw();
  for (const notice of config.notices) toast(notice);
  setTimeout(fetchGames, FETCH_THE_REST_AFTER_MS);
  setInterval(() => {
    if (state?.isRunning) games?.tick(state);
    if (state?.gathersUntil) drawGathering(state.gathersUntil);
  }, CLOCK_MS);
}

function fetchGames() {
  fetching ??= import("./game.js").then(
    ({ GameScreens }) => {
      games = new GameScreens({ currentState, draw, send, sendQuietly: (message) => connection.send(message) });
      if (state) games.resend(state);
      draw();
    },
    () => void setTimeout(reloadOnceOnline, FETCH_THE_REST_AFTER_MS),
  );
  return fetching;
}

/** A browser does not try a failed import again. */
function reloadOnceOnline() {
  if (connection.status === "online") location.reload();
  else setTimeout(reloadOnceOnline, FETCH_THE_REST_AFTER_MS);
}

/** @type {Send} */
function send(message) {
  if (held) held.push(message);
  else if (connection.send(message)) leaving = message.type === "leave";
  else toast(gettext("You are not connected just now. Try again in a moment."));
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "state") {
    // The seat was given up, here or in another tab. The room's own address says what comes next.
    if (config.view === "seat" && message.you === null && state)
      return leaving ? location.assign(byId("way-home", HTMLAnchorElement).href) : location.reload();
    state = stateOf(message);
    games?.resend(state);
  } else if (message.type === "error") {
    const wasDeleted = message.code === "no_such_room" && state !== null;
    lastRefusal = wasDeleted
      ? gettext("This room has been deleted.")
      : (config.refusals[message.code] ?? message.message);
    if (!games?.refused(message.code) && state) toast(lastRefusal);
    if (["wrong_row", "not_your_turn"].includes(message.code)) connection.send({ type: "sync" });
  } else if (!state || message.type === "pong") {
    return;
  } else if (message.type === "draft") {
    return games?.showDraft(state, message);
  } else if (message.type === "reaction") {
    showReaction(state, message);
  } else if (message.type === "group_kept") {
    showInvitationToGroup();
  } else {
    follow(state, message);
  }
  draw();
}

/**
 * @param {State} state
 * @param {Change} change
 */
function follow(state, change) {
  if (change.version === state.version + 1) state.apply(change);
  // Whoever cracks the code may now see the colours that the others have played.
  const cracked = change.type === "row" && change.seat === state.you && change.status === "won";
  if (change.version > state.version || cracked) connection.send({ type: "sync" });
}

function draw() {
  if (!state) return;
  if (state.game && !games) return void fetchGames();
  games?.follow(state);
  const playing = state.isRunning || games?.isHolding(state) === true;
  const before = screen;
  screen = playing ? `game ${state.game?.id} ${state.mustSet}` : "lobby";
  byId("waiting").hidden = true;
  byId("play").hidden = !playing;
  byId("lobby").hidden = playing;
  document.body.classList.toggle("playing", playing);

  if (before && before !== screen) {
    closeDialogs();
    settle();
  }
  if (!playing) drawLobby(state);
  games?.draw(state, playing);
  if (state.format.shared) drawPeople(state);
  if (state.format.shared) drawSettings(state);
  if (state.format.hosted) drawTeamTools(state);
  drawActions(state);
  drawReactions(state);
  drawTab(state);
  if (before !== screen) {
    scrollTo(0, 0);
    if (playing) games?.focus();
    else byId("lobby-title").focus();
  }
  askIfSamePerson(state);
}

/** @param {import("./connection/connection.js").Status} status */
function showStatus(status) {
  if (status === "signed_out") return location.replace(`${config.path}?signed_out`);
  const early = held ?? [];
  held = null;
  for (const message of early) send(message);
  const banner = byId("connection");
  banner.hidden = status === "online" || status === "ended";
  if (status === "ended") {
    state = null;
    closeDialogs();
    settle();
    drawTab(state);
    document.body.classList.remove("playing");
    byId("play").hidden = byId("lobby").hidden = true;
    byId("waiting").hidden = byId("waiting-exit").hidden = false;
    byId("toasts").replaceChildren();
    setText(byId("waiting-title"), lastRefusal);
  } else if (status !== "online") {
    setText(banner, status === "refused" ? lastRefusal : gettext("Reconnecting…"));
  }
}

function closeDialogs() {
  for (const dialog of all(document, "dialog:not(#same-person)", HTMLDialogElement)) dialog.close();
}

/** @param {ConstructorParameters<typeof State>[0]} message */
function stateOf(message) {
  return Object.assign(new State(message, config.view === "screen"), { teamNames: config.teams });
}
