import { readCookie } from "./cookies.js";

const PATIENCE_MS = 15_000;

/** Logging in replaces the token, so the one that a page was made with may be out of date. */
export function csrfToken() {
  return readCookie("csrftoken");
}

/**
 * @param {string} path
 * @param {Record<string, string>} [fields]
 */
export function post(path, fields = {}, patienceMs = PATIENCE_MS) {
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrfToken() });
  return fetch(path, { method: "POST", body, signal: AbortSignal.timeout(patienceMs) });
}

/**
 * @param {string} path
 * @returns {Promise<any>} null if it could not be had
 */
export async function readJson(path) {
  const response = await fetch(path).catch(() => null);
  return response?.ok ? response.json() : null;
}
