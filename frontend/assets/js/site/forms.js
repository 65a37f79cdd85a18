// Forms are sent once, with a current token, and survive Back and a change of language.

import { all, closest, el } from "../lib/dom.js";
import { csrfToken } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";

// A second tap on "Join" would go out before the first has set a cookie, and seat two guests.
const RESEND_AFTER_MS = 3000;
const TYPED_KEY = "typed";

const fields = all(document, "main input[name]:is([type=text], [type=radio])", HTMLInputElement);
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (performance.now() - sentAt < RESEND_AFTER_MS) event.preventDefault();
  else sentAt = performance.now();
  event.submitter?.classList.add("sent");
  for (const token of all(form, "[name=csrfmiddlewaretoken]", HTMLInputElement))
    token.value = csrfToken() || token.value;
  const { player } = document.body.dataset;
  if (player && !form.elements.namedItem("as_player"))
    form.append(el("input", { type: "hidden", name: "as_player", value: player }));
  if (form.id === "language") keepTyped();
});

document.addEventListener("click", (event) => {
  const button = closest(event, "[data-shows-password]");
  const field = button?.previousElementSibling;
  if (!button || !(field instanceof HTMLInputElement)) return;
  field.type = field.type === "password" ? "text" : "password";
  button.ariaPressed = String(field.type === "text");
});

addEventListener("pageshow", () => {
  sentAt = -Infinity;
  for (const button of document.querySelectorAll(".sent")) button.classList.remove("sent");
});

function keepTyped() {
  const filled = fields.filter((field) => field.type === "text" || field.checked);
  remember(TYPED_KEY, Object.fromEntries(filled.map((field) => [field.name, field.value])));
}

/** @param {Record<string, string>} typed */
function restoreTyped(typed) {
  for (const field of fields) {
    const value = typed[field.name];
    if (value === undefined) continue;
    if (field.type === "text") field.value = value;
    else field.checked = field.value === value;
    if (field.checked) field.closest("details")?.setAttribute("open", "");
  }
  remember(TYPED_KEY, null);
}

restoreTyped(recall(TYPED_KEY) ?? {});

// Coming back to the answer to a form would ask to send it again. This makes it the form's own page.
if ("posted" in document.body.dataset && document.referrer.startsWith(`${location.origin}/`)) {
  // A form with no action is sent to the page's address, which is about to change.
  for (const form of document.querySelectorAll("form:not([action])")) form.setAttribute("action", location.href);
  history.replaceState(null, "", document.referrer);
}
