// The hint button, offered against bots. The table says what to do and why; we point at it.

import { errorText, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setAttribute } from "./draw.js";

/** @import { Command } from "../core/types.js" */
/** @import { Game } from "./game.js" */
/** @import { Notes } from "./notes.js" */
/** @import { Scene } from "./scene.js" */

const READ_MS = 6000;

/**
 * @param {Scene} scene
 * @param {Game} game
 * @param {Notes} notes
 */
export function addHint(scene, game, notes) {
  const { seat, slots, press, tools } = scene.near;
  /** @type {HTMLElement[]} */
  let marked = [];

  /** @param {Command | null} action */
  function places(action) {
    if (!action) return [press];
    const from = game.position.sides[seat]?.slots.findIndex(
      (slot) => slot.up.at(-1) === action.card,
    );
    const source = action.card ? slots[from ?? -1] : undefined;
    const spots = [source, scene.piles[action.pile ?? -1], slots[action.stock ?? -1]];
    return spots.flatMap((spot) => (spot ? [spot.el] : []));
  }

  /** The position has moved on, so the hint no longer holds. */
  function clear() {
    if (marked.length === 0) return;
    for (const element of marked) setAttribute(element, "data-hinted", false);
    marked = [];
    notes.clear(seat);
  }

  async function ask() {
    const { seq } = game.state;
    try {
      const [hint, { hintText }] = await Promise.all([
        get(`api/tables/${game.context.table.id}/hint?seat=${seat}`),
        import("../review/hint.js"),
      ]);
      if (!scene.root.isConnected) return;
      if (game.state.seq !== seq) return notes.flash(seat, t("race.hint.stale"));
      clear();
      marked = hint.action || game.open ? places(hint.action) : [];
      for (const element of marked) setAttribute(element, "data-hinted", true);
      notes.flash(seat, hintText(hint), "plain", READ_MS);
    } catch (error) {
      notes.flash(seat, errorText(error), "bad");
    }
  }

  tools.prepend(
    h("button", { class: "race-hint", type: "button", onclick: ask }, t("race.hint.ask")),
  );
  return { clear };
}
