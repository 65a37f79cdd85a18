// What the browser keeps for a player is kept under that player, so the next one at a tablet finds none of it.
// Browsers may block or fill local storage. The game then works, and remembers nothing.

const FOR_THE_DEVICE = ["preferences", "typed", "player"];
const { player = "", formerPlayer, pupil } = document.body.dataset;

/** @param {string} key */
function placeOf(key) {
  return player && !FOR_THE_DEVICE.includes(key) ? `${player}/${key}` : key;
}

/**
 * @param {string} key
 * @returns {any} null when nothing is stored
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(placeOf(key)) ?? "null");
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
    if (value === null) localStorage.removeItem(placeOf(key));
    else localStorage.setItem(placeOf(key), JSON.stringify(value));
  } catch {}
}

/**
 * Calls back when another tab may have changed the value. A page that comes back from the cache has missed the events.
 * @param {string} key
 * @param {() => void} changed
 */
export function watch(key, changed) {
  addEventListener("storage", (event) => event.key === placeOf(key) && changed());
  addEventListener("pageshow", (event) => event.persisted && changed());
}

/** A visitor who takes a name, and a guest who logs in, are still the same person. */
function takeOver() {
  for (const place of Object.keys(localStorage)) {
    const [owner, key = owner] = place.split("/");
    if (!key || (key === place ? FOR_THE_DEVICE.includes(key) : owner !== formerPlayer)) continue;
    localStorage.setItem(placeOf(key), localStorage.getItem(place) ?? "null");
    localStorage.removeItem(place);
  }
}

try {
  if (player && pupil === undefined) takeOver();
} catch {}
