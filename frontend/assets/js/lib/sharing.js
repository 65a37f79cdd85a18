import { el } from "./dom.js";

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP, as on a home network, has no clipboard API. The old command still works there.
    const focused = document.activeElement;
    const field = /** @type {HTMLTextAreaElement} */ (el("textarea.sr-only", { readonly: "" }, text));
    (focused?.parentElement?.closest("dialog, main") ?? document.body).append(field);
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

export const hasShareSheet = "share" in navigator;

/** @param {ShareData} content */
export function openShareSheet(content) {
  navigator.share(content).catch(() => {}); // closing the sheet rejects
}
