// Puts a hint's reason into words.

import { rankName } from "../cards/card.js";
import { hasText, points, t } from "../core/i18n.js";

/** @typedef {{action: import("../core/types.js").GameEvent | null, reason: string, params?: Record<string, any>}} Hint */

const CARDS = ["card", "give", "top", "next"];

/**
 * @param {Hint} hint
 * @returns {string}
 */
export function hintText({ reason, params = {} }) {
  const words = { ...params };
  // Suits never matter, so a card goes by its rank.
  for (const key of CARDS) if (words[key]) words[key] = rankName(words[key]);
  if ("points" in words) words.points = points(words.points);
  return hasText(`hint.${reason}`) ? t(`hint.${reason}`, words) : t("hint.plain");
}
