// After a win on the ladder, the button that deals against the next bot up.

import * as backend from "../../backend/index.js";
import { botsOf, loadSetup, saveSetup } from "../../games/start.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { botFace } from "../../ui/faces.js";
import { attempt } from "../../ui/form.js";
import { botTitle, isOwnBot } from "../../ui/names.js";
import { nextMatch } from "./offers.js";

/**
 * Null at the top of the ladder.
 * @param {import("../../backend/types.js").Table} table
 * @param {string} beaten
 */
export function nextLevelButton(table, beaten) {
  const ladder = botsOf(table.game).filter((bot) => !isOwnBot(bot));
  const bot = ladder.includes(beaten) && ladder[ladder.indexOf(beaten) + 1];
  if (!bot) return null;
  const onclick = attempt(async () => {
    const seats = nextMatch(table).seats.map((seat) => (seat.bot ? { ...seat, bot } : seat));
    // The present rules have no help, and the step that this win calls for is not for the next bot.
    await backend.rematch(table.id, { seats, rules: table.rules });
    // The front page's Play moves up too, unless it is set to another opponent.
    const setup = loadSetup(table.game);
    for (const opponent of setup.opponents.computer) {
      if (opponent.bot !== beaten) continue;
      opponent.bot = bot;
      setup.help.computer.handicap = 0;
    }
    saveSetup(table.game, setup);
  });
  const attrs = { class: "button primary large result-onward", "data-test": "next-level", onclick };
  return h("button", attrs, botFace(bot), t("progress.next", { name: botTitle(bot) }));
}
