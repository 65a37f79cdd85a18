// A guest signs up from the results, and stays in the room.

import { byId, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { post } from "../../lib/requests.js";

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
    if (response?.redirected) return location.reload();
    isSending = false;
    const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
    const errors = [...page.querySelectorAll(".error")].map((error) => error.textContent.trim());
    setText(
      byId("sign-up-error"),
      errors.join(" ") || gettext("You are not connected just now. Try again in a moment."),
    );
    byId("sign-up-error").hidden = false;
  });
}
