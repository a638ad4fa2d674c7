// The switch that plays Spit as most printed rules have it. It stands for two house rules.

import { config } from "../../backend/config.js";
import { t } from "../../lib/i18n.js";
import { toggle } from "../../ui/form.js";
import { AS_PRINTED } from "./options.js";

/**
 * @param {import("../../backend/types.js").Rules} rules Changed in place.
 * @param {() => void} onchange
 */
export function printedSwitch(rules, onchange) {
  const options = Object.entries(AS_PRINTED);
  const isOn = () => options.every(([option, value]) => rules[option] === value);
  const element = toggle(t("rules.printed"), t("rules.printed_note"), isOn(), (on) => {
    const source = on ? AS_PRINTED : config.games.spit.defaults;
    for (const [option] of options) rules[option] = source[option];
    onchange();
  });
  const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
  return {
    element,
    isOn,
    /** Follow a change that was made to the rules elsewhere. */
    update() {
      input.checked = isOn();
    },
  };
}
