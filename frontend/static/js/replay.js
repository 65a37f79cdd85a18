// Steps through every board's rows in the order in which they were played.

import { all, byId } from "./lib/dom.js";

// A crowd plays faster, so that each board moves as often as in a race of four.
const STEP_MS = 900 / Math.max(1, document.querySelectorAll(".small-board").length / 4);

const rows = all(document, "[data-time]", HTMLElement).sort((a, b) => Number(a.dataset.time) - Number(b.dataset.time));
const slider = byId("step", HTMLInputElement);
const playButton = byId("step-play");
let timer = 0;

/** @param {number} count */
function show(count) {
  slider.valueAsNumber = count;
  const shown = slider.valueAsNumber;
  rows.forEach((row, index) => {
    row.classList.toggle("ahead", index >= shown);
    row.classList.toggle("latest", index === shown - 1);
  });
  byId("step-time").textContent = `${shown}/${rows.length} · ${rows[shown - 1]?.dataset.clock ?? "0:00"}`;
  if (shown === rows.length) pause();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  playButton.ariaPressed = "false";
}

function play() {
  playButton.ariaPressed = "true";
  timer = setInterval(() => show(slider.valueAsNumber + 1), STEP_MS);
  if (slider.valueAsNumber === rows.length) show(0);
}

/** @param {number} by */
function step(by) {
  pause();
  show(slider.valueAsNumber + by);
}

playButton.addEventListener("click", () => (timer ? pause() : play()));
byId("step-back").addEventListener("click", () => step(-1));
byId("step-on").addEventListener("click", () => step(1));
slider.addEventListener("input", () => step(0));
slider.max = String(rows.length);
show(rows.length);
