// The room between games: its heading and the main button.

import { byId, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { config } from "../config.js";
import { ask } from "../notices.js";
import { hostAwayText, nameOf, roomTitle, settingsText } from "../words.js";
import { wireInvitation } from "./invitation.js";
import { needText } from "./need.js";
import { drawOffers, hasMissed } from "./offers.js";
import { teamsText } from "./teams.js";

/** @import { Game, Send, State } from "../state.js" */

const ROOM_BESIDE_THE_RESULTS = matchMedia("(min-width: 52rem)");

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
  wireInvitation();
}

/** @param {State} state */
export function drawLobby(state) {
  const game = hasMissed(state) ? null : state.game;
  byId("lobby").classList.toggle("after-game", game !== null);
  byId("lobby").classList.toggle("hosting", state.isHost);
  foldEveryone(state, game);
  if (config.view !== "screen") {
    byId("results").hidden = byId("boards-played").hidden = !game || game.called_off === true;
    byId("share-results").hidden = true;
    drawOffers(state);
  }
  if (!game && state.format.public) {
    setText(byId("lobby-title"), gettext("Looking for rivals…"));
    drawGathering(state.gathersUntil ?? 0);
  } else if (!game) {
    setText(byId("lobby-title"), roomTitle(state));
    setText(byId("lobby-subtitle"), "");
  }
  drawActionBar(state);
}

/** @type {number | null | undefined} */
let foldedFor;

/**
 * Once for each game, so that it then stays as the player leaves it.
 * @param {State} state
 * @param {Game | null} game
 */
function foldEveryone(state, game) {
  const everyone = byId("everyone", HTMLDetailsElement);
  everyone.hidden = !state.format.shared && state.boards.length < 2;
  if (foldedFor === (game?.id ?? null)) return;
  foldedFor = game?.id ?? null;
  everyone.open = !game || game.called_off === true || ROOM_BESIDE_THE_RESULTS.matches;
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
  setText(byId("next-settings"), needText(state) || settingsText(state));
  byId("next-game").classList.toggle("has-need", state.match?.need !== undefined);
  setText(byId("not-counted"), notCountedText(state));
  setText(
    byId("lobby-status"),
    [turnsText(state), hostAwayText(state) || teamsText(state) || statusText(state)].join(" ").trim(),
  );
}

/** @param {State} state */
function notCountedText(state) {
  const reasons = new Map([
    ["just_for_fun", gettext("Just for fun, so Skill does not change.")],
    ["teams", gettext("In teams, Skill does not change.")],
    ["level", gettext("This level has no Skill leaderboard.")],
    ["setter", gettext("A player sets the code, so Skill does not change.")],
    ["first_to_crack", gettext("The fastest wins, so Skill does not change.")],
  ]);
  const hasHeadStart = state.seat(state.you)?.head_start;
  return (
    reasons.get(state.room.unranked ?? "") ??
    (hasHeadStart ? gettext("You have a head start, so your Skill does not change.") : "")
  );
}

/** @param {State} state */
function startText({ game, match, room }) {
  if (match?.over) return gettext("Rematch");
  if (match && match.round + 1 === match.rounds && room.secret_by !== "turns") return gettext("Last round");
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

/**
 * Someone who joins during a match's last round still gets a turn, and everyone should know why it goes on.
 * @param {State} state
 */
function turnsText(state) {
  if (!state.isMidRound) return "";
  return gettext("Still to set a code: %(names)s.", { names: state.stillToSet.map((seat) => seat.name).join(", ") });
}
