// Browsers may block or fill local storage. The game then works, and remembers nothing.

/**
 * @param {string} key
 * @returns {any} null when nothing is stored
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

/**
 * Calls back when another tab may have changed the value. A page that comes back from the cache has missed the events.
 * @param {string} key
 * @param {() => void} changed
 */
export function watch(key, changed) {
  addEventListener("storage", (event) => event.key === key && changed());
  addEventListener("pageshow", (event) => event.persisted && changed());
}
