// Keeps the counts of people in public races true, for as long as someone may be looking.

import { all, byId, setText } from "../lib/dom.js";
import { readJson } from "../lib/requests.js";

const EVERY_MS = 3000;
const IDLE_MS = 120_000;

const counts = byId("crowds");
let activeAt = performance.now();

for (const sign of ["pointerdown", "keydown", "focus", "pageshow"]) {
  addEventListener(sign, () => {
    activeAt = performance.now();
  });
}

async function refresh() {
  const looking = !document.hidden && performance.now() - activeAt < IDLE_MS;
  const crowds = looking ? await readJson("/race-now/crowds/") : null;
  for (const count of all(counts, "[data-level]", HTMLElement))
    setText(count, crowds?.[count.dataset.level ?? ""].text ?? counts.dataset.otherwise ?? "");
  setTimeout(refresh, EVERY_MS);
}

setTimeout(refresh, EVERY_MS);
