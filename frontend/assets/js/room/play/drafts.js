// The rows that others are building, as far as the server has passed them on. There is no DOM in here.

import { sideOf } from "../sides.js";

/** @import { Drafted } from "../../protocol.js" */
/** @import { State } from "../state.js" */

/** @type {Map<number | null, Drafted>} by seat, with the latest last */
const drafts = new Map();

/** @param {Drafted} draft */
export function noteDraft(draft) {
  drafts.delete(draft.seat);
  drafts.set(draft.seat, draft);
}

/**
 * Empty until it is known. A team's is that of whoever has the turn, or else the one that changed last.
 * @param {State} state
 * @param {number} seat
 */
export function draftOf(state, seat) {
  const row = (state.boardOf(seat)?.rows.length ?? 0) + 1;
  const found = [...drafts.values()].filter(
    (draft) =>
      draft.game === state.game?.id &&
      draft.row === row &&
      (draft.seat === seat || sideOf(state, draft.seat) === seat) &&
      draft.pegs.some((peg) => peg !== null),
  );
  const turns = state.game?.teams?.map(({ turn }) => turn) ?? [];
  const draft = found.find(({ seat }) => turns.includes(seat)) ?? found.at(-1);
  return draft?.pegs ?? Array.from({ length: state.game?.rules.pegs ?? 0 }, () => null);
}
