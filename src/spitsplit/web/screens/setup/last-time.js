// Switches that bring back the help at which "Even us out" left these players.

import { balanceOf, balances, helpFor, pairOf } from "../../games/balances.js";
import { validHelp } from "../../games/start.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { getPref } from "../../lib/prefs.js";
import { toggle } from "../../ui/form.js";
import { botName, isolate } from "../../ui/names.js";

/**
 * @import { Game } from "../../backend/types.js"
 * @import { Help, Mode, Setup } from "../../games/start.js"
 */

/** Nobody knows yet who will take an invitation, so the latest few people are offered. */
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
    const own = getPref("name", "");
    const friends = balances(game).flatMap((balance) =>
      [...new Set(balance.sides)].flatMap((name) => {
        const help = helpFor(balance, { mode, sides: [own, name] });
        return help ? { name, help } : [];
      }),
    );
    const isLatest = (/** @type {{name: string}} */ one) =>
      one === friends.find(({ name }) => name === one.name);
    return friends.filter(isLatest).slice(0, FRIENDS_SHOWN);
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
  /** The friend whose switch was turned on, since two may have the same help. @type {string | null} */
  let invited = null;
  /** @type {(help: Help, shown: Mode) => boolean} */
  const isSet = (help, shown) =>
    setup.help[shown].even_out && setup.help[shown].handicap === help.handicap;
  /** @param {(typeof offers)[number]} offer */
  const isInUse = ({ name, help }) =>
    mode !== null && isSet(help, mode) && (mode !== "friend" || name === invited);

  /** A balance belongs to its two players, so it must not pass to another opponent. */
  function followOpponent(/** @type {Mode} */ shown, /** @type {typeof offers} */ next) {
    const help = setup.help[shown];
    if (shown === "friend" || !help.even_out) return;
    const arriving = shown !== mode;
    if (arriving ? shown === "computer" : JSON.stringify(next) === JSON.stringify(offers)) return;
    // On arrival, the help may be anyone's: this player's name can be changed on other screens.
    const before = arriving ? balances(game).filter((one) => one.mode !== "computer") : offers;
    if (before.some((one) => isSet(one.help, shown))) help.handicap = 0;
    else if (arriving) return;
    if (next[0]) Object.assign(help, next[0].help);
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
        return toggle(label, note, isInUse({ name, help }), (on) => {
          if (shown === "friend") invited = name;
          setHelp(on ? help : validHelp(game));
        });
      });
      fill(element, switches);
      element.hidden = switches.length === 0;
    },
    /** Follow a change that was made to the help elsewhere. */
    update() {
      const inputs = element.querySelectorAll("input");
      for (const [at, offer] of offers.entries()) inputs.item(at).checked = isInUse(offer);
    },
  };
}
