// A board whose rows the server scores over plain HTTP, and only this browser keeps. The coach speaks beside it.

import { Board } from "../board/board.js";
import { announce, spokenText } from "../lib/announcing.js";
import { all, el, part } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { post } from "../lib/requests.js";
import { playSound } from "../lib/sound.js";
import { recall, remember } from "../lib/storage.js";
import { settle } from "../lib/tap-guard.js";

/** @import { Peg } from "../lib/pegs.js" */
/** @import { Level, RowView } from "../protocol.js" */
/** @typedef {{hint?: RowView | null, flaw?: string, suggestion?: number[], error?: string}} Answer */
/**
 * @typedef {object} Setup
 * @property {string} storageKey
 * @property {string} path where a row is scored
 * @property {Level} rules
 * @property {(answer: Answer) => void} speak called at the start, and after every row
 * @property {boolean} [keepsItsEnd] whether it stays over, and does not start afresh the next time
 * @property {Peg[]} [secret] to show once it is over
 */

export class SideGame {
  /** @type {RowView[]} */
  rows = [];
  /** @type {Setup | null} */
  #setup = null;
  #games = 0;

  /** @param {HTMLElement} page holds `board/side_game.html`, and whatever is to show once the game is over */
  constructor(page) {
    this.page = page;
    this.board = new Board(part(page, ".side-game"), {
      submit: (pegs) => this.#play(pegs),
      say: (text) => announce(part(page, ".side-narrator"), text),
    });
  }

  get isWon() {
    return this.rows.at(-1)?.exact === this.#setup?.rules.pegs;
  }

  get isOver() {
    return this.isWon || this.rows.length === this.#setup?.rules.rows;
  }

  /** @param {Setup} setup an unfinished game at the same path is carried on */
  start(setup) {
    const kept = recall(setup.storageKey);
    this.#setup = setup;
    this.#games++;
    this.rows = kept?.path === setup.path ? kept.rows : [];
    if (this.isOver && !setup.keepsItsEnd) this.rows = [];
    this.#draw(null);
    setup.speak(this.rows.length ? kept.answer : {});
  }

  /** @param {(Node | string | false | undefined)[]} lines */
  say(...lines) {
    this.page.querySelector(".speech .lead")?.remove();
    part(this.page, ".coach-speaks").hidden = false;
    const paragraphs = lines.flatMap((line) => (line ? [el("p", {}, line)] : []));
    part(this.page, ".words").replaceChildren(...paragraphs);
    if (this.rows.length)
      for (const selector of [".controls", ".speech"]) part(this.page, selector).scrollIntoView({ block: "nearest" });
    // As one text, since a screen reader takes several new paragraphs in any order.
    this.board.say(paragraphs.map((paragraph) => spokenText(paragraph)).join(" "));
  }

  /** @param {Peg[]} pegs */
  async #play(pegs) {
    const [setup, game] = [this.#setup, this.#games];
    if (!setup) return;
    this.#draw(pegs);
    const rows = this.rows.map((row) => `${digitsOf(row.pegs ?? [])}:${row.exact}${row.misplaced}`).join(" ");
    /** @type {Answer} */
    const answer = await post(setup.path, { pegs: digitsOf(pegs), rows })
      .then((response) => response.json())
      .catch(() => ({ error: gettext("You are not connected just now. Try again in a moment.") }));
    if (game !== this.#games) return;
    if (answer.hint) this.rows = [...this.rows, { ...answer.hint, pegs }];
    this.#draw(null);
    if (!answer.hint) {
      this.board.edit(({ draft }) => draft.copy(pegs));
      return answer.error ? this.board.object(answer.error) : setup.speak(answer);
    }
    const isKept = !this.isOver || setup.keepsItsEnd;
    remember(setup.storageKey, isKept ? { path: setup.path, rows: this.rows, answer } : null);
    playSound(this.isWon ? "won" : "hint");
    setup.speak(answer);
    if (!this.isOver) return;
    settle();
    all(this.page, ".primary", HTMLElement).at(-1)?.focus({ preventScroll: true });
  }

  /** @param {Peg[] | null} pending */
  #draw(pending) {
    if (!this.#setup) return;
    const { rules, secret = this.rows.at(-1)?.pegs } = this.#setup;
    const { rows, isOver } = this;
    this.board.show({
      key: `${this.#games}`,
      rules,
      open: !isOver,
      rows,
      pending,
      secret: isOver ? secret : undefined,
    });
    part(this.page, ".controls").hidden = isOver;
    for (const node of all(this.page, ".once-won", HTMLElement)) node.hidden = !isOver;
  }
}

/** @param {Peg[]} pegs */
function digitsOf(pegs) {
  return pegs.map((peg) => peg ?? ".").join("");
}
