// The rules in words and pictures, for the rules pages and for any table.

import { h, loadStyle, stylesLoaded } from "../../lib/dom.js";
import { number, t } from "../../lib/i18n.js";
import { cardElement } from "../../ui/card.js";
import { icon } from "../../ui/icons.js";
import { helpTerms } from "../handicap.js";
import { houseRules, LENGTHS, lengthText } from "./lengths.js";
import { ruleText } from "./options.js";

loadStyle(new URL("./rules.css", import.meta.url));

/**
 * @typedef {import("../../backend/types.js").Game} Game
 * @typedef {import("../../backend/types.js").Rules} Rules
 */

/**
 * The options at a table, with those that differ from the usual first, and marked.
 * @param {{game: Game, rules: Rules, relaxed?: boolean} & Partial<Parameters<typeof helpTerms>[0]>} table
 * @param {boolean} [brief] Only those that differ, and the length.
 */
export function rulesInForce(table, brief = false) {
  const { game, relaxed } = table;
  const { handicap: _, ...rules } = table.rules;
  const help = helpTerms({ seats: [], you: [], ...table });
  const changed = houseRules(game, rules);
  const length = lengthText(game, rules, table.seats?.length ?? 2);
  const lengthOption = length && LENGTHS[game]?.option;
  const usual = brief ? [] : Object.keys(rules).filter((option) => option !== lengthOption);
  /** @type {(text: string, unusual: boolean) => HTMLElement} */
  const item = (text, unusual) => {
    const mark = unusual && h("span", { class: "tag" }, t("rules.changed"));
    return h("li", null, icon("check"), h("span", null, text, " ", mark));
  };
  return h(
    "ul",
    { class: "ticks", "data-test": brief ? "changes" : "rules" },
    help.map((text) => h("li", { "data-test": "help-terms" }, icon("scales"), h("b", null, text))),
    lengthOption && item(`${length} ${ruleText(lengthOption, rules[lengthOption])}`, false),
    brief && changed.length + help.length === 0 && item(t("rules.usual"), false),
    [...new Set([...changed, ...usual])].map((option) =>
      item(ruleText(option, rules[option]), changed.includes(option)),
    ),
    relaxed && item(t(game === "split" ? "rules.relaxed_split" : "rules.relaxed"), true),
  );
}

/**
 * @param {Game} game
 * @param {Rules} rules
 */
function partsOf(game, { round_end, style }) {
  if (game === "speed") return ["speed_aim", "speed_deal", "fit", "speed_spit", "fair"];
  if (game === "split") {
    return ["split_aim", "split_values", "split_turn", `split_${style}`, "split_win"];
  }
  return [
    "spit_aim",
    "spit_deal",
    "fit",
    "spit_space",
    "spit_spit",
    `spit_${round_end}`,
    "spit_end",
    "fair",
  ];
}

/**
 * What the table's options add to a part's text.
 * @param {string} part
 * @param {Rules} rules
 * @param {boolean} relaxed
 * @returns {(string | false)[]}
 */
function addedByOptions(part, rules, relaxed) {
  const said = (/** @type {string} */ option) => ruleText(option, rules[option]);
  switch (part) {
    case "spit_aim":
      return [rules.max_rounds !== null && said("max_rounds")];
    case "spit_deal":
      return [said("layout")];
    case "fit":
      return [said("wrap"), rules.same_rank && said("same_rank"), t("rules.text.how")];
    case "spit_space":
      return [
        !rules.auto_flip && said("auto_flip"),
        rules.free_spaces && said("free_spaces"),
        rules.stacking && said("stacking"),
      ];
    case "spit_spit":
    case "speed_spit":
      return [t("rules.text.agreed"), !relaxed && t("rules.text.time_out")];
    case "fair":
      return [!relaxed && t("rules.text.miss")];
    case "split_win":
      return [said("target")];
    default:
      return [];
  }
}

/**
 * A row of cards, and the signs and numbers between them. The text beside it says the same.
 * @param {string} part
 */
function figure(part) {
  /** @type {Record<string, string[][]>} */
  const figures = {
    fit: [["6C", "→", "7H", "←", "8S"]],
    split_aim: [
      ["QH", "2S", "3D", "=", number(17)],
      ["9C", "8D", "KS", "=", number(17)],
    ],
    split_values: [["KS", "AH", "7C", "JD", "QS"]],
  };
  const value = part.startsWith("split");
  const rows = figures[part]?.map((row) =>
    h(
      "div",
      null,
      row.map((item) =>
        /^.[CDHS]$/.test(item) ? cardElement(item, { value }) : h("b", null, item),
      ),
    ),
  );
  return rows && h("div", { class: "rules-figure felt", "aria-hidden": true }, rows);
}

/**
 * How a game is played, under the given options.
 * @param {Game} game
 * @param {Rules} rules
 * @param {"h2" | "h3"} heading
 * @param {boolean} [relaxed] Whether the table is for relaxed practice.
 */
export async function howToPlay(game, rules, heading, relaxed = false) {
  await stylesLoaded();
  const sections = partsOf(game, rules).map((part) =>
    h(
      "section",
      null,
      h(heading, null, t(`rules.heading.${part}`)),
      h(
        "p",
        null,
        [t(`rules.text.${part}`), ...addedByOptions(part, rules, relaxed)]
          .filter(Boolean)
          .join(" "),
      ),
      figure(part),
    ),
  );
  return h("div", { class: "rules-text" }, sections);
}
