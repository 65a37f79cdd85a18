import assert from "node:assert/strict";
import { test } from "node:test";
import { answerTo, fateOf } from "../../frontend/assets/js/room/pending-row.js";
import { raceOrder } from "../../frontend/assets/js/room/play/closeness.js";
import { shortName } from "../../frontend/assets/js/room/short-names.js";
import { State } from "../../frontend/assets/js/room/state.js";

function race({ room = {}, game = {}, onScreen = false, ...whole } = {}) {
  const seats = [1, 2, 3].map((id) => ({ id, name: `P${id}`, seated: true, kind: "guest" }));
  const boards = seats.map(({ id }) => ({ seat: id, status: "playing", rows: [], given: [] }));
  const rules = { pegs: 4, colours: 6, rows: 10, max_repeats: 1 };
  const running = { id: 9, phase: "playing", rules, boards, setter: null, starts_in_ms: 0, ends_in_ms: null, ...game };
  return new State({ version: 1, you: 1, seats, room, game: running, match: null, ...whole }, onScreen);
}

function play(state, seat, exact, status = "playing") {
  const row = state.boardOf(seat).rows.length + 1;
  state.apply({ type: "row", version: state.version + 1, game: 9, seat, row, exact, misplaced: 0, status });
}

const order = (state) => raceOrder(state, state.game).map(({ board }) => board.seat);

test("rows move the version on, and winners are numbered as they come", () => {
  const state = race();
  play(state, 3, 4, "won");
  play(state, 1, 4, "won");
  assert.deepEqual([state.version, state.boards.map((board) => board.cracked)], [3, [2, undefined, 1]]);
});

test("a row of another game changes only the version", () => {
  const state = race();
  state.apply({ type: "row", version: 2, game: 8, seat: 1, row: 1, exact: 4, misplaced: 0, status: "won" });
  assert.deepEqual([state.version, state.ownBoard.rows, state.ownBoard.status], [2, [], "playing"]);
});

test("a seat is replaced or added, and a removed one's board is left out", () => {
  const state = race();
  state.apply({ type: "seat", version: 2, seat: { id: 2, removed: true } });
  state.apply({ type: "seat", version: 3, seat: { id: 4 } });
  assert.deepEqual([state.seats.length, state.boards.map((board) => board.seat)], [4, [1, 3]]);
});

test("a projector has no board, and sets no code", () => {
  const game = { phase: "setting", setter: 1 };
  const [own, projector] = [race({ game }), race({ game, onScreen: true })];
  assert.deepEqual([own.mustSet, projector.mustSet, projector.ownBoard], [true, false, undefined]);
});

test("the countdown ignores the device's clock", (context) => {
  const [counting, running] = [race({ game: { starts_in_ms: 3000 } }), race()];
  context.mock.method(Date, "now", () => 0);
  assert.deepEqual([counting.isCountingDown, running.isCountingDown], [true, false]);
});

test("a round of turns is under way until everyone has set", () => {
  const turns = (have_set) => race({ room: { secret_by: "turns" }, have_set }).isMidRound;
  assert.deepEqual([[], [1], [1, 2, 3]].map(turns), [false, true, false]);
});

test("the best hint leads, and whoever has stopped goes last", () => {
  const state = race();
  play(state, 2, 3);
  play(state, 3, 1);
  assert.deepEqual(order(state), [2, 3, 1]);
  state.apply({ type: "board", version: 9, game: 9, seat: 2, status: "resigned" });
  assert.deepEqual(order(state), [3, 1, 2]);
});

test("with hints hidden, only a crack puts anyone ahead", () => {
  const state = race({ room: { hide_hints: true } });
  play(state, 1, 3);
  play(state, 2, null);
  play(state, 3, null, "won");
  assert.deepEqual(
    raceOrder(state, state.game).map(({ closeness }) => closeness),
    [1, 0, 0],
  );
});

test("a pending row is played, overtaken by another tab's, or too late", () => {
  const guess = { row: 1, pegs: [0, null, 1, 2] };
  const fate = (status, ...rows) => fateOf(guess, { status, rows: rows.map((pegs) => ({ pegs })) });
  const fates = [fate("playing"), fate("playing", guess.pegs), fate("playing", [0, 0, 1, 2]), fate("unfinished")];
  assert.deepEqual(fates, ["waiting", "played", "overtaken", "too_late"]);
  assert.deepEqual(["unavailable", "wrong_row", "muted"].map(answerTo), ["retry", "take_back", "unrelated"]);
});

test("names that are cut for a projector still differ", () => {
  const names = ["Alexandra Martínez Puig", "Alexandra Martínez Roca", "Pau"];
  assert.deepEqual(
    names.map((name) => shortName(name, names)),
    ["Alexan…Puig", "Alexan…Roca", "Pau"],
  );
});

test("names in a lane still differ", () => {
  const names = ["Alexandra Puig", "Alexandra Martí", "Pau"];
  assert.deepEqual(
    names.map((name) => shortName(name, names, 10)),
    ["Alex…Puig", "Alex…Martí", "Pau"],
  );
});
