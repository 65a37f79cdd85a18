// The one bundle: what every page has, and then the script that the page names.

import "./site/call-back.js";
import "./site/day-change.js";
import "./site/dialogs.js";
import "./site/forms.js";
import "./site/preference-choices.js";
import "./site/pupil.js";
import "./site/same-player.js";
import "./site/way-back.js";
import "./site/zone.js";
import { followOtherTabs } from "./lib/streaming.js";

/** @type {Record<string, () => Promise<unknown>>} esbuild puts them in this file, and runs each only when asked */
const SCRIPTS = {
  "class-key": () => import("./pages/class-key.js"),
  challenge: () => import("./pages/challenge.js"),
  "first-visit": () => import("./pages/first-visit.js"),
  learn: () => import("./pages/learn.js"),
  link: () => import("./pages/link.js"),
  "make-code": () => import("./pages/make-code.js"),
  report: () => import("./pages/report.js"),
  review: () => import("./pages/review.js"),
  room: () => import("./room/main.js"),
  train: () => import("./pages/train.js"),
  solo: () => import("./pages/solo.js"),
};

followOtherTabs();
SCRIPTS[document.body.dataset.script ?? ""]?.();
