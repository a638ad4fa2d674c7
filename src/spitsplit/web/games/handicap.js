// A handicap in words. The page calls it "help", which a child understands.

import { config } from "../backend/config.js";
import { t } from "../lib/i18n.js";
import { isolate, seatName } from "../ui/names.js";
import { outlastsHelp } from "./rules/lengths.js";

/**
 * @typedef {import("../backend/types.js").Game} Game
 * @typedef {{game: string, rules: import("../backend/types.js").Rules}} Terms
 * @typedef {Terms & {seats: import("../ui/names.js").Seats, you: number[]}} Seated
 */

/**
 * Who is helped, by how many steps, and how many cards that moves. Null in a level match.
 * @param {Terms} terms
 */
export function handicapOf({ game, rules: { handicap } }) {
  if (!handicap) return null;
  const steps = Math.abs(handicap);
  const cards = config.games[/** @type {Game} */ (game)].handicap_cards[steps - 1] ?? 0;
  return { seat: handicap > 0 ? 0 : 1, steps, cards };
}

/**
 * Such as "Help for Ada: 3 steps". It is empty in a level match.
 * @param {Seated} match
 */
export function helpTitle(match) {
  const help = handicapOf(match);
  if (!help) return "";
  const { seat, steps: count } = help;
  if (String(match.you) === String(seat)) return t("help.for_you", { count });
  if (match.seats[seat]?.kind === "open") return t("help.for_guest", { count });
  return t("help.for", { count, name: isolate(seatName(match.seats, seat)) });
}

/**
 * What the help does to the cards. It is empty in a level match.
 * @param {Terms} terms
 */
export function helpEffect(terms) {
  const help = handicapOf(terms);
  return help ? t(`help.effect.${terms.game}`, { count: help.cards }) : "";
}

/**
 * All that a player should know about the help before sitting down, a sentence or two for each part.
 * @param {Seated & {even_out?: boolean, lit_cards?: boolean}} table
 */
export function helpTerms(table) {
  const title = helpTitle(table);
  return [
    title && `${title}. ${helpEffect(table)}`,
    table.even_out && t("help.even_out.note"),
    (title || table.even_out) && outlastsHelp(table.game, table.rules) && t("help.too_long"),
    table.lit_cards && (title || table.even_out) && t("help.lit.note"),
  ].flatMap((sentence) => sentence || []);
}
