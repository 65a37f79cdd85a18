// A pupil taps their face, and then their key, which is covered as it goes in.

import { byId, el, setText } from "../lib/dom.js";
import { colourName, drawPeg } from "../lib/pegs.js";

const [form, key, palette] = [byId("enter", HTMLFormElement), byId("key", HTMLInputElement), byId("palette")];
const slots = [...byId("key-pegs").children];
const colours = Number(palette.dataset.colours);

function draw() {
  const chosen = form.querySelector("label:has(:checked)");
  if (!chosen) return;
  byId("key-pad").hidden = false;
  const title = byId("key-title");
  setText(
    title,
    (title.dataset.text ?? "").replace("{name}", () => chosen.textContent.trim()),
  );
  for (const [index, slot] of slots.entries()) slot.classList.toggle("covered", index < key.value.length);
  byId("key-pegs").ariaLabel = `${key.value.length}/${slots.length}`;
}

/** @param {string} digits */
function setKey(digits) {
  if (key.value.length === slots.length && digits.length > slots.length) return; // it is on its way
  key.value = digits;
  draw();
  if (digits.length === slots.length) form.requestSubmit();
}

for (const property of ["--colours", "--across"]) palette.style.setProperty(property, String(colours));
for (let colour = 0; colour < colours; colour++) {
  const button = el("button", { type: "button", "aria-label": colourName(colour) }, drawPeg(colour));
  button.addEventListener("click", () => setKey(key.value + colour));
  palette.append(button);
}
byId("erase").addEventListener("click", () => setKey(key.value.slice(0, -1)));
form.addEventListener("change", () => {
  byId("key-errors").replaceChildren();
  setKey("");
});
form.addEventListener("keydown", (event) => {
  const colour = Number(event.key) - 1;
  if (colour >= 0 && colour < colours) setKey(key.value + colour);
  else if (event.key === "Backspace") setKey(key.value.slice(0, -1));
});
addEventListener("pageshow", () => setKey(""));
draw();
