// A guest signs up from the results, and stays in the room.

import { all, byId, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { post } from "../../lib/requests.js";
import { recall, remember } from "../../lib/storage.js";

const SIGNED_UP_KEY = "signed-up";

/** It says so once, after the reload. */
export function hasJustSignedUp() {
  const answer = recall(SIGNED_UP_KEY) === true;
  remember(SIGNED_UP_KEY, null);
  return answer;
}

export function wireSignUp() {
  const form = document.getElementById("sign-up-form");
  if (!(form instanceof HTMLFormElement)) return;
  let isSending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    const typed = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const response = await post("/accounts/signup/", typed).catch(() => null);
    if (response?.redirected) {
      remember(SIGNED_UP_KEY, true);
      return location.reload();
    }
    isSending = false;
    const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
    const errors = [...page.querySelectorAll(".error")].map((error) => error.textContent.trim());
    setText(
      byId("sign-up-error"),
      errors.join(" ") || gettext("You are not connected just now. Try again in a moment."),
    );
    byId("sign-up-error").hidden = false;
    for (const field of all(form, "input", HTMLInputElement)) {
      field.ariaInvalid = String(page.querySelector(`[name=${field.name}][aria-invalid]`) !== null);
    }
    all(form, "[aria-invalid=true]", HTMLElement)[0]?.focus();
  });
}
