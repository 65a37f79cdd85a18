// Generated from games/protocol by `make generated`. Do not edit.

export type ClientMessage = Guess | Draft | Sync | Ping | Configure | SetTeam | ShuffleTeams | HeadStart | ResetScore | AddBot | Start | End | Lock | SetTitle | Mute | Remove | Readmit | HandOver | Resign | LastCall | SetSecret | Ready | Learn | Watch | Rename | Leave | React;

export type ServerMessage = State | Row | Drafted | RoomChanged | SeatChanged | BoardChanged | Reacted | GroupKept | Pong | Error;

export interface Guess {
  type: "guess";
  game: number;
  row: number;
  pegs: Array<number | null>;
}

export interface Draft {
  type: "draft";
  game: number;
  row: number;
  pegs: Array<number | null>;
}

export interface Sync {
  type: "sync";
}

export interface Ping {
  type: "ping";
}

export interface Rules {
  pegs: number;
  colours: number;
  rows: number;
  max_repeats: number;
}

export interface Configure {
  type: "configure";
  level?: "classic" | "custom" | "easy" | "extreme" | "hard" | "intermediate" | "starter";
  mode?: "fewest_rows" | "first_to_crack";
  time_limit?: number | null;
  hide_hints?: boolean;
  just_for_fun?: boolean;
  automatic_last_call?: boolean;
  rules?: Rules;
  secret_by?: "host" | "server" | "turns";
  rounds?: number | null;
  teams?: number | null;
}

export interface SetTeam {
  type: "set_team";
  seat: number;
  team: number;
}

export interface ShuffleTeams {
  type: "shuffle_teams";
}

export interface HeadStart {
  type: "head_start";
  seat: number;
  pegs: number;
}

export interface ResetScore {
  type: "reset_score";
}

export interface AddBot {
  type: "add_bot";
  strength: "casual" | "expert" | "steady";
}

export interface Start {
  type: "start";
}

export interface End {
  type: "end";
  game: number;
}

export interface Lock {
  type: "lock";
  locked: boolean;
}

export interface SetTitle {
  type: "set_title";
  title: string;
}

export interface Mute {
  type: "mute";
  muted: boolean;
}

export interface Remove {
  type: "remove";
  seat: number;
}

export interface Readmit {
  type: "readmit";
  seat: number;
}

export interface HandOver {
  type: "hand_over";
  seat: number;
}

export interface Resign {
  type: "resign";
  game: number;
}

export interface LastCall {
  type: "last_call";
  game: number;
  on?: boolean;
}

export interface SetSecret {
  type: "set_secret";
  game: number;
  pegs: Array<number | null>;
}

export interface Ready {
  type: "ready";
  ready: boolean;
}

export interface Learn {
  type: "learn";
  learning: boolean;
}

export interface Watch {
  type: "watch";
  watching: boolean;
}

export interface Rename {
  type: "rename";
  name: string;
}

export interface Leave {
  type: "leave";
}

export interface React {
  type: "react";
  reaction: "close" | "good_game" | "good_luck" | "hello" | "nice" | "thinking";
}

export interface FormatView {
  shared: boolean;
  hosted: boolean;
  timed: boolean;
  scored: boolean;
  ranked: boolean;
  averaged: boolean;
  coached: boolean;
  challengeable: boolean;
  public: boolean;
  attempts: string;
}

export interface Level {
  pegs: number;
  colours: number;
  rows: number;
  max_repeats: number;
}

export interface RoomView {
  code: string;
  title: string;
  kind: string;
  format: FormatView;
  level: string;
  rules: Level;
  codes: number;
  secret_by: string;
  rounds: number | null;
  teams: number | null;
  mode: string;
  time_limit: number | null;
  hide_hints: boolean;
  locked: boolean;
  muted: boolean;
  just_for_fun: boolean;
  automatic_last_call: boolean;
  unranked: string | null;
  host: number | null;
  owner: number | null;
  caretaker: boolean;
}

export interface SeatView {
  id: number;
  number: number;
  name: string;
  face: number;
  kind: string;
  online: boolean;
  seated: boolean;
  watching: boolean;
  ready: boolean;
  learning: boolean;
  points: number;
  head_start: number;
  team: number | null;
  strength?: string;
  removed?: boolean;
  match_place?: number;
}

export interface RowView {
  exact: number | null;
  misplaced: number | null;
  pegs?: Array<number | null>;
  shown?: Array<number | null>;
  by?: number;
}

export interface BoardView {
  seat: number;
  status: string;
  rows: Array<RowView>;
  given: Array<RowView>;
  cracked?: number;
  time_ms?: number;
  place?: number;
  points?: number;
  name?: string;
  absent?: boolean;
  row_ms?: number;
  timed_out?: boolean;
  at_stake?: boolean;
}

export interface TeamView {
  team: number;
  seats: Array<number>;
  turn: number | null;
  turn_ms: number;
}

export interface GameView {
  id: number;
  number: number;
  phase: string;
  level: string;
  rules: Level;
  mode: string;
  starts_in_ms: number;
  elapsed_ms: number;
  ends_in_ms: number | null;
  quiet_ms: number;
  boards: Array<BoardView>;
  setter: number | null;
  setter_name?: string;
  drawn?: boolean;
  called_off?: boolean;
  last_call?: boolean;
  setting_ms?: number;
  secret?: Array<number>;
  ending?: string;
  replay?: string;
  day?: string;
  difficulty?: string;
  late?: boolean;
  day_number?: number;
  teams?: Array<TeamView>;
}

export interface NeedView {
  kind: string;
  amount?: number;
  seat?: number | null;
}

export interface MatchView {
  round: number;
  rounds: number;
  over: boolean;
  winners: Array<number>;
  decided_by?: string;
  need?: NeedView;
}

export interface RemovedView {
  id: number;
  name: string;
}

export interface TeamScoreView {
  team: number;
  points: number;
  match_place?: number;
}

export interface State {
  type: "state";
  version: number;
  room: RoomView;
  you: number | null;
  seats: Array<SeatView>;
  game: GameView | null;
  match: MatchView | null;
  have_set?: Array<number>;
  gathering_ms?: number;
  removed?: Array<RemovedView>;
  team_scores?: Array<TeamScoreView>;
}

export interface Row {
  type: "row";
  version: number;
  game: number;
  seat: number;
  row: number;
  exact: number | null;
  misplaced: number | null;
  status: string;
  pegs?: Array<number | null>;
  shown?: Array<number | null>;
  row_ms?: number;
  by?: number;
  turn?: number | null;
  turn_ms?: number;
}

export interface Drafted {
  type: "draft";
  game: number;
  seat: number | null;
  row: number;
  pegs: Array<number | null>;
}

export interface RoomChanged {
  type: "room";
  version: number;
  room: RoomView;
}

export interface SeatChanged {
  type: "seat";
  version: number;
  seat: SeatView;
}

export interface BoardChanged {
  type: "board";
  version: number;
  game: number;
  seat: number;
  status: string;
  timed_out?: boolean;
}

export interface Reacted {
  type: "reaction";
  seat: number;
  reaction: string;
}

export interface GroupKept {
  type: "group_kept";
}

export interface Pong {
  type: "pong";
}

export interface Error {
  type: "error";
  code: string;
  message: string;
}
