// How tall a board's rows can be. Played rows shrink only when they must. There is no DOM in here.

const EDGES = 17;
const GAP = 4;
const SMALL_GAP = 2;
const FOR_A_THUMB = 44;
const SMALLEST = 24; // that can still be tapped
const SMALLEST_BESIDE_THE_CODE = 36;
const LARGEST = 104;

/**
 * @param {{height: number, width: number, slots: number, played: number, hasCode: boolean}} room
 * @returns {{row: number, played: number, gap: number, hasCode: boolean}} `row` is the one that is being built
 */
export function rowSizes({ height, width, slots, played, hasCode }) {
  const free = height - EDGES;
  const even = Math.floor(free / (played + 1 + Number(hasCode)) - GAP);
  if (even >= FOR_A_THUMB || !played) {
    const row = Math.max(FOR_A_THUMB, Math.min(even, LARGEST, Math.floor(width / (slots + 1.6))));
    return { row, played: row, gap: GAP, hasCode };
  }
  const share = (/** @type {number} */ large) => Math.floor((free - large * (FOR_A_THUMB + GAP)) / played - SMALL_GAP);
  const keepsCode = hasCode && share(2) >= SMALLEST_BESIDE_THE_CODE;
  const size = Math.max(SMALLEST, Math.min(FOR_A_THUMB, share(keepsCode ? 2 : 1)));
  return { row: FOR_A_THUMB, played: size, gap: SMALL_GAP, hasCode: keepsCode };
}
