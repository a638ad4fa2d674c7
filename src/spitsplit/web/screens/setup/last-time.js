// Switches that bring back the help at which "Even us out" left these players.

import { balanceOf, balances, pairOf } from "../../games/balances.js";
import { validHelp } from "../../games/start.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { toggle } from "../../ui/form.js";
import { botName, isolate } from "../../ui/names.js";

/**
 * @import { Game } from "../../backend/types.js"
 * @import { Help, Mode, Setup } from "../../games/start.js"
 */

/** Nobody knows yet who will take an invitation, so the latest few friends are offered. */
const FRIENDS_SHOWN = 3;

/**
 * @param {Game} game
 * @param {Setup} setup
 * @param {Mode} mode
 * @returns {{name: string, help: Help}[]}
 */
function onOffer(game, setup, mode) {
  const pair = pairOf(setup, mode);
  if (!pair) {
    const friends = balances(game).filter((one) => one.mode === mode);
    return friends.slice(0, FRIENDS_SHOWN).map(({ sides, help }) => ({ name: sides[1], help }));
  }
  const help = balanceOf(game, pair);
  const [, other] = pair.sides;
  return help ? [{ name: mode === "computer" ? botName(other) : other, help }] : [];
}

/**
 * @param {Game} game
 * @param {Setup} setup
 * @param {(help: Help) => void} setHelp
 */
export function lastTimeSwitches(game, setup, setHelp) {
  const element = h("div", { class: "setup-fields", "data-test": "last-time" });
  /** @type {Mode | null} */
  let mode = null;
  /** @type {ReturnType<typeof onOffer>} */
  let offers = [];
  /** @param {Help} help */
  const isInUse = (help) =>
    mode !== null && setup.help[mode].even_out && setup.help[mode].handicap === help.handicap;

  /** A balance belongs to its two players, so it must not pass to another opponent. */
  function followOpponent(/** @type {Mode} */ shown, /** @type {typeof offers} */ next) {
    const help = setup.help[shown];
    if (shown !== mode || !help.even_out || JSON.stringify(next) === JSON.stringify(offers)) return;
    if (next[0]) Object.assign(help, next[0].help);
    else if (offers.some((offer) => isInUse(offer.help))) help.handicap = 0;
  }

  return {
    element,
    /**
     * @param {Mode} shown
     * @param {string[]} sides What to call the two players.
     */
    draw(shown, sides) {
      const next = onOffer(game, setup, shown);
      followOpponent(shown, next);
      [mode, offers] = [shown, next];
      const switches = offers.map(({ name, help }) => {
        const label = name
          ? t("help.as_before", { name: isolate(name) })
          : t("help.as_before_unnamed");
        const helped = help.handicap > 0 ? sides[0] : name || sides[1];
        const params = { name: isolate(helped ?? ""), count: Math.abs(help.handicap) };
        const note = help.handicap ? t("help.status", params) : t("help.none");
        return toggle(label, note, isInUse(help), (on) => setHelp(on ? help : validHelp(game)));
      });
      fill(element, switches);
      element.hidden = switches.length === 0;
    },
    /** Follow a change that was made to the help elsewhere. */
    update() {
      const inputs = element.querySelectorAll("input");
      for (const [at, { help }] of offers.entries()) inputs.item(at).checked = isInUse(help);
    },
  };
}
