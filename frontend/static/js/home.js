// Keeps the counts of people in public races true, for as long as someone may be looking.

import { all, byId, setText } from "./lib/dom.js";
import { readJson } from "./lib/requests.js";

const EVERY_MS = 3000;
const IDLE_MS = 120_000;

const counts = byId("crowds");
let activeAt = Date.now();

for (const sign of ["pointerdown", "keydown", "focus", "pageshow"]) {
  addEventListener(sign, () => {
    activeAt = Date.now();
  });
}

async function refresh() {
  const looking = !document.hidden && Date.now() - activeAt < IDLE_MS;
  const crowds = looking ? await readJson("/race-now/crowds/") : null;
  for (const count of all(counts, "[data-level]", HTMLElement))
    setText(count, crowds?.[count.dataset.level ?? ""].text ?? counts.dataset.otherwise ?? "");
  setTimeout(refresh, EVERY_MS);
}

setTimeout(refresh, EVERY_MS);
