import assert from "node:assert/strict";
import { test } from "node:test";
import { draftOf, noteDraft } from "../../frontend/assets/js/room/play/drafts.js";
import { scoreOf } from "../../frontend/assets/js/room/results/places.js";
import { idOfTeam } from "../../frontend/assets/js/room/sides.js";
import { State } from "../../frontend/assets/js/room/state.js";

const [SUN, MOON] = [idOfTeam(0), idOfTeam(1)];

/** Seats 1 and 3 against 2 and 4, as seat 1 sees it. */
function room(statuses, { phase = "playing", turn = 3, team_scores = [] } = {}) {
  const seats = statuses.map((_, index) => ({ id: index + 1, team: index % 2, seated: true, online: true, points: 0 }));
  const boards = statuses.map((status, index) => ({ seat: index + 1, status, rows: [] }));
  const teams = [
    { team: 0, seats: [1, 3], turn, turn_ms: 30_000 },
    { team: 1, seats: [2, 4], turn: 2, turn_ms: 30_000 },
  ];
  const game = { id: 9, phase, starts_in_ms: 0, setter: null, rules: { pegs: 2 }, boards, teams };
  return new State({ room: { teams: 2, format: { hosted: true } }, you: 1, match: null, seats, game, team_scores });
}

test("a team is one board, which outlasts a member who dropped out", () => {
  const state = room(["resigned", "playing", "playing", "resigned"]);
  assert.deepEqual(
    state.boards.map(({ seat, status }) => [seat, status]),
    [
      [SUN, "playing"],
      [MOON, "playing"],
    ],
  );
  assert.equal(state.ownTeam, undefined);
});

test("a row hands the turn on", () => {
  const state = room(Array(4).fill("playing"));
  assert.equal(state.secondsUntilTurn, 30);
  state.apply({ type: "row", game: 9, seat: 1, row: 1, status: "playing", by: 3, turn: 1, turn_ms: 30_000 });
  assert.deepEqual([state.secondsUntilTurn, state.ownBoard.rows[0].by], [0, 3]);
});

test("a team's unfinished row is that of whoever has the turn, or else the latest", () => {
  const state = room(Array(4).fill("playing"));
  noteDraft({ game: 9, seat: 4, row: 1, pegs: [4, 4] });
  assert.deepEqual(draftOf(state, MOON), [4, 4]);
  noteDraft({ game: 9, seat: 2, row: 1, pegs: [2, null] });
  noteDraft({ game: 9, seat: 4, row: 1, pegs: [4, 5] });
  assert.deepEqual(
    [MOON, 4, SUN].map((seat) => draftOf(state, seat)),
    [
      [2, null],
      [4, 5],
      [null, null],
    ],
  );
});

test("the score has a line for each team, with the team's own points", () => {
  const team_scores = [
    { team: 0, points: 7 },
    { team: 1, points: 15 },
  ];
  const lines = scoreOf(room(Array(4).fill("won"), { phase: "over", team_scores }));
  assert.deepEqual(
    lines.map(({ seat, points }) => [seat, points]),
    [
      [MOON, 15],
      [SUN, 7],
    ],
  );
});
