// The lengths of match on offer. The minutes are the medians of `make bench-lengths`, rounded.

import { config } from "../../backend/config.js";
import { t } from "../../lib/i18n.js";
import { changedOptions } from "./options.js";

/**
 * @import { Game, Rules } from "../../backend/types.js"
 * @typedef {{name: "quick" | "full", value: number | null, minutes: number[], longest?: number}} Length
 *   `value` is that of the house rule, and `minutes` has a figure for each number of players from
 *   two. Where matches vary widely, one in ten takes `longest` minutes or more.
 */

const QUICK_ROUNDS = 3;

/** @type {Record<string, {option: string, lengths: Length[]} | undefined>} */
export const LENGTHS = {
  spit: {
    option: "max_rounds",
    lengths: [
      { name: "quick", value: QUICK_ROUNDS, minutes: [3] },
      { name: "full", value: null, minutes: [10], longest: 20 },
    ],
  },
  split: {
    option: "target",
    lengths: [
      { name: "quick", value: 100, minutes: [2, 2, 2, 2] },
      { name: "full", value: 200, minutes: [3, 4, 4, 5] },
    ],
  },
};

/**
 * The length that these rules give, if it is one of those on offer.
 * @param {string} game
 * @param {Rules} rules
 */
export function lengthOf(game, rules) {
  const offer = LENGTHS[game];
  return offer?.lengths.find(({ value }) => value === rules[offer.option]);
}

/** @type {(length: Length, players: number) => number} */
export const minutesOf = ({ minutes }, players) => minutes[players - 2] ?? 0;

/**
 * Such as "Quick, about 3 min." It is empty if these rules give no length on offer.
 * @param {string} game
 * @param {Rules} rules
 * @param {number} players
 */
export function lengthText(game, rules, players) {
  const length = lengthOf(game, rules);
  if (!length) return "";
  return t("length.summary", {
    name: t(`length.${length.name}`),
    count: minutesOf(length, players),
  });
}

/**
 * The changed options that count as house rules. A length on offer does not.
 * @param {Game} game
 * @param {Rules} rules
 */
export function houseRules(game, rules) {
  const length = lengthOf(game, rules) && LENGTHS[game]?.option;
  return changedOptions(game, rules).filter((option) => option !== length);
}

/**
 * `rules` without their house rules.
 * @param {Game} game
 * @param {Rules} rules
 * @returns {Rules}
 */
export function usualRules(game, rules) {
  const { defaults } = config.games[game];
  const undone = houseRules(game, rules).map((option) => [option, defaults[option]]);
  return { ...rules, ...Object.fromEntries(undone) };
}

/**
 * What makes Spit quick. The other games are short enough as they are.
 * @param {string} game
 * @returns {Rules}
 */
export const quickRules = (game) => (game === "spit" ? { max_rounds: QUICK_ROUNDS } : {});

/**
 * Whether a match is too long for a handicap to even out.
 * @param {string} game
 * @param {Rules} rules
 */
export const outlastsHelp = (game, rules) =>
  game === "spit" && (rules.max_rounds ?? Infinity) > QUICK_ROUNDS;
