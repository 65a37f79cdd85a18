import { all, byId } from "../lib/dom.js";
import { followPreferences, preferences, savePreferences } from "../lib/preferences.js";

const choices = byId("preference-choices");

followPreferences(() => {
  for (const input of all(choices, "input", HTMLInputElement)) {
    const chosen = preferences[/** @type {keyof typeof preferences} */ (input.name)];
    input.checked = input.type === "radio" ? input.value === chosen : chosen === true;
  }
});

choices.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  savePreferences({ [target.name]: target.type === "radio" ? target.value : target.checked });
});
