// The hint button, offered against bots. The table says what to do and why; we point at it.

import { errorText } from "../../backend/errors.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { hintRequests } from "../hint-request.js";
import { setAttribute } from "./draw.js";
import { predict } from "./position.js";

/** @import { Game } from "./game.js" */
/** @import { Notes } from "./notes.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Action } from "./types.js" */

const READ_MS = 6000;

/**
 * @param {Scene} scene
 * @param {Game} game
 * @param {Notes} notes
 */
export function addHint(scene, game, notes) {
  const { seat, slots, press, tools } = scene.near;
  /** @type {{action: Action | null, seq: number, marked: HTMLElement[]} | null} */
  let shown = null;
  const request = hintRequests(game.context.table.id);
  /** @param {string} text */
  const say = (text) => scene.root.isConnected && notes.flash(seat, text, "plain", READ_MS);

  /** @param {Action | null} action */
  function places(action) {
    if (!action || action.type === "press") return game.open ? [press] : [];
    const cards = game.position.sides[seat]?.slots.map((slot) => slot.up.at(-1)) ?? [];
    const spots = [
      "card" in action && slots[cards.indexOf(action.card)],
      "pile" in action ? scene.piles[action.pile] : slots[action.stock],
    ];
    return spots.flatMap((spot) => (spot ? [spot.el] : []));
  }

  /**
   * A hint takes a while to read, so it stays up through the bot's moves while its move is still
   * legal.
   * @type {(action: Action | null, seq: number) => boolean}
   */
  const holds = (action, seq) =>
    seq === game.state.seq ||
    (action !== null && game.open && predict(structuredClone(game.position), action));

  function clear() {
    if (!shown) return;
    for (const element of shown.marked) setAttribute(element, "data-hinted", false);
    shown = null;
    notes.clear(seat);
  }

  function check() {
    if (shown && !holds(shown.action, shown.seq)) clear();
  }

  async function ask() {
    const { seq } = game.state;
    try {
      const hint = await request(seat, seq, say);
      if (!hint || !scene.root.isConnected) return;
      clear();
      const action = hint.action && { ...hint.action, seat };
      if (!holds(action, seq)) return notes.flash(seat, t("race.hint.stale"));
      shown = { action, seq, marked: places(action) };
      for (const element of shown.marked) setAttribute(element, "data-hinted", true);
      say(hint.text);
    } catch (error) {
      notes.flash(seat, errorText(error), "bad");
    }
  }

  tools.prepend(
    h("button", { class: "race-hint", type: "button", onclick: ask }, t("race.hint.ask")),
  );
  return { clear, check };
}
