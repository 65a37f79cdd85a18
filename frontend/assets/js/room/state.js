// The room as the server has described it. There is no DOM and no socket in here.

import { boardOfTeam, idOfTeam, seatOfTeam, sideOf } from "./sides.js";

/** @import * as protocol from "../protocol.js" */
/** @typedef {protocol.BoardView} Board */
/** @typedef {protocol.GameView} Game */
/** @typedef {protocol.MatchView} Match */
/** @typedef {protocol.RowView} Row */
/** @typedef {protocol.SeatView} Seat */
/** @typedef {protocol.Row | protocol.BoardChanged | protocol.SeatChanged | protocol.RoomChanged} Change */
/** @typedef {(message: protocol.ClientMessage) => void} Send */

export class State {
  /**
   * @param {protocol.State} whole
   * @param {boolean} onScreen whether it is shown on a projector
   */
  constructor(
    { version, room, you, seats, game, match, have_set = [], gathering_ms, removed = [], team_scores = [] },
    onScreen = false,
  ) {
    this.teamScores = team_scores;
    /** @type {string[]} */
    this.teamNames = [];
    this.onScreen = onScreen;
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
    /** @type {Map<number, number>} by seat, when each clock of a last call runs out */
    this.rowDueAt = new Map(
      game?.boards.flatMap(({ seat, row_ms }) => (row_ms === undefined ? [] : [[seat, now + row_ms]])),
    );
    /** By team: when anyone in it may submit. */
    this.turnOpensAt = new Map(game?.teams?.map(({ team, turn_ms }) => [team, now + game.starts_in_ms + turn_ms]));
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
      if (change.type !== "row") {
        board.timed_out = change.timed_out;
        return;
      }
      if (change.row_ms !== undefined) this.rowDueAt.set(change.seat, performance.now() + change.row_ms);
      const { exact, misplaced, pegs, shown, by, turn, turn_ms = 0 } = change;
      board.rows[change.row - 1] = { exact, misplaced, pegs, shown, ...(by && { by }) };
      const team = this.game.teams?.find(({ seats }) => seats.includes(change.seat));
      if (team && turn !== undefined) {
        team.turn = turn;
        this.turnOpensAt.set(team.team, performance.now() + turn_ms);
      }
      if (change.status === "won") board.cracked = this.everyBoard.filter((other) => other.status === "won").length;
      this.lastRowAt = performance.now();
    }
  }

  /** @param {number | null} id */
  seat(id) {
    return id && id < 0 ? seatOfTeam(this, id) : this.seats.find((seat) => seat.id === id);
  }

  /** @param {number | null} seat */
  boardOf(seat) {
    return seat && seat < 0 ? boardOfTeam(this, seat) : this.game?.boards.find((board) => board.seat === seat);
  }

  /** The big screen has none, whoever opened it. */
  get ownBoard() {
    return this.onScreen ? undefined : this.boardOf(this.you);
  }

  /** Without those whom the host has removed. */
  get boards() {
    return this.everyBoard.filter((board) => !this.seat(board.seat)?.removed);
  }

  /**
   * One for each team, or else for each player.
   * @returns {Board[]}
   */
  get everyBoard() {
    if (!this.game?.teams) return this.game?.boards ?? [];
    const sides = new Set(this.game.boards.map((board) => sideOf(this, board.seat)));
    return [...sides].flatMap((side) => this.boardOf(side) ?? []);
  }

  /** The id that the viewer's results go under. */
  get ownSide() {
    return sideOf(this, this.you);
  }

  /** @param {Board | undefined} board the viewer's, or their team's */
  isOwn(board) {
    return !this.onScreen && board !== undefined && board.seat === this.ownSide;
  }

  /** The team that the viewer is playing in just now. */
  get ownTeam() {
    const { ownBoard, game } = this;
    return ownBoard?.status === "playing" ? game?.teams?.find(({ seats }) => seats.includes(ownBoard.seat)) : undefined;
  }

  /** The viewer's teammates who are still playing. */
  get teammates() {
    return this.ownTeam?.seats.filter((seat) => seat !== this.you && this.boardOf(seat)?.status === "playing") ?? [];
  }

  /** Until the viewer may submit, which is 0 unless it is a teammate's turn. */
  get secondsUntilTurn() {
    return this.ownTeam?.turn === this.you ? 0 : this.secondsUntilAnyonesTurn;
  }

  get secondsUntilAnyonesTurn() {
    const team = this.ownTeam;
    if (!team) return 0;
    return Math.max(0, Math.ceil(((this.turnOpensAt.get(team.team) ?? 0) - performance.now()) / 1000));
  }

  /** Of a match that is over: seats, or teams. */
  get winners() {
    const winners = this.match?.winners.map((id) => this.seat(id)) ?? [];
    if (!this.room.teams) return winners.flatMap((seat) => seat?.id ?? []);
    const teams = this.teamScores.filter(({ team, match_place }) => match_place === 1 && team < (this.room.teams ?? 0));
    return [
      ...teams.map(({ team }) => idOfTeam(team)),
      ...winners.flatMap((seat) => (seat?.kind === "bot" ? seat.id : [])),
    ];
  }

  get boardsByPlace() {
    return this.boards.sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  }

  /** @param {Board} board */
  isAbsent(board) {
    return board.status === "playing" && !board.rows.length && !this.seat(board.seat)?.online;
  }

  /** Whether this player has cracked the running game's code, or set it. */
  get knowsTheCode() {
    const hasSetIt = !this.onScreen && this.you !== null && this.game?.setter === this.you;
    return this.game?.phase === "playing" && (hasSetIt || this.ownBoard?.status === "won");
  }

  /** The seats of the people here who know the code, and so see the rows that are being built. */
  get audience() {
    const cracked = this.game?.boards.flatMap(({ seat, status }) => (status === "won" ? [seat] : [])) ?? [];
    const seats = [this.game?.setter ?? null, ...cracked, ...this.teammates];
    return seats.filter((id) => this.seat(id)?.online && this.seat(id)?.kind !== "bot");
  }

  /** The server decides. This only keeps a button that it would refuse off the screen. */
  get mayCallLast() {
    const [game, own] = [this.game, this.seat(this.you)];
    if (game?.phase !== "playing" || game.last_call || !own || !this.format.timed) return false;
    const people = this.everyBoard.filter((board) => this.seat(board.seat)?.kind !== "bot");
    const stopped = people.filter((board) => board.status !== "playing").length;
    const counted = people.filter((board) => !this.isAbsent(board)).length;
    const isTime = game.boards.some((board) => board.cracked) && 2 * stopped >= counted && stopped < people.length;
    const isFree =
      own.kind !== "pupil" && this.boardOf(this.ownSide)?.status !== "playing" && game.last_call === undefined;
    return isTime && (this.isHost || isFree);
  }

  /**
   * @param {Board | undefined} board
   * @returns {number | null} for its next row, during a last call
   */
  secondsLeft(board) {
    if (board?.status !== "playing" || this.isAbsent(board)) return null;
    const team = this.game?.teams?.find(({ team }) => idOfTeam(team) === board.seat);
    const dueAt = this.rowDueAt.get(team?.turn ?? board.seat);
    return dueAt === undefined ? null : Math.max(0, Math.ceil((dueAt - performance.now()) / 1000));
  }

  get isPupil() {
    return this.seat(this.you)?.kind === "pupil";
  }

  /** Whether some have had their turn to set a code, and others are still to. */
  get isMidRound() {
    return (
      this.room.secret_by === "turns" && this.haveSet.length > 0 && !this.match?.over && this.stillToSet.length > 0
    );
  }

  /** In this round. */
  get stillToSet() {
    return this.seats.filter((seat) => seat.seated && !seat.watching && !this.haveSet.includes(seat.id));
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
    return this.isBeingSet && this.game?.setter === this.you && !this.onScreen;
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
