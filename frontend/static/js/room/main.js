// The room's page: messages change the state, and the state is drawn.

import { byId, el, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { wireActions } from "./actions.js";
import { OwnBoard } from "./board/own-board.js";
import { config } from "./config.js";
import { Connection } from "./connection.js";
import { drawLobby, wireLobby } from "./lobby/lobby.js";
import { drawPeople, wirePeople } from "./lobby/people.js";
import { toast, whisper } from "./notices.js";
import { narrate } from "./play/narrator.js";
import { drawClock, drawPlay } from "./play/play.js";
import { drawPractice, wirePractice } from "./play/practice.js";
import { State } from "./state.js";
import { nameOf } from "./words.js";

/** @import { Message, Send } from "./state.js" */

const CLOCK_MS = 200;

/** @type {State | null} */
let state = null;
let lastRefusal = "";
let leaving = false;

const connection = new Connection(`/ws/r/${config.code}/`, receive, showStatus);
const ownBoard = new OwnBoard((guess) => connection.send(guess));

/** @type {Send} */
function send(message) {
  if (connection.send(message)) leaving = message.type === "leave";
  else toast(gettext("You are not connected just now. Try again in a moment."));
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "state") {
    // The seat was given up, here or in another tab. The room's own address says what comes next.
    if (config.view === "seat" && message.you === null && state)
      return leaving ? location.assign("/") : location.reload();
    state = new State(message);
    ownBoard.resend(state);
  } else if (message.type === "error") {
    lastRefusal = config.refusals[message.code] ?? message.message;
    if (!ownBoard.refused(message.code) && state) toast(lastRefusal);
    if (message.code === "wrong_row") connection.send({ type: "sync" });
  } else if (!state || message.type === "pong") {
    return;
  } else if (message.type === "reaction") {
    const [name, words] = [nameOf(state, message.seat), `: ${config.reactions[message.reaction]}`];
    if (state.game?.phase === "playing") whisper(el("bdi.name", {}, name), words);
    else toast(name + words);
  } else if (message.version === state.version + 1) {
    state.apply(message);
  } else if (message.version > state.version) {
    connection.send({ type: "sync" });
  }
  draw();
}

function draw() {
  if (!state) return;
  const playing = state.game?.phase === "playing";
  const arriving = byId(playing ? "play" : "lobby").hidden;
  byId("waiting").hidden = true;
  byId("play").hidden = !playing;
  byId("lobby").hidden = playing;
  document.body.classList.toggle("playing", playing);

  if (arriving) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (playing) drawPlay(state);
  else drawLobby(state);
  ownBoard.draw(state);
  if (state.format.coached) drawPractice(state);
  if (state.format.shared) drawPeople(state);
  narrate(state);
  if (arriving) {
    scrollTo(0, 0);
    if (playing) ownBoard.focus();
    else byId("lobby-title").focus();
  }
}

/** @param {import("./connection.js").Status} status */
function showStatus(status) {
  if (status === "signed_out") return location.reload();
  const banner = byId("connection");
  banner.hidden = status === "online" || status === "ended";
  if (status === "ended") {
    state = null;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    document.body.classList.remove("playing");
    byId("play").hidden = byId("lobby").hidden = true;
    byId("waiting").hidden = byId("waiting-exit").hidden = false;
    byId("toasts").replaceChildren();
    setText(byId("waiting-title"), lastRefusal);
  } else if (status === "blocked") {
    setText(banner, gettext("This network seems to block live connections (WebSockets). Try another network."));
  } else if (status !== "online") {
    setText(banner, status === "refused" ? lastRefusal : gettext("Reconnecting…"));
  }
}

const currentState = () => state;
wireActions(currentState, send);
wireLobby(currentState, send);
if (document.getElementById("seats")) wirePeople(currentState, send);
if (document.getElementById("coach")) wirePractice(ownBoard);
setInterval(() => {
  if (state?.game?.phase === "playing" && drawClock(state)) draw();
}, CLOCK_MS);
