import { recall, remember } from "../lib/storage.js";

const LEARNT_KEY = "learnt";

/** Whether this browser has cracked any code. */
export function hasLearnt() {
  return recall(LEARNT_KEY) === true;
}

export function noteLearnt() {
  if (!hasLearnt()) remember(LEARNT_KEY, true);
}
