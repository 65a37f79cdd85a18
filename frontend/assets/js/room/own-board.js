// Joins the board to the room: it sends rows until they are answered, and keeps the unfinished one for other tabs.

import { Board } from "../board/board.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember, watch } from "../lib/storage.js";
import { config } from "./config.js";
import { DraftSender } from "./draft-sender.js";
import { confirmed, say, toast } from "./notices.js";
import { answerTo, fateOf } from "./pending-row.js";
import { turnText } from "./play/team.js";

/** @import { Peg } from "../lib/pegs.js" */
/** @import { Guess } from "../protocol.js" */
/** @import { Send, State } from "./state.js" */

const STORAGE_KEY = `draft.${config.code}`;
const RETRY_MS = 1000;

export class OwnBoard {
  /** @type {State | null} */
  #state = null;
  /** @type {Guess | null} */
  #pending = null;
  #retry = 0;
  /** @type {(pegs: Peg[]) => Promise<string>} a further reason to ask before a row is played */
  secondOpinion = async () => "";

  /**
   * @param {Send} send for a row, which is sent again until it is answered, and for a draft
   * @param {Send} sendOnce
   */
  constructor(send, sendOnce) {
    this.send = send;
    this.sendOnce = sendOnce;
    this.drafts = new DraftSender(send);
    this.board = new Board(byId("play"), {
      submit: (pegs) => this.#submit(pegs),
      confirm: (doubt, pegs) => this.#confirm(doubt, pegs),
      edited: () => {
        this.#save();
        this.#showAudience();
      },
      fills: true,
      say,
    });
    watch(STORAGE_KEY, () => {
      this.#load();
      if (this.#state) this.draw(this.#state);
    });
  }

  /** @param {State} state */
  draw(state) {
    const { game, ownBoard, mustSet } = state;
    this.#state = state;
    if (!game || !(ownBoard || mustSet)) {
      this.#pending = null;
      this.#forget();
      return this.board.show({ ...this.board.position, key: "", open: false });
    }
    const key = `${game.id}/${state.you}`;
    if (key !== this.board.position.key) {
      this.#pending = null;
      this.board.show({ key, rules: game.rules, open: false, rows: ownBoard?.rows });
      this.#load();
    }
    const fate = this.#pending && ownBoard && fateOf(this.#pending, ownBoard);
    if (fate === "played") this.#pending = null; // without saving, which could undo what another tab has done since
    if (fate === "too_late") toast(gettext("Your last row did not arrive in time."));
    if (fate === "too_late" || fate === "overtaken") this.#takeBack();
    if (!state.isRunning) this.#forget();
    const hasUsedTheirRow = !fate && this.#wasPlayedByATeammate(ownBoard);
    this.board.show({
      key,
      rules: game.rules,
      open: mustSet || ownBoard?.status === "playing",
      rows: ownBoard?.rows.map((row) => (row.by ? { ...row, face: state.seat(row.by)?.face } : row)),
      given: ownBoard?.given,
      headStart: !state.format.coached,
      pending: this.#pending?.pegs,
      secret: game.secret ?? (ownBoard?.status === "won" ? ownBoard.rows.at(-1)?.pegs : undefined),
      waiting: !mustSet && (state.isBeingSet || state.isCountingDown),
      choosingCode: mustSet,
      notYet: state.secondsUntilTurn ? turnText(state) : "",
    });
    if (hasUsedTheirRow) this.board.edit((editor) => editor.startNextRow());
    this.#showAudience();
  }

  /**
   * Whether the row that the player has built has just been submitted by someone else. Any other row is kept.
   * @param {State["ownBoard"]} board
   */
  #wasPlayedByATeammate(board) {
    const latest = board?.rows.at(-1);
    const isNew = (board?.rows.length ?? 0) > (this.board.position.rows?.length ?? 0);
    return isNew && latest?.by !== undefined && String(latest.pegs) === String(this.board.editor.draft.pegs);
  }

  #showAudience() {
    const { playedRows, editor } = this.board;
    if (this.#state) this.drafts.offer(this.#state, playedRows.length + 1, editor.draft.pegs);
  }

  /**
   * A guess names its row, so sending it again after a reconnection can never spend two.
   * @param {State} state
   */
  resend(state) {
    this.draw(state);
    if (this.#pending) this.send(this.#pending);
  }

  /**
   * @param {string} code
   * @returns {boolean} whether the player need not be told
   */
  refused(code) {
    const answer = this.#pending && answerTo(code);
    if (answer === "take_back") this.#takeBack();
    if (answer !== "retry") return false;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#pending && this.send(this.#pending), RETRY_MS);
    return code !== "unavailable";
  }

  /**
   * @param {string} doubt
   * @param {Peg[]} pegs
   */
  async #confirm(doubt, pegs) {
    const reason = doubt || (await this.secondOpinion(pegs));
    return !reason || confirmed(gettext("Play this row?"), reason, gettext("Play it"));
  }

  /** @param {Peg[]} pegs */
  #submit(pegs) {
    const state = this.#state;
    if (!state?.game) return;
    if (state.mustSet) return this.sendOnce({ type: "set_secret", game: state.game.id, pegs });
    /** @type {Guess} */
    const guess = { type: "guess", game: state.game.id, row: this.board.playedRows.length + 1, pegs };
    this.#pending = guess;
    this.#save();
    this.draw(state);
    this.send(guess);
  }

  #takeBack() {
    const { draft } = this.board.editor;
    if (this.#pending && !draft.edited) draft.copy(this.#pending.pegs);
    this.#pending = null;
    this.#save();
  }

  #load() {
    const saved = recall(STORAGE_KEY);
    if (!saved || saved.owner !== this.board.position.key) return;
    this.board.editor.restore(saved);
    if (this.board.notebook && saved.noting) this.board.notebook.isOpen = true;
    this.#pending = saved.pending;
  }

  #save() {
    const { editor, position, notebook } = this.board;
    const { draft, notes } = editor;
    remember(STORAGE_KEY, { owner: position.key, draft, notes, noting: notebook?.isOpen, pending: this.#pending });
  }

  #forget() {
    if (recall(STORAGE_KEY)?.owner === this.board.position.key) remember(STORAGE_KEY, null);
  }
}
