// Who is in the room, and what the host or they themselves can do about it.

import { all, byId, closest, drawList, el, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawIcon } from "../../lib/pegs.js";
import { config } from "../config.js";
import { ask, confirmed } from "../notices.js";
import { drawName, nameOf } from "../words.js";

/** @import { Send, State } from "../state.js" */

const SHORT_LIST = 8;

const lockBoxes = all(document, "[name=locked]", HTMLInputElement);

/**
 * @param {() => State | null} currentState
 * @param {Send} send
 */
export function wirePeople(currentState, send) {
  const watch = byId("watch-instead", HTMLInputElement);
  watch.addEventListener("change", () => send({ type: "watch", watching: watch.checked }));
  for (const box of lockBoxes) box.addEventListener("change", () => send({ type: "lock", locked: box.checked }));

  byId("add-bot").addEventListener("click", (event) => {
    const strength = closest(event, "[data-strength]")?.dataset.strength;
    if (strength) send({ type: "add_bot", strength });
  });

  byId("rename").addEventListener("click", async () => {
    const [field, state] = [byId("new-name", HTMLInputElement), currentState()];
    if (state) field.value = nameOf(state, state.you);
    if (await ask("rename-dialog")) send({ type: "rename", name: field.value });
  });

  document.addEventListener("click", async (event) => {
    const [seat, state] = [Number(closest(event, "[data-manage]")?.dataset.manage), currentState()];
    if (!seat || !state) return;
    if (state.seat(seat)?.kind === "bot") return send({ type: "remove", seat });
    const name = nameOf(state, seat);
    byId("seat-menu-title").textContent = name;
    for (const button of all(document, "[value=hand_over]", HTMLElement))
      button.hidden = state.room.owner !== state.you;
    const type = await ask("seat-menu");
    const removal = () =>
      confirmed(
        gettext("Remove %(name)s?", { name }),
        gettext("They cannot take a seat here again."),
        gettext("Remove"),
      );
    if (type && (type !== "remove" || (await removal()))) send({ type, seat });
  });
}

/** @param {State} state */
export function drawPeople(state) {
  const { room, you, isHost } = state;
  const seated = state.seats.filter((seat) => seat.seated);
  const scored = seated.some((seat) => seat.points > 0);
  // In a long list, your own name comes first.
  const first = seated.length > SHORT_LIST && config.view === "seat" ? you : null;
  const items = seated
    .sort((a, b) => Number(b.id === first) - Number(a.id === first) || b.points - a.points)
    .map((seat) => ({
      ...seat,
      scored,
      managed: isHost && seat.id !== you && seat.id !== room.owner,
      marks: [
        config.strengths[seat.strength ?? ""]?.toLowerCase(),
        seat.id === you && gettext("you"),
        seat.id === room.owner && gettext("host"),
        seat.id === room.host && seat.id !== room.owner && gettext("acting host"),
        seat.watching && gettext("watching"),
        !seat.online && gettext("away"),
      ],
    }));

  const list = byId(state.game?.phase === "playing" ? "seats-in-game" : "seats");
  drawList(list, items, (seat) => {
    const [bot, name] = [seat.kind === "bot", seat.name];
    const label = bot ? gettext("Remove %(name)s", { name }) : gettext("Manage %(name)s", { name });
    const manage = { type: "button", id: `${list.id}-${seat.id}`, "data-manage": seat.id, "aria-label": label };
    return el(
      "li",
      {},
      el(seat.online ? "span.presence.online" : "span.presence"),
      el(
        "span.tags",
        {},
        ...drawName(seat),
        ...seat.marks.map((mark) => mark && el("span.tag", {}, mark)),
        seat.ready && el("span.tag.accent", {}, gettext("ready")),
      ),
      seat.scored && el("span.points", {}, ngettext("%(count)s point", "%(count)s points", seat.points)),
      seat.managed && el("button.icon-button", manage, drawIcon(bot ? "close" : "more")),
    );
  });

  const own = state.seat(you);
  setText(byId("people-title"), gettext("In the room: %(count)s", { count: seated.length }));
  byId("own-seat").hidden = !own;
  byId("rename").hidden = own?.kind !== "guest";
  byId("watch-instead", HTMLInputElement).checked = own?.watching === true;
  byId("lock-in-game").hidden = byId("add-bot").hidden = !isHost;
  for (const box of lockBoxes) box.checked = room.locked;
}
