// Keeps the counts of people in public races true, for as long as someone may be looking.

import { all, setText } from "../lib/dom.js";
import { readJson } from "../lib/requests.js";

const EVERY_MS = 3000;
const IDLE_MS = 120_000;

const counts = document.getElementById("crowds");
let activeAt = performance.now();

for (const sign of ["pointerdown", "keydown", "focus", "pageshow"]) {
  addEventListener(sign, () => {
    activeAt = performance.now();
  });
}

/** @param {HTMLElement} counts */
async function refresh(counts) {
  const looking = !document.hidden && performance.now() - activeAt < IDLE_MS;
  const crowds = looking ? await readJson("/race-now/crowds/") : null;
  for (const count of all(counts, "[data-level]", HTMLElement))
    setText(count, crowds?.[count.dataset.level ?? ""].text ?? counts.dataset.otherwise ?? "");
  setTimeout(refresh, EVERY_MS, counts);
}

if (counts) setTimeout(refresh, EVERY_MS, counts);
