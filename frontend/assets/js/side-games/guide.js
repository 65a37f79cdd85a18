// The guided first game: what the coach says to whatever the player has just done.

import { explainHint } from "../board/words.js";
import { all, el, part } from "../lib/dom.js";
import { gameData } from "../lib/game-data.js";
import { gettext } from "../lib/i18n.js";
import { noteLearnt } from "./learnt.js";
import { SideGame } from "./side-game.js";

/** @import { RowView } from "../protocol.js" */
/** @import { Answer } from "./side-game.js" */

export class Guide {
  /** @type {number[]} */
  #suggestion = [];

  /** @param {HTMLElement} page */
  constructor(page) {
    this.page = page;
    this.game = new SideGame(page);
    part(page, ".show-me").addEventListener("click", () => this.#placeSuggestion());
  }

  start(keepsItsEnd = false) {
    const speak = (/** @type {Answer} */ answer) => this.#speak(answer);
    this.game.start({
      storageKey: "guided-game",
      path: "/learn/row/",
      rules: gameData.guidedRules,
      speak,
      keepsItsEnd,
    });
  }

  /** @param {Answer} answer */
  #speak({ hint, flaw, suggestion = [] }) {
    const { game, page } = this;
    const [row, played] = [game.rows.at(-1), game.rows.length];
    this.#suggestion = suggestion;
    this.#drawSteps(game.isWon ? Infinity : Math.min(played + 1, 3));
    page.classList.toggle("begun", played > 0);
    part(page, ".show-me").hidden = game.isWon || played < 2;
    game.board.light(hint && !game.isWon ? [played] : []);
    if (!row) {
      // The home page has a line of its own.
      if (!page.querySelector(".speech .lead"))
        game.say(
          gettext("I have hidden three different colours."),
          bold(gettext("Tap three colours, then submit your row.")),
        );
    } else if (game.isWon) {
      noteLearnt();
      game.say(
        bold(gettext("Cracked in %(rows)s!", { rows: played })),
        gettext("That is the whole game. In a race, everyone has the same code and the fewest rows wins."),
      );
    } else if (!hint) {
      game.say(flaw, bold(gettext("So I have not played it. Change your row.")));
    } else {
      game.say(...meaningOf(row), ...tipFor(played, flaw));
    }
  }

  #placeSuggestion() {
    this.game.board.edit(({ draft }) => {
      draft.held.fill(false);
      draft.copy(this.#suggestion);
    });
    this.game.board.sayRow();
    this.game.board.focus();
  }

  /** @param {number} reached */
  #drawSteps(reached) {
    for (const [index, step] of all(this.page, ".steps i", HTMLElement).entries())
      step.classList.toggle("done", index < reached);
  }
}

/** @param {RowView} row */
function meaningOf(row) {
  return explainHint(row).map(({ marker, text }) => {
    const count = String(marker === "exact" ? row.exact : row.misplaced);
    const key =
      marker !== "none" && el("span.key", { "aria-hidden": "true" }, el(`i.${marker}`), el(`b.${marker}`, {}, count));
    return el("span.meaning", {}, key, text);
  });
}

/**
 * @param {number} played
 * @param {string} [flaw] why the latest row could not have been the code
 */
function tipFor(played, flaw) {
  if (played === 1) return [flaw, bold(gettext("The markers never say which pegs. Try another row."))];
  if (flaw) return [flaw, bold(gettext("Try a row that fits every hint so far."))];
  return [bold(gettext("Good: that row fitted the earlier hints. Now fit this one too."))];
}

/** @param {string} text */
function bold(text) {
  return el("strong", {}, text);
}
