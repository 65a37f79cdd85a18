import { byId } from "./dom.js";

/**
 * @type {{
 *   palette: {name: string, letters: string}[],
 *   levels: Record<string, string>,
 *   modes: Record<string, string>,
 *   goals: Record<string, string>,
 *   kinds: Record<string, string>,
 *   icons: string,
 *   faces: {strip: string, count: number},
 *   guidedRules: import("../protocol.js").Level,
 * }}
 */
export const gameData = JSON.parse(byId("game-data").textContent);

/** @param {string} key */
export function levelName(key) {
  return gameData.levels[key] ?? key;
}
