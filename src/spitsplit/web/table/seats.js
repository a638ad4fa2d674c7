// Questions about who sits at a table.

import { h } from "../core/dom.js";
import { language } from "../core/i18n.js";
import { seatName } from "../core/ui.js";

/** @typedef {import("../core/types.js").Table} Table */

/** @param {{game: string}} table */
export function isRace(table) {
  return table.game !== "split";
}

/**
 * The seats of people on other devices.
 * @param {Table} table
 */
export function others(table) {
  return table.seats.flatMap((seat, index) =>
    seat.kind === "person" && !table.you.includes(index) ? [index] : [],
  );
}

/**
 * Whether this device has the table to itself, bots aside.
 * @param {Table} table
 */
export function isAlone(table) {
  return table.you.length > 0 && others(table).length === 0;
}

/**
 * "Ada and Bo", each name isolated so that its script can't reorder the sentence around it.
 * @param {Table["seats"]} seats
 * @param {number[]} which
 */
export function names(seats, which) {
  const parts = new Intl.ListFormat(language()).formatToParts(
    which.map((seat) => seatName(seats, seat)),
  );
  return h(
    "span",
    null,
    parts.map(({ type, value }) => (type === "element" ? h("bdi", null, value) : value)),
  );
}
