import { byId } from "./dom.js";

/** @typedef {{name: string, pegs: number, colours: number, rows: number, max_repeats: number}} Level */

/**
 * @type {{
 *   palette: {name: string, letters: string}[],
 *   levels: Record<string, Level>,
 *   modes: Record<string, string>,
 *   kinds: Record<string, string>,
 *   icons: string,
 * }}
 */
export const gameData = JSON.parse(byId("game-data").textContent);

/** @param {string} key */
export function levelOf(key) {
  return /** @type {Level} */ (gameData.levels[key]);
}
