// Who is in the room, with the running score once there is one.

import { byId, drawList, el, part, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { drawIcon } from "../../lib/pegs.js";
import { config } from "../config.js";
import { toast } from "../notices.js";
import { drawAvatar, drawName, listedPersonAt, personAt } from "../persons.js";
import { headStartText, hostAwayText } from "../words.js";

/** @import { Seat, State } from "../state.js" */

/** @type {{owner: number | null, host: number | null} | null} */
let hosting = null;

/** @param {State} state */
export function drawPeople(state) {
  const seated = state.seats.filter((seat) => seat.seated);
  const gone = config.view === "screen" ? [] : state.seats.filter((seat) => !seat.seated && seat.match_place);
  const listed = [...seated, ...gone];
  const onScreen = config.view === "screen";
  // A big screen and a pupil are shown only the leaders' points, in the standings.
  const showsScore = !onScreen && !state.isPupil;
  /** @type {(a: Seat, b: Seat) => number} */
  const byScore = (a, b) => b.points - a.points || (a.match_place ?? 0) - (b.match_place ?? 0);
  listed.sort((a, b) => (showsScore ? byScore(a, b) : a.name.localeCompare(b.name)));
  const scored = showsScore && !state.room.teams && (state.match !== null || seated.some((seat) => seat.points > 0));
  const inDialog = state.isRunning || (onScreen && state.game !== null);
  // Among guests alone the mark says nothing. Beside accounts, it says that anyone could have taken that name.
  const markGuests = seated.some((seat) => seat.kind === "account");
  const items = listed.map((seat) => ({
    id: seat.id,
    team: seat.seated ? seat.team : null,
    person: (inDialog ? personAt : listedPersonAt)(state, seat.id),
    own: seat.id === state.you,
    away: !seat.online,
    ready: seat.ready,
    points: scored ? seat.points : null,
    marks: [markGuests && seat.kind === "guest" && gettext("guest"), ...marksOf(state, seat)],
    menu: menuOf(state, seat),
  }));

  const list = byId(inDialog ? "seats-in-game" : "seats");
  byId(inDialog ? "seats" : "seats-in-game").replaceChildren();
  const hadFocus = list.contains(document.activeElement);
  /** @param {(typeof items)[number]} item */
  const drawSeat = ({ id, person, own, away, ready, points, marks, menu }) => {
    const button = { type: "button", id: `${list.id}-${id}`, "data-manage": id, "aria-label": menu };
    const total = points !== null && ngettext("%(count)s point", "%(count)s points", points);
    const [name, botTag] = drawName(person);
    return el(
      `li${own ? ".own" : ""}${away ? ".away" : ""}`,
      { "data-seat": id },
      drawAvatar(person),
      name,
      el(
        "span.tags",
        {},
        botTag,
        ...marks.map((mark) => mark && el("span.tag", {}, mark)),
        ready && el("span.tag.accent", {}, gettext("ready")),
      ),
      total && el("span.points", { role: "img", "aria-label": total }, String(points)),
      menu && el("button.manage", button, drawIcon(person.bot ? "close" : "pencil")),
    );
  };
  const cards = config.teams.slice(0, state.room.teams ?? 0).map((title, team) => ({ title, team }));
  const inNoCard = items.filter(({ team }) => team === null || team >= cards.length);
  drawList(list, [...cards, ...inNoCard], (item) => ("title" in item ? drawTeamCard(item) : drawSeat(item)));
  for (const { team } of cards) {
    const members = items.filter((item) => item.team === team);
    drawList(part(list, `[data-team="${team}"] ul`), members, drawSeat);
  }

  if (hadFocus && !list.contains(document.activeElement)) list.focus(); // that seat has gone

  const count = seated.filter((seat) => seat.online).length;
  setText(byId("people-title"), gettext("In the room: %(count)s", { count }));
  drawRemoved(state);
  tellOfHosting(state);
}

/**
 * @param {State} state
 * @param {Seat} seat
 */
function marksOf({ you, room }, seat) {
  return [
    config.strengths[seat.strength ?? ""]?.toLowerCase(),
    seat.id === you && gettext("you"),
    seat.id === room.owner && gettext("host"),
    seat.id === room.host && seat.id !== room.owner && gettext("acting host"),
    seat.head_start > 0 && headStartText(seat.head_start),
    seat.learning && gettext("learning…"),
    seat.watching && gettext("watching"),
    !seat.online && (seat.seated ? gettext("away") : gettext("has left")),
  ];
}

/**
 * The name of the seat's button, if it has one.
 * @param {State} state
 * @param {Seat} seat
 */
function menuOf(state, { id, name, kind, removed }) {
  if (removed) return "";
  if (id === state.you) return gettext("Your seat");
  if (!state.mayArrange || id === state.room.owner) return "";
  return kind === "bot" ? gettext("Remove %(name)s", { name }) : gettext("Manage %(name)s", { name });
}

/** @param {State} state */
function drawRemoved({ removed }) {
  byId("removed").hidden = removed.length === 0;
  drawList(byId("removed-seats"), removed, ({ id, name }) => {
    const button = el("button.button", { type: "button", "data-readmit": id }, gettext("Let back in"));
    return el("li.title-row", {}, el("bdi.name", { translate: "no" }, name), button);
  });
}

/** @param {State} state */
function tellOfHosting(state) {
  const { owner, host } = state.room;
  if (hosting && hosting.owner !== owner && state.isOwner) toast(gettext("You are now the host."));
  else if (hosting && hosting.host !== host && host !== owner) toast(hostAwayText(state));
  hosting = { owner, host };
}

/** @param {{title: string, team: number}} card */
function drawTeamCard({ title, team }) {
  return el("li.team-card", { "data-team": team }, el("h3", {}, title), el("ul", { "aria-label": title }));
}
