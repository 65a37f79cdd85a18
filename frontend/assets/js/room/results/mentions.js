// A round's highlight, or a match's awards.

import { byId, el } from "../../lib/dom.js";
import { gettext, ngettext, numberText } from "../../lib/i18n.js";
import { readOnceWorkedOut } from "../../lib/requests.js";
import { config } from "../config.js";
import { drawAvatar, personAt } from "../persons.js";
import { sideOf } from "../sides.js";
import { clockText, nameOf } from "../words.js";

/** @import { Game, State } from "../state.js" */
/** @typedef {{kind: string, seat: number, values: number[]}} Mention */

let latest = 0;

/**
 * @param {State} state
 * @param {Game} game
 */
export async function showMentions(state, game) {
  const [list, asked] = [byId("mentions"), ++latest];
  list.replaceChildren();
  if (!state.format.shared || state.boards.length < 2 || game.called_off) return;
  const answer = await readOnceWorkedOut(`${config.path}mentions/`, () => asked === latest);
  if (asked !== latest || answer?.game !== game.id) return;
  for (const mention of /** @type {Mention[]} */ (answer.mentions)) {
    const side = sideOf(state, mention.seat) ?? mention.seat;
    const [title, text] = wordsFor(mention, nameOf(state, side));
    const words = el("p", {}, el("strong", {}, title), el("span.dim", {}, text));
    if (title) list.append(el("li.card.offer", {}, drawAvatar(personAt(state, side)), words));
  }
}

/**
 * @param {Mention} mention
 * @param {string} name
 * @returns {[string, string]}
 */
function wordsFor({ kind, values: [first = 0, second = 0] }, name) {
  const longShot = gettext("A 1 in %(codes)s shot", { codes: numberText(first) });
  const tosses = ngettext(
    "%(name)s lost a coin toss between two codes.",
    "%(name)s lost %(count)s coin tosses between two codes.",
    kind === "unlucky" ? first : 1,
    { name },
  );
  switch (kind) {
    case "photo_finish":
      return [
        gettext("What a finish!"),
        ngettext("%(name)s won by under %(count)s second.", "%(name)s won by under %(count)s seconds.", first, {
          name,
        }),
      ];
    case "long_shot":
      return [longShot, gettext("%(name)s picked the right code on row %(row)s.", { name, row: second })];
    case "bold":
      return [longShot, gettext("%(name)s took a chance, and was right.", { name })];
    case "lost_toss":
    case "unlucky":
      return [gettext("So close!"), tosses];
    case "pure_logic":
      return [gettext("Pure logic"), gettext("Only one code was left, and %(name)s found it.", { name })];
    case "sharp":
      return [gettext("Sharp eyes"), gettext("%(name)s never went against a hint.", { name })];
    case "comeback":
      return [
        gettext("Comeback"),
        gettext("%(name)s went from %(from)s rows to %(to)s.", { name, from: first, to: second }),
      ];
    case "quick":
      return [gettext("Lightning"), gettext("%(name)s cracked a code in %(time)s.", { name, time: clockText(first) })];
    default:
      return ["", ""];
  }
}
