import { readCookie } from "./cookies.js";

const PATIENCE_MS = 15_000;
const WAITS_MS = [700, 1000, 1500, 2500, 4000, 8000, 15_000, 30_000];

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
  // A pupil who has handed the tablet over is redirected to a page.
  return response?.ok ? response.json().catch(() => null) : null;
}

/**
 * For what the server works out after a game. It asks again, less and less often, until the answer `has_figures`.
 * @param {string} path
 * @param {() => boolean} isWanted
 * @param {Promise<any>} [first] its answer so far
 * @returns {Promise<any>} the latest answer, or null
 */
export async function readOnceWorkedOut(path, isWanted, first = readJson(path)) {
  let answer = await first;
  for (const waitMs of WAITS_MS) {
    if (answer?.has_figures) break;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    if (!isWanted()) break;
    answer = (await readJson(path)) ?? answer;
  }
  return answer;
}
