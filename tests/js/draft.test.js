import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../frontend/assets/js/board/draft.js";

function draftOf(...colours) {
  const draft = new Draft(4);
  for (const colour of colours) draft.place(colour);
  return draft;
}

test("colours fill the empty slots from the selected one, and then replace the last", () => {
  const draft = draftOf(0);
  draft.select(2);
  for (const colour of [1, 2, 3, 4]) draft.place(colour);
  assert.deepEqual(draft.pegs, [0, 4, 1, 2]);
});

test("two taps in a row on a peg remove it, and a tap between them does not", () => {
  const draft = draftOf(0, 1);
  for (const slot of [0, 1, 0]) draft.tap(slot);
  assert.deepEqual(draft.pegs, [0, 1, null, null]);
  draft.tap(0);
  assert.deepEqual(draft.pegs, [null, 1, null, null]);
});

test("erasing goes back through the row, and takes held pegs last", () => {
  const draft = draftOf(0, 1, 2);
  draft.toggleHold(1);
  const left = [0, 1, 2].map(() => {
    draft.erase();
    return draft.pegs.filter((peg) => peg !== null);
  });
  assert.deepEqual(left, [[0, 1], [1], []]);
});

test("a held peg is carried into the next row, which counts as not yet edited", () => {
  const draft = draftOf(0, 1, 2, 3);
  draft.toggleHold(0);
  draft.startNextRow();
  assert.deepEqual([draft.pegs, draft.selected, draft.edited], [[0, null, null, null], 1, false]);
});

test("copying a row leaves a held peg alone", () => {
  const draft = draftOf(5);
  draft.toggleHold(0);
  draft.copy([0, 1, 2, 3]);
  assert.deepEqual([draft.pegs, draft.held[0]], [[5, 1, 2, 3], true]);
});

test("once held pegs are erased, the next colour goes in the first slot", () => {
  const draft = draftOf(0, 1, 2, 3);
  draft.toggleHold(2);
  draft.startNextRow();
  draft.erase();
  assert.equal(draft.selected, 0);
});

test("a hold moves with its peg", () => {
  const draft = draftOf(0, 1);
  draft.toggleHold(0);
  draft.swap(0, 3);
  assert.deepEqual(
    [draft.pegs, draft.held],
    [
      [null, 1, null, 0],
      [false, false, false, true],
    ],
  );
});
