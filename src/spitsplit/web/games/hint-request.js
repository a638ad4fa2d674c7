// Asks the table for a position's hint only once, so that impatience doesn't lengthen the wait.

import * as backend from "../backend/index.js";
import { t } from "../lib/i18n.js";

/** A first hint on the device takes seconds. A quick one needs no word before it. */
const SLOW_MS = 500;

/** @param {string} table Its id. */
export function hintRequests(table) {
  /** @type {Set<number>} */
  const awaited = new Set();
  /**
   * @param {number} seat
   * @param {number} seq The state that the player is looking at.
   * @param {(text: string) => void} say Tells the player that the answer is slow in coming.
   * @returns The hint with its words, or null if it has been asked for already.
   */
  return async (seat, seq, say) => {
    if (awaited.has(seq)) return null;
    awaited.add(seq);
    const slow = setTimeout(() => say(t("table.hint_coming")), SLOW_MS);
    try {
      const [hint, { hintText }] = await Promise.all([
        backend.hint(table, seat),
        import("./hint-words.js"),
      ]);
      return { action: hint.action, text: hintText(hint) };
    } finally {
      clearTimeout(slow);
      awaited.delete(seq);
    }
  };
}
