// Sends the row that is being built, while someone may watch it. There is no DOM and no socket in here.

/** @import { Peg } from "../lib/pegs.js" */
/** @import { Draft } from "../protocol.js" */
/** @import { Send, State } from "./state.js" */

const BETWEEN_DRAFTS_MS = 300;

export class DraftSender {
  /** @type {{draft: Draft, key: string} | null} */
  #latest = null;
  #sent = "";
  #isResting = false;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /**
   * @param {State} state
   * @param {number} row
   * @param {Peg[]} pegs
   */
  offer({ game, ownBoard, audience }, row, pegs) {
    this.#latest = null;
    if (game?.phase !== "playing" || ownBoard?.status !== "playing" || !audience.length) {
      this.#sent = "";
      return;
    }
    /** @type {Draft} */
    const draft = { type: "draft", game: game.id, row, pegs: [...pegs] };
    this.#latest = { draft, key: JSON.stringify([draft, audience]) }; // a newcomer to the audience needs it again
    this.#sendLatest();
  }

  #sendLatest() {
    if (this.#isResting || !this.#latest || this.#latest.key === this.#sent) return;
    this.#sent = this.#latest.key;
    this.send(this.#latest.draft);
    this.#isResting = true;
    setTimeout(() => {
      this.#isResting = false;
      this.#sendLatest();
    }, BETWEEN_DRAFTS_MS);
  }
}
