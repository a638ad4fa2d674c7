// Asks the table for a hint, and finds the control that it points at.

import { errorText } from "../../backend/errors.js";
import { hintRequests } from "../hint-request.js";

/** @import { Scene } from "./scene.js" */

/** @typedef {{text: string, control?: string}} Remark Words for the player, and what to ring. */

/**
 * The control that makes an action.
 * @param {{source?: string, card?: string} | null} action
 * @param {Scene} scene
 */
function controlFor(action, { hand }) {
  if (action?.source) return action.source === "pile" ? "pile" : "discards";
  if (!action?.card) return "";
  return hand.includes(action.card) ? String(hand.indexOf(action.card)) : "drawn";
}

/**
 * @param {string} table Its id.
 * @returns {(scene: Scene, tell: (remark: Remark) => void) => Promise<void>} Asks for a hint, and
 *   tells it, or why there is none.
 */
export function hintsAt(table) {
  const request = hintRequests(table);
  return async (scene, tell) => {
    try {
      const hint = await request(scene.near ?? 0, scene.state.seq, (text) => tell({ text }));
      if (hint) tell({ text: hint.text, control: controlFor(hint.action, scene) });
    } catch (error) {
      tell({ text: errorText(error) });
    }
  };
}
