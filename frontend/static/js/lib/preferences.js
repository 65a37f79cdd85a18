import { recall, remember } from "./storage.js";

/** @type {{theme: string, hints: string, shapes: boolean, sound: boolean}} */
export const preferences = { theme: "system", hints: "black", shapes: false, sound: false, ...recall("preferences") };

/** @param {typeof preferences} chosen */
export function savePreferences(chosen) {
  Object.assign(preferences, chosen);
  remember("preferences", preferences);
  dispatchEvent(new CustomEvent("preferences", { detail: preferences }));
}
