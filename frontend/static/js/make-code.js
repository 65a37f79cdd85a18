// Building a code to send to a friend.

import { flawOf, repeatsText } from "./lib/codes.js";
import { ARROWS, byId, closest, setText } from "./lib/dom.js";
import { Draft } from "./lib/draft.js";
import { drawSlots, makeSlots, setUpPalette } from "./lib/row-editor.js";

const presets = JSON.parse(byId("presets").textContent);
const [form, slots] = [byId("making"), byId("slots")];
const [level, field] = [byId("level", HTMLSelectElement), byId("pegs", HTMLInputElement)];
let draft = new Draft(0);

function setUp() {
  const rules = presets[level.value];
  const typed = [...field.value].map(Number);
  draft = new Draft(rules.pegs);
  draft.copy(draft.pegs.map((_, slot) => ((typed[slot] ?? Infinity) < rules.colours ? (typed[slot] ?? null) : null)));
  form.style.setProperty("--slots", String(rules.pegs));
  slots.replaceChildren(...makeSlots(rules.pegs));
  setUpPalette(byId("palette"), rules.colours);
  setText(byId("repeats"), repeatsText(rules));
  draw();
}

function draw() {
  drawSlots(slots, draft);
  field.value = draft.pegs.map((peg) => peg ?? ".").join("");
}

/** @param {() => void} change */
function edit(change) {
  change();
  setText(byId("objection"), "");
  draw();
}

level.addEventListener("change", setUp);
form.addEventListener("click", (event) => {
  const button = closest(event, "button");
  const { slot, pick } = button?.dataset ?? {};
  if (slot) edit(() => draft.tap(Number(slot)));
  else if (pick) edit(() => draft.place(Number(pick)));
  else if (button?.id === "erase") edit(() => draft.erase());
});
document.addEventListener("keydown", (event) => {
  if (closest(event, "input, select, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  const colour = /^\d$/.test(event.key) ? (Number(event.key) + 9) % 10 : Infinity;
  const [, right] = ARROWS[event.key] ?? [];
  if (colour < presets[level.value].colours) edit(() => draft.place(colour));
  else if (event.key === "Backspace") edit(() => draft.erase());
  else if (right) edit(() => draft.select(draft.selected + right));
});
form.addEventListener("submit", (event) => {
  const flaw = flawOf(draft.pegs, presets[level.value]);
  setText(byId("objection"), flaw);
  if (!flaw) return;
  event.preventDefault();
  event.stopPropagation();
});
setUp();
