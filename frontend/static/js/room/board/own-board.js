// The player's own game: the unfinished row, the row on its way to the server, and submitting.

import { levelOf } from "../../lib/game-data.js";
import { gettext } from "../../lib/i18n.js";
import { playSound } from "../../lib/sound.js";
import { recall, remember } from "../../lib/storage.js";
import { config } from "../config.js";
import { confirmed, say } from "../notices.js";
import { drawBoard, focusSlot, setUpBoard } from "./board.js";
import { Draft } from "./draft.js";
import { wireKeyboard } from "./keyboard.js";
import { wirePointer } from "./pointer.js";

/** @import { Peg } from "../../lib/pegs.js" */
/** @import { State } from "../state.js" */
/** @typedef {{type: "guess", game: number, row: number, pegs: Peg[]}} Guess */

const STORAGE_KEY = `draft.${config.code}`;
const RETRY_MS = 1000;
const WORTH_RETRYING = ["unavailable", "rate_limited", "not_started"];
const ABOUT_THE_ROW = ["bad_guess", "empty_row", "last_row_incomplete", "wrong_row", "board_finished", "server_error"];

export class OwnBoard {
  /** @type {State | null} */
  #state = null;
  /** Which seat's game the draft belongs to. */
  #owner = "";
  /** @type {Guess | null} */
  #pending = null;
  #retry = 0;
  draft = new Draft(0);
  /** Whether the next colour is to be crossed out instead of placed. */
  crossing = false;

  /** @param {(guess: Guess) => void} send */
  constructor(send) {
    this.send = send;
    wirePointer(this);
    wireKeyboard(this);
  }

  get isOpen() {
    return this.#state?.game?.phase === "playing" && this.#state.ownBoard?.status === "playing";
  }

  get level() {
    return levelOf(this.#state?.game?.level ?? "easy");
  }

  /** The pegs of every row so far, the pending one included. */
  get playedRows() {
    const rows = this.#state?.ownBoard?.rows.map((row) => row.pegs ?? []) ?? [];
    return this.#pending ? [...rows, this.#pending.pegs] : rows;
  }

  /** @param {State} state */
  draw(state) {
    this.#follow(state);
    const board = state.ownBoard;
    if (!this.#state || !board) return;
    const { draft, crossing, level } = this;
    drawBoard({ level, board, draft, crossing, pending: this.#pending?.pegs ?? null, ...this.#obstacle() });
  }

  focus() {
    if (this.isOpen) focusSlot(this.draft.selected);
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    if (!this.isOpen) return;
    change(this.draft);
    this.#saveAndDraw();
  }

  /** @param {number} colour */
  pick(colour) {
    this.edit((draft) => {
      if (this.crossing) draft.toggleCross(colour);
      else draft.place(colour);
      this.crossing = false;
      playSound("peg");
    });
  }

  toggleCrossing() {
    this.edit(() => {
      this.crossing = !this.crossing;
    });
  }

  async submit() {
    const game = this.#state?.game;
    const { reason } = this.#obstacle();
    if (!game || !this.isOpen) return;
    if (reason) return say(reason);
    /** @type {Guess} */
    const guess = { type: "guess", game: game.id, row: this.playedRows.length + 1, pegs: [...this.draft.pegs] };
    const doubt = this.#doubt(guess.pegs);
    if (doubt && !(await confirmed(gettext("Play this row?"), doubt, gettext("Play it")))) return;
    if (!this.isOpen || this.#pending) return;
    this.#pending = guess;
    this.edit((draft) => draft.startNextRow());
    this.send(guess);
  }

  /**
   * A guess names its row, so sending it again after a reconnection can never spend two.
   * @param {State} state
   */
  resend(state) {
    this.#follow(state);
    if (this.#pending) this.send(this.#pending);
  }

  /**
   * @param {string} code
   * @returns {boolean} whether the player need not be told
   */
  refused(code) {
    if (!this.#pending) return false;
    if (WORTH_RETRYING.includes(code)) {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#pending && this.send(this.#pending), RETRY_MS);
      return code !== "unavailable";
    }
    if (ABOUT_THE_ROW.includes(code)) this.#settle({ accepted: false });
    return false;
  }

  /** @param {State} state */
  #follow(state) {
    const { game, ownBoard } = state;
    if (config.view === "screen") return;
    if (game?.phase !== "playing" || !ownBoard) {
      if (this.#state) remember(STORAGE_KEY, null);
      this.#state = this.#pending = null;
      return;
    }
    this.#state = state;
    const owner = `${game.id}/${state.you}`;
    if (this.#owner !== owner) {
      const saved = recall(STORAGE_KEY);
      const own = saved?.owner === owner ? saved : {};
      this.#owner = owner;
      this.draft = Object.assign(new Draft(this.level.pegs), own.draft);
      this.#pending = own.pending ?? null;
      this.crossing = false;
      setUpBoard(this.level);
    }
    const answer = this.#pending && ownBoard.rows[this.#pending.row - 1];
    if (this.#pending && (answer || !this.isOpen)) {
      this.#settle({ accepted: String(answer?.pegs) === String(this.#pending.pegs) });
    }
  }

  /** @param {{accepted: boolean}} outcome */
  #settle({ accepted }) {
    if (!accepted && this.#pending && !this.draft.edited) this.draft.copy(this.#pending.pegs);
    this.#pending = null;
    this.#saveAndDraw();
  }

  #saveAndDraw() {
    remember(STORAGE_KEY, { owner: this.#owner, draft: this.draft, pending: this.#pending });
    if (this.#state) this.draw(this.#state);
  }

  /** Why the row cannot be played, and whether that is only a matter of waiting. */
  #obstacle() {
    const { pegs } = this.draft;
    if (this.#state?.isCountingDown) return { reason: gettext("Wait for the start."), waiting: true };
    if (this.#pending) return { reason: gettext("Sending…"), waiting: true };
    let code = "";
    if (pegs.every((peg) => peg === null)) code = "empty_row";
    else if (pegs.includes(null) && this.playedRows.length + 1 === this.level.rows) code = "last_row_incomplete";
    return { reason: config.refusals[code] ?? "", waiting: false };
  }

  /** @param {Peg[]} pegs */
  #doubt(pegs) {
    const row = this.playedRows.findIndex((played) => String(played) === String(pegs)) + 1;
    if (row) return gettext("It is the same as row %(row)s, so its hint will be too.", { row });
    return this.draft.edited ? "" : gettext("It has only the pegs that you held.");
  }
}
