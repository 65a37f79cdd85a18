// The room as the server has described it. docs/protocol.md has the messages.

import { config } from "./config.js";

/** @import { Hint, Peg } from "../lib/pegs.js" */
/** @typedef {import("../lib/codes.js").Rules} Rules */
/** @typedef {{round: number, rounds: number, over: boolean, winners: number[]}} Match */
/** @typedef {Hint & {pegs?: Peg[], shown?: Peg[]}} Row */
/** @typedef {{seat: number, status: string, rows: Row[], given: Row[], cracked?: number, place?: number, points?: number, time_ms?: number, name?: string, absent?: boolean}} Board */
/**
 * @typedef {object} Game
 * @property {number} id
 * @property {number} number
 * @property {"setting" | "playing" | "over"} phase
 * @property {number | null} setter
 * @property {string} [setter_name]
 * @property {boolean} [drawn]
 * @property {boolean} [called_off]
 * @property {number} [setting_ms]
 * @property {string} level
 * @property {Rules} rules
 * @property {string} mode
 * @property {number} starts_in_ms
 * @property {number} elapsed_ms
 * @property {number | null} ends_in_ms
 * @property {number} quiet_ms
 * @property {Board[]} boards
 * @property {number[]} [secret]
 * @property {string} [ending]
 * @property {string} [replay]
 * @property {string} [day]
 * @property {number} [day_number]
 */
/**
 * @typedef {object} Seat
 * @property {number} id
 * @property {number} number
 * @property {string} name
 * @property {string} kind
 * @property {boolean} online
 * @property {boolean} seated
 * @property {boolean} watching
 * @property {boolean} ready
 * @property {number} points
 * @property {number} head_start
 * @property {string} [strength]
 * @property {boolean} [removed]
 * @property {number} [match_place]
 */
/**
 * @typedef {Record<"shared" | "hosted" | "timed" | "scored" | "ranked" | "averaged" | "coached" | "challengeable" | "public", boolean>
 *   & {attempts: string}} Format
 */
/**
 * @typedef {object} Settings
 * @property {string} code
 * @property {string} kind
 * @property {Format} format
 * @property {string} level
 * @property {Rules} rules
 * @property {string} mode
 * @property {number | null} time_limit
 * @property {boolean} hide_hints
 * @property {boolean} locked
 * @property {boolean} muted
 * @property {number} codes
 * @property {string} secret_by
 * @property {number | null} rounds
 * @property {boolean} caretaker
 * @property {number | null} host
 * @property {number | null} owner
 */
/**
 * @typedef {{type: "state", version: number, room: Settings, you: number | null, seats: Seat[], game: Game | null,
 *   match: Match | null, have_set?: number[], gathering_ms?: number, removed?: {id: number, name: string}[]}} Whole
 */
/** @typedef {Row & {type: "row", version: number, game: number, seat: number, row: number, status: string}} RowPlayed */
/**
 * @typedef {RowPlayed
 *   | {type: "board", version: number, game: number, seat: number, status: string}
 *   | {type: "seat", version: number, seat: Seat}
 *   | {type: "room", version: number, room: Settings}} Change
 */
/**
 * @typedef {Whole | Change
 *   | {type: "reaction", seat: number, reaction: string}
 *   | {type: "error", code: string, message: string}
 *   | {type: "pong"}} Message
 */
/** @typedef {(message: {type: string} & Record<string, unknown>) => void} Send */

export class State {
  /** @param {Whole} whole */
  constructor({ version, room, you, seats, game, match, have_set = [], gathering_ms, removed = [] }) {
    this.version = version;
    this.room = room;
    this.you = you;
    this.seats = seats;
    this.game = game;
    this.match = match;
    this.haveSet = have_set;
    this.removed = removed;
    // The server sends spans, not times, and this clock cannot be set. So the device's own does no harm.
    const now = performance.now();
    this.startsAt = now + (game?.starts_in_ms ?? 0) - (game?.elapsed_ms ?? 0);
    const leftMs = game?.setting_ms ?? game?.ends_in_ms ?? null;
    this.endsAt = leftMs === null ? null : now + leftMs;
    this.gathersUntil = gathering_ms === undefined ? null : now + gathering_ms;
    this.lastRowAt = now - (game?.quiet_ms ?? 0);
  }

  /** @param {Change} change the one that follows this state's version */
  apply(change) {
    this.version = change.version;
    if (change.type === "room") {
      this.room = change.room;
    } else if (change.type === "seat") {
      const index = this.seats.findIndex((seat) => seat.id === change.seat.id);
      this.seats[index < 0 ? this.seats.length : index] = change.seat;
    } else {
      const board = this.boardOf(change.seat);
      if (!board || change.game !== this.game?.id) return;
      board.status = change.status;
      if (change.type !== "row") return;
      const { exact, misplaced, pegs, shown } = change;
      board.rows[change.row - 1] = { exact, misplaced, pegs, shown };
      if (change.status === "won") board.cracked = this.game.boards.filter((other) => other.status === "won").length;
      this.lastRowAt = performance.now();
    }
  }

  /** @param {number | null} id */
  seat(id) {
    return this.seats.find((seat) => seat.id === id);
  }

  /** @param {number | null} seat */
  boardOf(seat) {
    return this.game?.boards.find((board) => board.seat === seat);
  }

  /** The big screen has none, whoever opened it. */
  get ownBoard() {
    return config.view === "screen" ? undefined : this.boardOf(this.you);
  }

  /** Without those whom the host has removed. */
  get boards() {
    return this.game?.boards.filter((board) => !this.seat(board.seat)?.removed) ?? [];
  }

  /** Whether some have had their turn to set a code, and others are still to. */
  get isMidRound() {
    const isDue = (/** @type {Seat} */ seat) => seat.seated && !seat.watching && !this.haveSet.includes(seat.id);
    return this.room.secret_by === "turns" && this.haveSet.length > 0 && !this.match?.over && this.seats.some(isDue);
  }

  /** Whether another person has a seat. */
  get hasCompany() {
    return this.seats.some((seat) => seat.seated && seat.kind !== "bot" && seat.id !== this.you);
  }

  get isRunning() {
    return this.game !== null && this.game.phase !== "over";
  }

  /** Whether someone is choosing the code. */
  get isBeingSet() {
    return this.game?.phase === "setting";
  }

  /** Whether that someone is to do it on this page. */
  get mustSet() {
    return this.isBeingSet && this.game?.setter === this.you && config.view !== "screen";
  }

  get isHost() {
    return this.you !== null && this.you === this.room.host;
  }

  get isOwner() {
    return this.you !== null && this.you === this.room.owner;
  }

  /** Whether this player can do more as host than start and end games. */
  get mayArrange() {
    return this.isHost && this.format.hosted && !this.room.caretaker;
  }

  get format() {
    return this.room.format;
  }

  get isCountingDown() {
    return performance.now() < this.startsAt;
  }
}
