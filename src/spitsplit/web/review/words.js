// Sentences about a match: its result, and what happens in each frame.

import { rankName } from "../cards/card.js";
import { list, number, rich, t } from "../core/i18n.js";
import { isolate } from "../core/ui.js";

/** @import { Film } from "./film.js" */

/** @param {Film} film */
export function resultWords(film) {
  const { finished, winners, game } = film.review;
  if (!finished) return [t("review.result.unfinished")];
  if (winners.length === 1) return rich("review.result.won", { name: film.name(winners[0] ?? 0) });
  if (game !== "split") return [t("review.result.draw")];
  const names = list(winners.map((seat) => isolate(film.nameText(seat))));
  return [t("review.result.shared", { names })];
}

/**
 * Where in the match a frame lies.
 * @param {Film} film
 * @param {number} index
 */
export function placeText(film, index) {
  const time = film.clock(index);
  if (film.review.game === "speed") return time;
  return t("review.place", { round: film.view(index).round, time });
}

/**
 * @param {Film} film
 * @param {number} index
 */
export function eventWords(film, index) {
  const { type, seat = 0, card, pile = 0, source, reason } = film.frame(index).event;
  const before = film.view(Math.max(0, index - 1));
  const params = { name: film.name(seat), card: rankName(card ?? "") };
  switch (type) {
    case "spit":
      return [t(`review.event.spit.${reason}`)];
    case "play":
      return rich("review.event.play", { ...params, top: rankName(before.tops[pile]) });
    case "take":
      return rich("review.event.take", { ...params, count: before.sizes[pile] });
    case "draw":
      return rich(`review.event.draw.${source}`, {
        ...params,
        card: rankName(film.view(index, seat).drawn),
      });
    default:
      return rich(`review.event.${type}`, params);
  }
}

/** @param {number} ms */
export function seconds(ms) {
  return number(ms / 1000, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/** @param {number} ms */
export function milliseconds(ms) {
  return t("review.ms", { ms: Math.round(ms) });
}
