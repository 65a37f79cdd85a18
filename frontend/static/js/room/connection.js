// Keeps a socket open: it notices a dead one, and comes back at once when the phone wakes.

/** @import { Message } from "./state.js" */
/** @typedef {"online" | "reconnecting" | "blocked" | "refused" | "ended" | "signed_out"} Status */

const QUIET_BEFORE_PING_MS = 10_000;
const ANSWER_MS = 4000;
const ANSWER_AFTER_WAKING_MS = 1000;
const HANDSHAKE_MS = 15_000;
const LONGEST_RETRY_MS = 8000;
const FAILURES_BEFORE_DIAGNOSIS = 2;

/** @type {Record<number, Status>} */
const CLOSE_CODES = { 4401: "signed_out", 4403: "ended", 4404: "ended", 4429: "refused" };

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #openedAt = 0;
  #failures = 0;
  #timer = 0;
  #answerDueAt = Infinity;
  #pagesLoadSince = Infinity;
  /** @type {Status} */
  status = "reconnecting";

  /**
   * @param {string} path
   * @param {(message: Message) => void} onMessage
   * @param {(status: Status) => void} onStatus
   */
  constructor(path, onMessage, onStatus) {
    this.url = location.origin.replace(/^http/, "ws") + path;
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
   * @param {object} message
   * @returns {boolean} whether there was a socket to send it on
   */
  send(message, patienceMs = ANSWER_MS) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (Date.now() + patienceMs < this.#answerDueAt) {
      this.#answerDueAt = Date.now() + patienceMs;
      this.#after(patienceMs, () => this.#retry());
    }
    return true;
  }

  #open() {
    this.#abandon();
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    this.#openedAt = Date.now();
    this.#after(HANDSHAKE_MS, () => this.#retry());
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#retry(CLOSE_CODES[event.code]);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#answerDueAt = Infinity;
    this.#after(QUIET_BEFORE_PING_MS, () => this.send({ type: "ping" }) || this.#retry());
    if (message.type === "state") {
      this.#failures = 0;
      this.#pagesLoadSince = Infinity;
      this.#report("online");
    }
    this.onMessage(message);
  }

  #wake() {
    if (this.status === "ended" || this.send({ type: "sync" }, ANSWER_AFTER_WAKING_MS)) return;
    if (!this.#socket || Date.now() - this.#openedAt > ANSWER_AFTER_WAKING_MS) this.#open();
  }

  /** @param {Status} [status] */
  #retry(status) {
    this.#abandon();
    this.#report(status ?? (this.status === "blocked" ? "blocked" : "reconnecting"));
    if (status === "ended" || status === "signed_out") return;
    // The jitter keeps a whole class from coming back in the same instant after a restart.
    const longest = status === "refused" ? LONGEST_RETRY_MS : Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.#failures);
    this.#after(longest * (0.5 + Math.random() / 2), () => this.#open());
    if (++this.#failures >= FAILURES_BEFORE_DIAGNOSIS && !status) this.#diagnose();
  }

  /** If pages loaded both before and after a socket failed, something on the way is blocking sockets. */
  async #diagnose() {
    const loadedBefore = this.#pagesLoadSince <= this.#openedAt;
    const loads = (await fetch("/healthz").catch(() => null))?.ok;
    if (this.status !== "reconnecting" && this.status !== "blocked") return;
    this.#pagesLoadSince = loads ? Math.min(this.#pagesLoadSince, Date.now()) : Infinity;
    this.#report(loads && loadedBefore ? "blocked" : "reconnecting");
  }

  /** Does not wait for `close`, which a dead socket takes minutes to fire. */
  #abandon() {
    clearTimeout(this.#timer);
    this.#answerDueAt = Infinity;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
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
