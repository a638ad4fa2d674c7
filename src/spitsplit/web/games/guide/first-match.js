// The match that follows a guided round.

import { usualRules } from "../rules/lengths.js";
import { loadSetup, quickStart, validHelp } from "../start.js";

/** The opponents that the set-up describes as right for a beginner. */
const GENTLE_BOTS = { spit: "level2", speed: "level2", split: "easy" };

/**
 * Starts a match against a gentle bot, by the usual rules, which the coach's last words describe.
 * The set-up that this browser remembers is left as it is.
 * @param {import("../../backend/types.js").Game} game
 */
export function startFirstMatch(game) {
  const setup = loadSetup(game);
  return quickStart(game, "computer", {
    ...setup,
    rules: usualRules(game, setup.rules),
    help: { ...setup.help, computer: validHelp(game) },
    opponents: { ...setup.opponents, computer: [{ bot: GENTLE_BOTS[game], name: "" }] },
  });
}
