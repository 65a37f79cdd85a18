// Keeps a way to the room open: it notices a dead one, and comes back at once when the phone wakes.
// Where no socket gets through it polls, and keeps trying sockets on the side.

import { PolledSocket } from "./polled-socket.js";

/** @import { ClientMessage, ServerMessage as Message } from "../../protocol.js" */
/** @typedef {"online" | "reconnecting" | "refused" | "ended" | "signed_out"} Status */

const QUIET_BEFORE_PING_MS = 10_000;
const ANSWER_MS = 4000;
const SLOWEST_ANSWER_MS = 16_000;
const ANSWER_AFTER_WAKING_MS = 1000;
const HANDSHAKE_MS = 15_000;
const LONGEST_RETRY_MS = 8000;
const BEFORE_POLLING_MS = 2500;
const LONGEST_TRIAL_WAIT_MS = 30_000;

/** @type {Record<number, Status>} */
const CLOSE_CODES = { 4401: "signed_out", 4403: "ended", 4404: "ended", 4429: "refused" };

export class Connection {
  /** @type {WebSocket | PolledSocket | null} the one in use */
  #socket = null;
  /** @type {WebSocket | null} one that has yet to deliver anything */
  #trial = null;
  #trials = 0;
  #trialTimer = 0;
  #openedAt = 0;
  #failures = 0;
  #timer = 0;
  #answerDueAt = Infinity;
  #askedAt = 0;
  /** It doubles whenever it runs out, or a slow line would be taken for a dead one again and again. */
  #patienceMs = ANSWER_MS;
  /** @type {Status} */
  status = "reconnecting";

  /**
   * @param {string} path after /ws or /poll
   * @param {(message: Message) => void} onMessage
   * @param {(status: Status) => void} onStatus
   */
  constructor(path, onMessage, onStatus) {
    this.path = path;
    this.onMessage = onMessage;
    this.onStatus = onStatus;
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    addEventListener("pagehide", () => this.#abandon());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#open();
  }

  /**
   * Everything sent gets some answer, so silence after it means that the socket is dead.
   * @param {ClientMessage} message
   * @returns {boolean} whether there was a socket to send it on
   */
  send(message, patienceMs = this.#patienceMs) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (performance.now() + patienceMs < this.#answerDueAt) {
      this.#askedAt = performance.now();
      this.#answerDueAt = this.#askedAt + patienceMs;
      this.#after(patienceMs, () => {
        this.#patienceMs = Math.min(2 * this.#patienceMs, SLOWEST_ANSWER_MS);
        this.#retry();
      });
    }
    return true;
  }

  #open() {
    this.#abandon();
    this.#openedAt = performance.now();
    this.#trials = 0;
    this.#after(BEFORE_POLLING_MS, () => this.#poll());
    this.#trySocket();
  }

  #trySocket() {
    const trial = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws${this.path}`);
    this.#trial = trial;
    this.#trialTimer = setTimeout(() => this.#failTrial(), HANDSHAKE_MS);
    trial.onclose = () => this.#failTrial();
    trial.onmessage = (event) => {
      const message = JSON.parse(event.data);
      // Polls that work are not given up for a socket that is being turned away.
      if (this.#socket && message.type !== "state") return;
      clearTimeout(this.#trialTimer);
      this.#trial = null;
      if (this.#socket instanceof PolledSocket) for (const text of this.#socket.unsent) trial.send(text);
      this.#use(trial);
      this.#receive(message);
    };
  }

  #failTrial() {
    clearTimeout(this.#trialTimer);
    drop(this.#trial);
    this.#trial = null;
    const waitMs = Math.min(LONGEST_TRIAL_WAIT_MS, BEFORE_POLLING_MS * 2 ** this.#trials++);
    this.#trialTimer = setTimeout(() => this.#trySocket(), waitMs);
    if (!this.#socket) this.#poll();
  }

  #poll() {
    this.#use(new PolledSocket(`/poll${this.path}`));
    this.#after(HANDSHAKE_MS, () => this.#retry());
  }

  /** @param {WebSocket | PolledSocket} socket */
  #use(socket) {
    drop(this.#socket);
    this.#socket = socket;
    socket.onmessage = (/** @type {{data: string}} */ event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (/** @type {{code: number}} */ event) => this.#retry(CLOSE_CODES[event.code]);
  }

  /** @param {Message} message */
  #receive(message) {
    // Only a pong is surely the answer to what was asked.
    if (message.type === "pong" && performance.now() - this.#askedAt < ANSWER_MS / 2) this.#patienceMs = ANSWER_MS;
    this.#answerDueAt = Infinity;
    this.#after(QUIET_BEFORE_PING_MS, () => this.send({ type: "ping" }) || this.#retry());
    if (message.type === "state") {
      this.#failures = 0;
      this.#report("online");
    }
    this.onMessage(message);
  }

  #wake() {
    if (this.status === "ended" || this.send({ type: "sync" }, ANSWER_AFTER_WAKING_MS)) return;
    if (!(this.#socket ?? this.#trial) || performance.now() - this.#openedAt > ANSWER_AFTER_WAKING_MS) this.#open();
  }

  /** @param {Status} [status] */
  #retry(status) {
    this.#abandon();
    this.#report(status ?? "reconnecting");
    if (status === "ended" || status === "signed_out") return;
    // The jitter keeps a whole class from coming back in the same instant after a restart.
    const longest = status === "refused" ? LONGEST_RETRY_MS : Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.#failures);
    this.#after(longest * (0.5 + Math.random() / 2), () => this.#open());
    this.#failures++;
  }

  #abandon() {
    clearTimeout(this.#timer);
    clearTimeout(this.#trialTimer);
    this.#answerDueAt = Infinity;
    drop(this.#socket);
    drop(this.#trial);
    this.#socket = this.#trial = null;
  }

  /** @param {Status} status */
  #report(status) {
    this.status = status;
    this.onStatus(status);
  }

  /**
   * @param {number} delayMs
   * @param {() => void} action
   */
  #after(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}

/**
 * Does not wait for `close`, which a dead socket takes minutes to fire.
 * @param {WebSocket | PolledSocket | null} socket
 */
function drop(socket) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}
