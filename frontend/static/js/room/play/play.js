// A game, around the board: the bar, the race, and what the player can do besides playing.

import { byId, setText } from "../../lib/dom.js";
import { levelOf } from "../../lib/game-data.js";
import { gettext } from "../../lib/i18n.js";
import { followPreferences, preferences, savePreferences } from "../../lib/preferences.js";
import { playSound } from "../../lib/sound.js";
import { drawLastGame } from "../last-game.js";
import { repeatsText, settingsText } from "../words.js";
import { drawClock } from "./clock.js";
import { drawFinale } from "./finale.js";
import { drawLanes } from "./lanes.js";
import { drawWatched } from "./watched.js";

/** @import { State } from "../state.js" */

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
  const alone = state.boards.every((other) => other === board);

  const play = byId("play");
  play.dataset.role = open ? "playing" : board ? "finished" : "watching";
  play.classList.toggle("alone", alone);
  const absent = state.boards.some((other) => other.status === "playing" && !state.seat(other.seat)?.online);
  play.classList.toggle("held-up", absent);
  byId("board").hidden = !board;
  byId("race").hidden = alone;
  byId("controls").hidden = byId("notebook").hidden = !open;
  byId("sidelines").hidden = open || !state.isRunning;
  byId("board-elsewhere").hidden = board !== undefined || state.boardOf(state.you)?.status !== "playing";

  setText(byId("game-title"), levelOf(game.level).name);
  const row = (board?.rows.length ?? 0) + 1;
  setText(byId("progress"), open ? gettext("Row %(row)s of %(rows)s", { row, rows: game.rules.rows }) : "");
  setText(byId("game-facts"), `${settingsText(state)}. ${repeatsText(game.level)}`);
  drawLanes(state, game);
  drawWatched(state, game);
  drawFinale(state, game);
  drawLastGame(state);
  drawClock(state);
}
