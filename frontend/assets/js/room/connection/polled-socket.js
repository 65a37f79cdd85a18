// As much of a WebSocket as a connection needs, over plain HTTP. One request is under way at a time.

const PAUSE_MS = 100; // in a full room, it lets several rows share an answer
const BROKEN = 1006;

export class PolledSocket {
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event: {code: number}) => void) | null} */
  onclose = null;
  /** @type {number} */
  readyState = WebSocket.CONNECTING;
  /** @type {string[]} */
  unsent = [];
  #cursor = "";
  #request = new AbortController();
  #isOnlyWaiting = false;

  /** @param {string} path */
  constructor(path) {
    this.path = path;
    this.#keepPolling();
  }

  /** @param {string} message */
  send(message) {
    this.unsent.push(message);
    if (this.#isOnlyWaiting) this.#request.abort();
  }

  /** Says so, or the player would show as present for a while. */
  close() {
    if (this.readyState === WebSocket.OPEN) navigator.sendBeacon(`${this.#address}&close`);
    this.readyState = WebSocket.CLOSED;
    this.#request.abort();
  }

  get #address() {
    return `${this.path}${this.path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(this.#cursor)}`;
  }

  get #isClosed() {
    return this.readyState === WebSocket.CLOSED;
  }

  async #keepPolling() {
    while (!this.#isClosed) {
      const answer = await this.#ask(this.unsent.shift() ?? "");
      if (this.#isClosed) return;
      if (!answer && this.#request.signal.aborted) continue;
      if (!answer) return this.#end(BROKEN);
      this.#cursor = answer.cursor;
      this.readyState = WebSocket.OPEN;
      for (const message of answer.messages) this.onmessage?.({ data: JSON.stringify(message) });
      if (answer.close) return this.#end(answer.close);
      // A hidden tab's timers are too slow for this.
      if (!this.unsent.length && !document.hidden) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }

  /**
   * @param {string} body
   * @returns {Promise<{cursor: string, messages: object[], close: number | null} | null>}
   */
  async #ask(body) {
    this.#request = new AbortController();
    this.#isOnlyWaiting = !body;
    try {
      const response = await fetch(this.#address, { method: "POST", body, signal: this.#request.signal });
      return response.ok ? await response.json() : null;
    } catch {
      return null;
    } finally {
      this.#isOnlyWaiting = false;
    }
  }

  /** @param {number} code */
  #end(code) {
    this.readyState = WebSocket.CLOSED;
    this.onclose?.({ code });
  }
}
