// Ways to tell or ask the player something.

import { announce } from "../lib/announcing.js";
import { byId, el } from "../lib/dom.js";

const TOAST_MS = 4000;
const READING_MS_A_LETTER = 80;
const MOST_TOASTS = 3;

/** @param {string} text */
export function toast(text) {
  const toasts = byId("toasts");
  const node = toasts.appendChild(el("p", {}, text));
  if (toasts.children.length > MOST_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => node.remove(), Math.max(TOAST_MS, text.length * READING_MS_A_LETTER));
}

/**
 * One at a time over the page's title, and unspoken, so that it hides no row and talks over no hint.
 * @param {(Node | string | false)[]} parts
 */
export function whisper(...parts) {
  const node = el("p", {}, ...parts);
  byId("whispers").replaceChildren(node);
  setTimeout(() => node.remove(), TOAST_MS);
}

/**
 * For screen readers only.
 * @param {string} text
 */
export function say(text) {
  announce(byId("narrator"), text);
}

/**
 * @param {string} id
 * @returns {Promise<string>} the value of the button that closed it, or ""
 */
export function ask(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * @param {string} title
 * @param {string} current
 * @returns {Promise<string>} "" if they would rather not
 */
export async function askName(title, current) {
  const field = byId("new-name", HTMLInputElement);
  byId("rename-title").textContent = title;
  field.value = current;
  return (await ask("rename-dialog")) ? field.value : "";
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 */
export async function confirmed(title, text, yes) {
  byId("confirm-title").textContent = title;
  byId("confirm-text").textContent = text;
  byId("confirm-yes").textContent = yes;
  return (await ask("confirm")) === "yes";
}
