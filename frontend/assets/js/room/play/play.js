// A game, around the board: the bar, the race, and what the player can do besides playing.

import { byId, setText } from "../../lib/dom.js";
import { levelName } from "../../lib/game-data.js";
import { gettext } from "../../lib/i18n.js";
import { followPreferences, preferences, savePreferences } from "../../lib/preferences.js";
import { playSound } from "../../lib/sound.js";
import { config } from "../config.js";
import { drawLastGame } from "../last-game.js";
import { drawStages } from "../screen/stages.js";
import { nameOf, roundText } from "../words.js";
import { drawClock } from "./clock.js";
import { drawCoveredBoards } from "./covered-boards.js";
import { drawFinale, isCelebrating } from "./finale.js";
import { drawLanes } from "./lanes.js";
import { drawSetting } from "./setting.js";
import { drawWatching } from "./watching.js";

/** @import { State } from "../state.js" */

const SMALL_LEVELS = ["starter", "easy"];

const sound = byId("sound");
followPreferences(() => sound.setAttribute("aria-pressed", String(preferences.sound)));
sound.addEventListener("click", () => {
  savePreferences({ sound: !preferences.sound });
  playSound("hint");
});

/** @param {State} state */
export function drawPlay(state) {
  const { game, ownBoard: board } = state;
  if (!game) return;
  const open = board?.status === "playing";
  const { mustSet } = state;
  const alone = mustSet || state.boards.every((other) => state.isOwn(other));

  const play = byId("play");
  const isWatching = state.knowsTheCode && state.format.shared && !alone && !isCelebrating(state);
  const before = play.dataset.role;
  play.dataset.role = mustSet ? "setting" : open ? "playing" : isWatching ? "knowing" : board ? "finished" : "watching";
  byId("watch").hidden = !isWatching;
  play.classList.toggle("alone", alone);
  play.classList.toggle("few-tools", SMALL_LEVELS.includes(game.level));
  const absent = state.boards.some((other) => other.status === "playing" && !state.seat(other.seat)?.online);
  play.classList.toggle("held-up", absent);
  byId("board").hidden = (!board && !mustSet) || isWatching;
  byId("race").hidden = alone || isWatching;
  byId("controls").hidden = !open && !mustSet;
  byId("notebook").hidden = !open;
  byId("sidelines").hidden = open || mustSet || !state.isRunning;
  const awaited = state.boardOf(state.you)?.status === "playing" || (state.isBeingSet && game.setter === state.you);
  byId("board-elsewhere").hidden = !awaited || open || mustSet;

  const ownTeamName = game.teams && board ? nameOf(state, state.ownSide) : "";
  setText(
    byId("game-title"),
    ownTeamName || roundText(state) || config.difficulties[game.difficulty ?? ""] || levelName(game.level),
  );
  const row = (board?.rows.length ?? 0) + 1;
  const progress = open ? gettext("Row %(row)s of %(rows)s", { row, rows: game.rules.rows }) : "";
  setText(byId("progress"), (ownTeamName && roundText(state)) || progress);
  play.classList.toggle("being-set", state.isBeingSet && !mustSet);
  drawSetting(state, game);
  (state.onScreen ? drawStages : drawLanes)(state, game);
  drawCoveredBoards(state, game);
  drawFinale(state, game);
  if (isWatching) {
    byId("finale").hidden = true;
    drawWatching(state);
    if (before === "finished") byId("watch-title").focus({ preventScroll: true });
  }
  drawLastGame(state);
  drawClock(state);
}
