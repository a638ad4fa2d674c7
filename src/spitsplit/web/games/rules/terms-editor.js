// The controls for a match's length, rules and help, which the set-up and the rematch sheet share.
// Several of them change the same rules, so each follows the others here.

import { h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { isRace } from "../seats.js";
import { rulesEditor } from "./editor.js";
import { handicapEditor } from "./handicap-editor.js";
import { lengthPicker } from "./length-picker.js";
import { outlastsHelp, quickRules } from "./lengths.js";
import { printedSwitch } from "./printed.js";

/**
 * @typedef {object} Players
 * @property {string[]} names What to call each seat.
 * @property {import("../start.js").Help} help Changed in place.
 */

/**
 * The screen puts each part where it fits. A part that the game does not have is undefined.
 * @param {import("../../backend/types.js").Game} game
 * @param {import("../../backend/types.js").Rules} rules Changed in place.
 * @param {() => Players} players
 * @param {() => void} onchange
 */
export function termsEditor(game, rules, players, onchange) {
  const warning = h("p", { class: "note terms-warning", role: "status", "data-test": "too-long" });
  const helpPlace = h("div", { hidden: !isRace({ game }) });
  const isHelped = () => players().help.handicap !== 0 || players().help.even_out;
  let wasHelped = isHelped();
  /** The length that help has replaced, which comes back if the help goes. @type {object | null} */
  let replaced = null;
  function warn() {
    const tooLong = outlastsHelp(game, rules);
    if (!isHelped() || tooLong) replaced = null;
    const note = replaced ? t("help.made_quick") : "";
    setText(warning, isHelped() && tooLong ? t("help.too_long") : note);
  }

  /** @param {unknown} [source] The control in use, which would lose the focus if it were redrawn. */
  function changed(source) {
    for (const part of [length, printed, house]) if (part !== source) part?.update();
    warn();
    onchange();
  }
  /** @type {ReturnType<typeof lengthPicker>} */
  const length = lengthPicker(
    game,
    rules,
    () => players().names.length,
    () => changed(length),
  );
  const printed = game === "spit" ? printedSwitch(rules, () => changed()) : null;
  /** @type {ReturnType<typeof rulesEditor>} */
  const house = rulesEditor(game, rules, () => changed(house));

  function helpChanged() {
    if (isHelped() && !wasHelped && outlastsHelp(game, rules)) {
      replaced = { max_rounds: rules.max_rounds };
      Object.assign(rules, quickRules(game));
    } else if (!isHelped()) Object.assign(rules, replaced);
    wasHelped = isHelped();
    changed();
  }

  function openHelp() {
    helpPlace.querySelector("details")?.setAttribute("open", "");
  }

  function drawHelp() {
    if (helpPlace.hidden) return;
    const wasOpen = helpPlace.querySelector("details")?.open;
    const { help, names } = players();
    helpPlace.replaceChildren(handicapEditor(game, help, names, helpChanged));
    if (wasOpen) openHelp();
  }

  return {
    length: length?.element,
    printed,
    help: helpPlace,
    house: house.element,
    /** It belongs beside the button that starts the match. */
    warning,
    openHelp,
    /** Follow a change of players. */
    update() {
      length?.update();
      drawHelp();
      wasHelped = isHelped();
      warn();
    },
    /**
     * Start afresh with this help.
     * @param {Partial<Players["help"]>} help
     */
    setHelp(help) {
      Object.assign(players().help, help);
      drawHelp();
      wasHelped = false;
      helpChanged();
    },
  };
}
