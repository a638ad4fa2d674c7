// Who is ahead in a race.

import { cardsLeft } from "./position.js";

/**
 * By how many cards a seat leads, or 0. Spit is won on all the cards that each side owned after the
 * last round. While those are level, as in the first round and in Speed, the cards left in the round
 * under way decide. `overall` is whether it is the cards owned that count.
 * @param {import("./game.js").Game} game
 * @param {number} seat
 */
export function leadOf({ position, state }, seat) {
  /** @param {number[]} cards */
  const lead = (cards) => (cards[1 - seat] ?? 0) - (cards[seat] ?? 0);
  const counted = state.rounds.length >= position.round;
  const owned = lead(state.rounds.at(-1)?.owned ?? []);
  const overall = owned !== 0 || counted;
  return { count: Math.max(0, overall ? owned : lead(position.sides.map(cardsLeft))), overall };
}
