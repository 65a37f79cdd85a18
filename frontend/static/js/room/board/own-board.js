// The player's own game: the unfinished row, the notes, the row on its way to the server, and submitting.

import { flawOf } from "../../lib/codes.js";
import { Draft } from "../../lib/draft.js";
import { gettext } from "../../lib/i18n.js";
import { playSound } from "../../lib/sound.js";
import { recall, remember, watch } from "../../lib/storage.js";
import { config } from "../config.js";
import { confirmed, toast } from "../notices.js";
import { drawBoard, focusSlot, setUpBoard, showObjection } from "./board.js";
import { wireKeyboard } from "./keyboard.js";
import { drawNotebook, setUpNotebook, wireNotebook } from "./notebook.js";
import { Notes } from "./notes.js";
import { wirePointer } from "./pointer.js";

/** @import { Peg } from "../../lib/pegs.js" */
/** @import { Board, Send, State } from "../state.js" */
/** @typedef {{type: "guess", game: number, row: number, pegs: Peg[]}} Guess */

const STORAGE_KEY = `draft.${config.code}`;
const RETRY_MS = 1000;
const WORTH_RETRYING = ["unavailable", "rate_limited", "not_started"];
const ABOUT_THE_ROW = ["bad_guess", "empty_row", "last_row_incomplete", "wrong_row", "board_finished", "server_error"];

/** @type {Pick<Board, "status" | "rows" | "given">} A setter builds the code as the one row of this. */
const BLANK = { status: "playing", rows: [], given: [] };

export class OwnBoard {
  /** @type {State | null} */
  #state = null;
  /** Which seat's game the draft belongs to. */
  #owner = "";
  /** @type {Guess | null} */
  #pending = null;
  #retry = 0;
  level = { pegs: 0, colours: 0, rows: 0, max_repeats: 0 };
  draft = new Draft(0);
  notes = new Notes();
  /** Whether the next colour is to be crossed out instead of placed. */
  crossing = false;
  /** @type {(pegs: Peg[]) => Promise<string>} a further reason to ask before a row is played */
  secondOpinion = async () => "";
  #doubting = false;

  /**
   * @param {(guess: Guess) => void} send for a row, which is sent again until it is answered
   * @param {Send} sendOnce
   */
  constructor(send, sendOnce) {
    this.send = send;
    this.sendOnce = sendOnce;
    wirePointer(this);
    wireKeyboard(this);
    wireNotebook(this);
    watch(STORAGE_KEY, () => {
      this.#load();
      if (this.#state) this.draw(this.#state);
    });
  }

  get isOpen() {
    return this.#state?.ownBoard?.status === "playing" || this.#state?.mustSet === true;
  }

  /** The pegs of every row so far, the pending one included. */
  get playedRows() {
    const rows = this.#state?.ownBoard?.rows.map((row) => row.pegs ?? []) ?? [];
    return this.#pending ? [...rows, this.#pending.pegs] : rows;
  }

  /** @param {State} state */
  draw(state) {
    this.#follow(state);
    const board = state.mustSet ? BLANK : state.ownBoard;
    if (!board) return;
    const { draft, notes, crossing } = this;
    const level = state.mustSet ? { ...this.level, rows: 1 } : this.level;
    const secret = state.game?.secret ?? (board.status === "won" ? board.rows.at(-1)?.pegs : undefined);
    const pending = this.#pending?.pegs ?? null;
    const headStart = !state.format.coached;
    drawBoard({ headStart, level, board, secret, draft, notes, crossing, pending, ...this.#obstacle() });
    drawNotebook(notes);
  }

  focus() {
    if (this.isOpen) focusSlot(this.draft.selected);
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    if (!this.isOpen) return;
    change(this.draft);
    showObjection("");
    this.#saveAndDraw();
  }

  /** @param {(notes: Notes) => void} change */
  note(change) {
    this.edit(() => change(this.notes));
  }

  /** @param {number} colour */
  pick(colour) {
    this.edit((draft) => {
      if (this.crossing) this.notes.toggleCross(colour);
      else draft.place(colour);
      this.crossing = false;
      playSound("peg");
    });
  }

  fill() {
    const colour = this.draft.pegs[this.draft.aim ?? -1] ?? null;
    if (colour === null) showObjection(gettext("Place a colour first. Fill repeats it."));
    else this.edit((draft) => draft.fill(colour));
  }

  toggleCrossing() {
    this.edit(() => {
      this.crossing = !this.crossing;
    });
  }

  async submit() {
    const game = this.#state?.game;
    const { reason, waiting } = this.#obstacle();
    if (!game || !this.isOpen || waiting || this.#doubting) return;
    if (reason) return showObjection(reason);
    if (this.#state?.mustSet) return this.sendOnce({ type: "set_secret", game: game.id, pegs: this.draft.pegs });
    /** @type {Guess} */
    const guess = { type: "guess", game: game.id, row: this.playedRows.length + 1, pegs: [...this.draft.pegs] };
    this.#doubting = true;
    const doubt = this.#doubt(guess.pegs) || (await this.secondOpinion(guess.pegs));
    const wanted = !doubt || (await confirmed(gettext("Play this row?"), doubt, gettext("Play it")));
    this.#doubting = false;
    if (!wanted || !this.isOpen || this.#pending) return;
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
    if (ABOUT_THE_ROW.includes(code)) this.#takeBack();
    return false;
  }

  /** @param {State} state */
  #follow(state) {
    const { game, ownBoard } = state;
    this.#state = state;
    if (!game || !(ownBoard || state.mustSet)) {
      if (this.#owner && recall(STORAGE_KEY)?.owner === this.#owner) remember(STORAGE_KEY, null);
      this.#owner = "";
      this.#pending = null;
      return;
    }
    const owner = `${game.id}/${state.you}`;
    if (this.#owner !== owner) this.#begin(owner, game.rules);

    const answer = this.#pending && ownBoard?.rows[this.#pending.row - 1];
    if (answer && String(answer.pegs) === String(this.#pending?.pegs)) {
      this.#pending = null; // without saving, which could undo what another tab has done since
    } else if (this.#pending && (answer || !this.isOpen)) {
      if (!answer) toast(gettext("Your last row did not arrive in time."));
      this.#takeBack();
    }
    if (!state.isRunning && recall(STORAGE_KEY)?.owner === owner) remember(STORAGE_KEY, null);
  }

  /**
   * @param {string} owner
   * @param {OwnBoard["level"]} level
   */
  #begin(owner, level) {
    this.#owner = owner;
    this.#pending = null;
    this.level = level;
    this.draft = new Draft(level.pegs);
    this.notes = new Notes();
    this.crossing = false;
    this.#load();
    setUpBoard(level);
    setUpNotebook(level);
  }

  #takeBack() {
    if (this.#pending && !this.draft.edited) this.draft.copy(this.#pending.pegs);
    this.#pending = null;
    this.#saveAndDraw();
  }

  #load() {
    const saved = recall(STORAGE_KEY);
    if (!saved || saved.owner !== this.#owner) return;
    const { crossed = [], ...draft } = saved.draft; // where release 1 kept its notes
    Object.assign(this.draft, draft);
    Object.assign(this.notes, saved.notes);
    for (const colour of crossed) this.notes.entries[colour] = 0;
    this.#pending = saved.pending;
  }

  #saveAndDraw() {
    remember(STORAGE_KEY, { owner: this.#owner, draft: this.draft, notes: this.notes, pending: this.#pending });
    if (this.#state) this.draw(this.#state);
  }

  /** Why the row cannot be played, or whether it is only a matter of waiting. */
  #obstacle() {
    const { pegs } = this.draft;
    if (this.#state?.mustSet) return { reason: flawOf(pegs, this.level), waiting: false };
    const waiting = this.#state?.isBeingSet || this.#state?.isCountingDown || this.#pending !== null;
    let code = "";
    if (pegs.includes(null) && this.playedRows.length + 1 === this.level.rows) code = "last_row_incomplete";
    else if (pegs.every((peg) => peg === null)) code = "empty_row";
    return { reason: config.refusals[code] ?? "", waiting };
  }

  /** @param {Peg[]} pegs */
  #doubt(pegs) {
    const row = this.playedRows.findIndex((played) => String(played) === String(pegs)) + 1;
    if (row) return gettext("It is the same as row %(row)s, so its hint will be too.", { row });
    return this.draft.edited ? "" : gettext("It has only the pegs that you held.");
  }
}
