import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "../../frontend/assets/js/board/editor.js";

const EASY = { pegs: 4, colours: 6, rows: 10, max_repeats: 1 };

function editorWith(...colours) {
  const editor = new Editor(EASY);
  for (const colour of colours) editor.pick(colour);
  return editor;
}

test("one peg is enough for any row but the last", () => {
  const flaws = [editorWith().flawAsRow(1), editorWith(0).flawAsRow(9), editorWith(0).flawAsRow(10)];
  assert.deepEqual(flaws, [{ kind: "empty_row" }, null, { kind: "last_row_incomplete" }]);
});

test("a code must be complete and keep to the level's copies, though a row need not", () => {
  assert.deepEqual(editorWith(0, 1).flawAsCode(), { kind: "incomplete_code" });
  assert.deepEqual(editorWith(0, 2, 2).flawAsCode(), { kind: "too_many_copies", colour: 2, copies: 2 });
  assert.deepEqual([editorWith(0, 1, 2, 3).flawAsCode(), editorWith(2, 2, 2, 2).flawAsRow(10)], [null, null]);
});

test("a row that was played before, or has only held pegs, is doubted", () => {
  const editor = editorWith(0, 1, 2, 3);
  assert.deepEqual(editor.doubt([[5], [0, 1, 2, 3]]), { kind: "played_before", row: 2 });
  assert.equal(editor.doubt([]), null);
  editor.draft.toggleHold(0);
  editor.startNextRow();
  assert.deepEqual(editor.doubt([]), { kind: "only_held" });
});

test("fill repeats the last colour, and says so if there is none", () => {
  const editor = editorWith(0, 1);
  assert.deepEqual([editorWith().fill(), editor.fill(), editor.draft.pegs], [false, true, [0, 1, 1, 1]]);
});

test("crossing out takes one colour, and does not outlast its row", () => {
  const editor = editorWith();
  editor.crossing = true;
  editor.pick(3);
  editor.pick(3);
  assert.deepEqual([editor.notes.isCrossedOut(3), editor.draft.pegs[0]], [true, 3]);
  editor.crossing = true;
  editor.startNextRow();
  assert.equal(editor.crossing, false);
});

test("crossing a colour out and back keeps its count, and undo goes back a step", () => {
  const { notes } = editorWith();
  notes.nextCopies(2, 3);
  notes.nextCopies(2, 3);
  notes.toggleCross(2);
  notes.toggleCross(2);
  assert.equal(notes.copies(2), 2);
  notes.undo();
  assert.equal(notes.isCrossedOut(2), true);
});

test("what was saved as JSON is restored", () => {
  const [editor, restored] = [editorWith(4, 5), editorWith()];
  editor.notes.nextMark(1, 2);
  restored.restore(JSON.parse(JSON.stringify(editor)));
  restored.pick(0);
  assert.deepEqual([restored.draft.pegs, restored.notes.mark(1, 2)], [[4, 5, 0, null], "no"]);
});
