import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { rowSizes } from "../../frontend/assets/js/board/row-sizes.js";
import { DraftSender } from "../../frontend/assets/js/room/draft-sender.js";
import { threatsTo } from "../../frontend/assets/js/room/play/threats.js";
import { isSingleGame, scoreOf, shownTo, standingsOf } from "../../frontend/assets/js/room/results/places.js";
import { State } from "../../frontend/assets/js/room/state.js";

/** Each of `scores` is a seat's points, what it gained in this game, and anything else about the seat. */
function room(scores, { match = { round: 2, rounds: 5, over: false }, you = 1, ...game } = {}) {
  const seats = scores.map(([points, , more], index) => ({
    id: index + 1,
    points,
    seated: true,
    online: true,
    ...more,
  }));
  const boards = scores.flatMap(([, points], index) =>
    points === null
      ? []
      : [
          {
            seat: index + 1,
            points,
            place: 1 + scores.filter((other) => other[1] > points).length,
            status: "won",
            rows: [],
          },
        ],
  );
  const whole = { room: { format: { hosted: true, timed: true }, host: 1 }, seats, match, you };
  return new State({ ...whole, game: { id: 9, phase: "over", setter: null, boards, ...game } });
}

const board = (seat, status, rows, cracked) => ({ seat, status, cracked, rows: Array(rows).fill({}) });

test("the score has everyone, shares places on a tie, and says who climbed", () => {
  const lines = scoreOf(
    room([
      [12, 4],
      [15, 8],
      [12, 7],
      [0, null],
      [0, null, { watching: true }],
    ]),
  );
  assert.deepEqual(
    lines.map(({ seat, place, before, placesUp }) => [seat, place, before, placesUp]),
    [
      [2, 1, 7, 1],
      [3, 2, 5, 1],
      [1, 2, 8, -1],
      [4, 4, 0, 0],
    ],
  );
});

test("a finished match has the server's places, with a leaver last and unplaced", () => {
  const scores = [
    [9, 4, { match_place: 2 }],
    [9, 4, { match_place: 1 }],
    [20, 0, { seated: false }],
    [0, null],
  ];
  const lines = scoreOf(room(scores, { match: { over: true } }));
  assert.deepEqual(
    lines.map(({ seat, place }) => [seat, place]),
    [
      [2, 1],
      [1, 2],
      [3, null],
    ],
  );
});

test("without a match, only the first game stands by itself", () => {
  assert.equal(
    isSingleGame(
      room(
        [
          [7, 7],
          [5, 5],
        ],
        { match: null },
      ),
    ),
    true,
  );
  assert.equal(
    isSingleGame(
      room(
        [
          [9, 7],
          [5, 5],
        ],
        { match: null },
      ),
    ),
    false,
  );
});

test("a pupil sees the upper half and their own line", () => {
  const state = room(
    [9, 8, 7, 6, 5].map((points) => [points, 1, { kind: "pupil" }]),
    { you: 5 },
  );
  assert.deepEqual(
    shownTo(state, standingsOf(state)).map(({ seat }) => seat),
    [1, 2, 3, 5],
  );
});

test("only a board that can still use fewer rows is a threat", () => {
  const boards = [
    board(1, "won", 4, 2),
    board(2, "won", 4, 1),
    board(3, "playing", 2),
    board(4, "playing", 3),
    board(5, "won", 4, 3),
  ];
  const { place, threats } = threatsTo(boards[0], boards);
  assert.deepEqual([place, threats.map(({ seat }) => seat)], [2, [3]]);
});

test("last call is offered when the rules allow it, and to whom", () => {
  const seats = Array(4).fill([0, 0]);
  const offered = (you, second, more) =>
    room(seats, {
      you,
      phase: "playing",
      boards: [board(1, "playing", 1), second, board(3, "won", 3, 1), board(4, "playing", 1)],
      ...more,
    }).mayCallLast;
  const out = board(2, "resigned", 1);
  assert.deepEqual(
    [1, 2, 3, 4].map((you) => offered(you, out)),
    [true, true, true, false],
  );
  assert.equal(offered(3, board(2, "playing", 1)), false);
  assert.deepEqual(
    [1, 3].map((you) => offered(you, out, { last_call: false })),
    [true, false],
  );
});

test("drafts go only to an audience, a few a second, and the last one always goes", () => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const sender = new DraftSender(({ pegs }) => sent.push(pegs[0]));
  const state = { game: { id: 9, phase: "playing" }, ownBoard: { status: "playing" }, audience: [] };
  sender.offer(state, 1, [0]);
  for (const peg of [1, 2, 3]) sender.offer({ ...state, audience: [2] }, 1, [peg]);
  assert.deepEqual(sent, [1]);
  mock.timers.tick(300);
  mock.timers.tick(300);
  assert.deepEqual(sent, [1, 3]);
  mock.timers.reset();
});

test("played rows shrink only when they must, and never below what can be tapped", () => {
  const sizes = (played) => rowSizes({ height: 440, width: 374, slots: 6, played, hasCode: true });
  assert.equal(sizes(5).played, sizes(5).row);
  for (let played = 1; played <= 30; played++) {
    const { row, played: size, gap, hasCode } = sizes(played);
    assert.ok(row >= 44 && size >= 24 && size <= row);
    assert.ok(size === 24 || played * (size + gap) + (1 + hasCode) * (row + 4) <= 440, String(played));
  }
});
