// What a player can do about their own seat, and the host about the others'.

import { byId, closest, el, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { config } from "../config.js";
import { ask, askName, confirmed, toast } from "../notices.js";
import { nameOf } from "../words.js";
import { offerTeams } from "./teams.js";

/** @import { Seat, Send, State } from "../state.js" */

const STAY_HIDDEN = 2;

/**
 * @param {() => State | null} currentState
 * @param {Send} send
 */
export function wireSeatMenus(currentState, send) {
  document.addEventListener("click", (event) => {
    const { manage, readmit } = closest(event, "[data-manage], [data-readmit]")?.dataset ?? {};
    const state = currentState();
    const seat = state?.seat(Number(manage));
    if (readmit) {
      send({ type: "readmit", seat: Number(readmit) });
      byId("settings", HTMLDialogElement).close();
      const isShut = state?.room.locked && !config.inGroup;
      toast(
        isShut
          ? gettext("They can join again once you unlock the room.")
          : gettext("They can join again with the room's link."),
      );
    }
    if (!state || !seat) return;
    offerHeadStart(state, seat, send);
    offerTeams(state, seat, send);
    byId("watch-instead").hidden = !state.format.hosted;
    byId("rename").hidden = seat.kind !== "guest" || state.format.public;
    if (seat.id === state.you) manageOwn(seat, send);
    else if (seat.kind === "bot") send({ type: "remove", seat: seat.id });
    else manageOther(state, seat, send);
  });
}

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {Send} send
 */
function offerHeadStart(state, seat, send) {
  const select = byId(seat.id === state.you ? "own-head-start" : "their-head-start", HTMLSelectElement);
  const choices = Array.from({ length: state.room.rules.pegs - STAY_HIDDEN + 1 }, (_, pegs) =>
    el("option", { value: pegs }, pegs ? ngettext("%(count)s peg", "%(count)s pegs", pegs) : gettext("None")),
  );
  select.replaceChildren(...choices);
  select.value = String(seat.head_start);
  select.onchange = () => send({ type: "head_start", seat: seat.id, pegs: Number(select.value) });
  select.parentElement?.toggleAttribute(
    "hidden",
    !state.mayArrange || state.isRunning || seat.watching || state.room.teams !== null,
  );
}

/**
 * @param {Seat} seat
 * @param {Send} send
 */
async function manageOwn(seat, send) {
  byId("elsewhere").hidden = seat.kind !== "guest";
  setText(byId("watch-instead"), seat.watching ? gettext("Play the next game") : gettext("Watch instead of playing"));
  const choice = await ask("own-seat");
  if (choice === "watch") send({ type: "watch", watching: !seat.watching });
  const name = choice === "rename" && (await askName(gettext("Change name"), seat.name));
  if (name) send({ type: "rename", name });
}

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {Send} send
 */
async function manageOther(state, seat, send) {
  const name = nameOf(state, seat.id);
  setText(byId("seat-menu-title"), name);
  byId("hand-over").hidden = !state.isOwner || config.inGroup;
  byId("remove-seat").hidden = config.inGroup && !state.isOwner;
  const type = await ask("seat-menu");
  if ((type === "hand_over" || type === "remove") && (await confirmed(...question(type, name))))
    send({ type, seat: seat.id });
}

/**
 * @param {string} type
 * @param {string} name
 * @returns {[string, string, string]}
 */
function question(type, name) {
  if (type === "hand_over") {
    return [gettext("Make %(name)s the host?", { name }), gettext("Only they can give it back."), gettext("Make host")];
  }
  const cost = gettext("Their name leaves every screen, and they stay out until the host lets them back in Settings.");
  return [gettext("Remove %(name)s?", { name }), cost, gettext("Remove")];
}
