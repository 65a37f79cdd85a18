// After a break, a guest's tablet may be in other hands. The room asks before it lets them play on as that guest.

import { byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { config } from "./config.js";

/** @import { State } from "./state.js" */

let mustAsk = config.afterABreak;
/** By the wall clock, since the other stops while a tablet sleeps. */
let touchedAt = Date.now();

/** @param {() => State | null} currentState */
export function wireSamePerson(currentState) {
  const notice = () => {
    if (document.hidden) return;
    mustAsk ||= Date.now() - touchedAt > config.breakMs;
    touchedAt = Date.now();
    const state = currentState();
    if (state) askIfSamePerson(state);
  };
  for (const sign of ["pointerdown", "keydown", "visibilitychange"]) document.addEventListener(sign, notice, true);
}

/** @param {State} state */
export function askIfSamePerson(state) {
  const seat = state.seat(state.you);
  if (!mustAsk || config.inGroup || config.view !== "seat" || !state.format.hosted || seat?.kind !== "guest") return;
  mustAsk = false;
  setText(byId("same-person-title"), gettext("Are you %(name)s?", { name: seat.name }));
  byId("same-person", HTMLDialogElement).showModal();
}
