// The bundle for all but a room: what every page has, and then the script that the page names.

import "./site/every-page.js";
import "./site/moments.js";

/** @type {Record<string, () => Promise<unknown>>} esbuild puts them in this file, and runs each only when asked */
const SCRIPTS = {
  "class-key": () => import("./pages/class-key.js"),
  challenge: () => import("./pages/challenge.js"),
  "first-visit": () => import("./pages/first-visit.js"),
  "guided-game": () => import("./pages/guided-game.js"),
  link: () => import("./pages/link.js"),
  "make-code": () => import("./pages/make-code.js"),
  question: () => import("./pages/question.js"),
  "race-now": () => import("./pages/race-now.js"),
  report: () => import("./pages/report.js"),
  review: () => import("./pages/review.js"),
};

SCRIPTS[document.body.dataset.script ?? ""]?.();
