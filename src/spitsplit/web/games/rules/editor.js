// The form for house rules.

import { config } from "../../backend/config.js";
import { fill, h, loadStyle } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { screenChanged } from "../../lib/press.js";
import { captioned, segmented, toggle } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { houseRules, usualRules } from "./lengths.js";
import { CHOICES, RANGES, ruleText } from "./options.js";

loadStyle(new URL("./editor.css", import.meta.url));

/** @typedef {import("../../backend/types.js").Rules} Rules */

/**
 * A box for a whole number. One out of range is brought into it, and an empty one is the default.
 * @param {[number, number]} range
 * @param {number | null} value
 * @param {number | null} usual
 * @param {(value: number | null) => void} onchange
 */
function numberInput([min, max], value, usual, onchange) {
  const attrs = { type: "number", inputmode: "numeric", min, max, value };
  const input = h("input", { ...attrs, placeholder: usual === null ? t("rules.no_limit") : null });
  const read = () =>
    input.value ? Math.min(max, Math.max(min, Math.round(input.valueAsNumber))) : usual;
  input.oninput = () => onchange(read());
  input.onchange = () => {
    input.value = String(read() ?? "");
  };
  return input;
}

/**
 * @param {string} option
 * @param {any} value
 * @param {any} usual
 * @param {(value: unknown) => void} onchange
 */
function control(option, value, usual, onchange) {
  const label = t(`rules.option.${option}`);
  const note = h("span", { class: "note" }, ruleText(option, value));
  /** @param {unknown} chosen */
  const set = (chosen) => {
    note.textContent = ruleText(option, chosen);
    onchange(chosen);
  };
  const range = RANGES[option];
  if (range)
    return h("label", { class: "field" }, label, numberInput(range, value, usual, set), note);
  /** @type {[string, string][] | undefined} */
  const choices = CHOICES[option]?.map((choice) => [choice, t(`rules.choice.${choice}`)]);
  if (choices) return captioned(label, segmented(label, choices, value, set), note);
  // A switch's caption says what turning it on does, whichever way it stands.
  return toggle(label, ruleText(option, true), value, onchange);
}

/**
 * @param {import("../../backend/types.js").Game} game
 * @param {Rules} rules Changed in place.
 * @param {() => void} onchange
 */
export function rulesEditor(game, rules, onchange) {
  const { defaults } = config.games[game];
  const status = h("span", { class: "note" });
  const fields = h("div", { class: "setup-fields" });
  const reset = h("button", { class: "button", type: "button" }, icon("undo"), t("rules.reset"));
  const showStatus = () => {
    const count = houseRules(game, rules).length;
    status.textContent = count ? t("rules.changes", { count }) : t("rules.usual");
    reset.hidden = count === 0;
  };
  // The boxes for numbers come last.
  const options = Object.entries(defaults).sort(
    ([a], [b]) => Number(a in RANGES) - Number(b in RANGES),
  );
  const draw = () => {
    const controls = options.map(([option, usual]) =>
      control(option, rules[option] ?? usual, usual, (chosen) => {
        rules[option] = chosen;
        showStatus();
        onchange();
      }),
    );
    fill(fields, controls, reset);
    showStatus();
  };
  const summary = h("summary", null, h("span", null, t("rules.house"), status), icon("down"));
  reset.onclick = () => {
    Object.assign(rules, usualRules(game, rules));
    draw();
    screenChanged();
    onchange();
    summary.focus();
  };
  draw();
  return { element: h("details", { class: "panel house-rules" }, summary, fields), update: draw };
}

/**
 * The switch for play without clocks and penalties.
 * @param {import("../../backend/types.js").Game} game
 * @param {boolean} friends Whether people on other devices play.
 * @param {boolean} on
 * @param {(on: boolean) => void} onchange
 */
export function relaxedSwitch(game, friends, on, onchange) {
  if (!friends) return toggle(t("setup.relaxed"), t("setup.note.relaxed"), on, onchange);
  const note = game === "split" ? t("setup.note.relaxed_split") : t("setup.note.relaxed_race");
  return toggle(t("setup.relaxed_friends"), note, on, onchange);
}
