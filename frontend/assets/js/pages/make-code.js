// Building a code to send to a friend.

import { Board } from "../board/board.js";
import { repeatsText } from "../board/words.js";
import { byId, setText } from "../lib/dom.js";

const presets = JSON.parse(byId("presets").textContent);
const [form, level] = [byId("making", HTMLFormElement), byId("level", HTMLSelectElement)];
const field = byId("pegs", HTMLInputElement);
const board = new Board(form, { submit: () => form.requestSubmit(), edited: copyToField });

function copyToField() {
  field.value = board.editor.draft.pegs.map((peg) => peg ?? ".").join("");
}

/** With as much of the code so far as the level allows. */
function setUp() {
  const rules = presets[level.value];
  const typed = [...field.value].map((digit) => (Number(digit) < rules.colours ? Number(digit) : null));
  board.show({ key: level.value, rules, open: true, choosingCode: true });
  board.edit(({ draft }) => draft.copy(typed.slice(0, rules.pegs)));
  setText(byId("repeats"), repeatsText(rules));
}

level.addEventListener("change", setUp);
form.addEventListener("submit", (event) => {
  if (board.check()) return;
  event.preventDefault();
  event.stopPropagation();
});
setUp();
