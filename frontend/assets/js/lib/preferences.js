import { recall, remember, watch } from "./storage.js";

const DEFAULTS = { theme: "system", hints: "black", letters: true, shapes: false, sound: false, warn: false };

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...recall("preferences") };

watch("preferences", () => adopt(recall("preferences")));

/** @param {Partial<typeof DEFAULTS>} chosen */
export function savePreferences(chosen) {
  adopt({ ...recall("preferences"), ...chosen });
  remember("preferences", preferences);
}

/** @param {() => void} draw called now, and at every change */
export function followPreferences(draw) {
  addEventListener("preferences", draw);
  draw();
}

/** @param {Partial<typeof DEFAULTS> | null} chosen */
function adopt(chosen) {
  Object.assign(preferences, chosen);
  dispatchEvent(new CustomEvent("preferences", { detail: preferences }));
}
