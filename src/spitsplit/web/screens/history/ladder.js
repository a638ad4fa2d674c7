// The bots of each game, weakest first, with the player's results. Each leads to a match with it.

import { config } from "../../backend/config.js";
import { houseRules, lengthOf } from "../../games/rules/lengths.js";
import { fill, h } from "../../lib/dom.js";
import { clock, number, t } from "../../lib/i18n.js";
import { address } from "../../lib/router.js";
import { botFace } from "../../ui/faces.js";
import { segmented } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { botLevel, botName, isOwnBot } from "../../ui/names.js";
import { section } from "./parts.js";

/** @import { Rung } from "./types.js" */

/** @type {Record<string, {bots: string[], defaults: object}>} */
const games = config.games;

/** The kinds of best time, from the hardest to set: house rules can shorten a match too. */
const TIME_CAPTIONS = ["me.ladder.best", "me.ladder.best_quick", "me.ladder.best_house"];

/** @param {Rung} rung */
function captionOf(rung) {
  const game = /** @type {import("../../backend/types.js").Game} */ (rung.game);
  if (houseRules(game, rung.rules).length) return "me.ladder.best_house";
  return lengthOf(game, rung.rules)?.name === "quick" ? "me.ladder.best_quick" : "me.ladder.best";
}

/**
 * The best time of the first kind that has one.
 * @param {Rung[]} rungs
 */
function bestTime(rungs) {
  const timed = rungs.filter((rung) => rung.best_ms !== null);
  const caption = TIME_CAPTIONS.find((key) => timed.some((rung) => captionOf(rung) === key));
  if (!caption) return null;
  const alike = timed.filter((rung) => captionOf(rung) === caption);
  const best = Math.min(...alike.map((rung) => rung.best_ms ?? 0));
  return h(
    "span",
    { class: "me-best" },
    h("b", null, clock(best)),
    h("span", { class: "note" }, t(caption)),
  );
}

/**
 * @param {string} game
 * @param {Rung[]} ladder
 */
function standings(game, ladder) {
  const bots = (games[game]?.bots ?? []).filter((bot) => bot !== "match_me" && !isOwnBot(bot));
  return bots.map((bot) => {
    const rungs = ladder.filter((rung) => rung.game === game && rung.bot === bot);
    const played = rungs.reduce((sum, rung) => sum + rung.played, 0);
    const drawn = rungs.reduce((sum, rung) => sum + rung.drawn, 0);
    return { bot, rungs, played, drawn, won: rungs.reduce((sum, rung) => sum + rung.won, 0) };
  });
}

/**
 * @param {Rung[]} ladder
 * @param {string} firstGame
 */
export function ladderSection(ladder, firstGame) {
  const list = h("ol", { class: "me-list" });
  const progress = h("span", { class: "chip", role: "status" });

  /** @param {string} game */
  function show(game) {
    const all = standings(game, ladder);
    const next = all.map(({ won }) => won > 0).lastIndexOf(true) + 1;
    const rows = all.map(({ bot, rungs, played, drawn, won }, index) => {
      const mark = won
        ? h(
            "span",
            { class: "me-mark won" },
            icon("check"),
            h("span", { class: "sr-only" }, t("me.ladder.beaten")),
          )
        : h(
            "span",
            { class: `me-mark ${index === next ? "next" : ""}`, "aria-hidden": true },
            number(index + 1),
          );
      const record = [
        `${botLevel(bot)} · `,
        played ? t("me.ladder.record", { won, played }) : t("me.ladder.unplayed"),
        drawn > 0 && [" · ", t("me.ladder.draws", { count: drawn })],
      ];
      const link = h(
        "a",
        { class: "me-row", href: address(`play/${game}?bot=${encodeURIComponent(bot)}`) },
        h("span", { class: "me-rung" }, botFace(bot), mark),
        h("span", null, h("b", null, botName(bot)), h("span", { class: "note" }, record)),
        index === next ? h("span", { class: "chip next" }, t("me.ladder.next")) : bestTime(rungs),
      );
      return h("li", null, link);
    });
    fill(list, rows);
    fill(
      progress,
      t("me.ladder.progress", { beaten: all.filter(({ won }) => won).length, count: all.length }),
    );
  }

  /** @type {[string, string][]} */
  const choices = Object.keys(games).map((game) => [game, t(`game.${game}`)]);
  const chooser = segmented(t("me.ladder.game"), choices, firstGame, show);
  show(firstGame);
  const note = h("p", { class: "note" }, t("me.ladder.note"));
  return section("ladder", t("me.ladder.title"), progress, note, chooser, list);
}
