// A code that a person sets, and who is choosing it.

import { byId, drawList, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { drawAvatar, personAt } from "../persons.js";
import { nameOf } from "../words.js";

/** @import { Game, State } from "../state.js" */

/**
 * @param {State} state
 * @param {Game} game
 */
export function drawSetting(state, game) {
  setText(byId("submit"), state.mustSet ? gettext("Set the code") : gettext("Submit row"));
  byId("setting").hidden = !state.mustSet;
  byId("choosing").hidden = !state.isBeingSet || state.mustSet;
  drawList(byId("chooser"), state.isBeingSet ? [personAt(state, game.setter)] : [], drawAvatar);
  setText(byId("choosing-text"), state.isBeingSet ? choosingText(state) : "");
}

/** @param {State} state */
export function choosingText(state) {
  return gettext("%(name)s is choosing the code…", { name: nameOf(state, state.game?.setter ?? null) });
}
