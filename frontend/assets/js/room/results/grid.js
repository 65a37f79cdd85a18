// A board as text for a chat: only its hints, so that it gives nothing away, in emoji of one width.

/**
 * @param {{exact?: number | null, misplaced?: number | null}[]} rows
 * @param {number} slots
 */
export function gridOf(rows, slots) {
  return rows.map((row) => {
    const [exact, misplaced] = [row.exact ?? 0, row.misplaced ?? 0];
    return "🟩".repeat(exact) + "🟨".repeat(misplaced) + "⬜".repeat(slots - exact - misplaced);
  });
}
