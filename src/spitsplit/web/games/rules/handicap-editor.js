// The form that gives one of a race's two players a handicap.

import { config } from "../../backend/config.js";
import { h, loadStyle } from "../../lib/dom.js";
import { number, t } from "../../lib/i18n.js";
import { screenChanged } from "../../lib/press.js";
import { captioned, segmented, toggle } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { helpEffect } from "../handicap.js";

loadStyle(new URL("./editor.css", import.meta.url));

/** The steps that are offered first when a player is given help. */
const USUAL_STEPS = 2;

/**
 * @param {import("../../backend/types.js").Game} game
 * @param {import("../start.js").Help} help Changed in place.
 * @param {string[]} players What to call seat 0 and seat 1.
 * @param {() => void} onchange
 */
export function handicapEditor(game, help, players, onchange) {
  let sign = Math.sign(help.handicap);
  let steps = Math.abs(help.handicap) || USUAL_STEPS;
  const status = h("span", { class: "note" });
  const effect = h("span", { class: "note", "aria-live": "polite" });

  const cards = config.games[game].handicap_cards;
  const stepNote = () => {
    const count = cards[steps - 1] ?? 0;
    const [first, second] = [cards.indexOf(count) + 1, cards.lastIndexOf(count) + 1];
    return first === second ? t("help.step_note") : t("help.steps_alike", { first, second });
  };
  const show = () => {
    const name = players[sign > 0 ? 0 : 1] ?? "";
    const parts = [
      sign && t("help.status", { name, count: steps }),
      help.even_out && t("help.even_out"),
    ];
    status.textContent = parts.filter(Boolean).join(" · ") || t("help.pitch");
    effect.textContent = `${helpEffect({ game, rules: help })} ${stepNote()}`;
    amount.hidden = sign === 0;
    lit.hidden = sign === 0 && !help.even_out;
  };
  const changed = () => {
    help.handicap = sign * steps;
    show();
    onchange();
  };
  /** @type {(key: "even_out" | "lit_cards") => (on: boolean) => void} */
  const setter = (key) => (on) => {
    help[key] = on;
    changed();
  };

  /** @type {[string, string][]} */
  const sides = [
    ["0", t("help.nobody")],
    ["1", players[0] ?? ""],
    ["-1", players[1] ?? ""],
  ];
  const who = segmented(t("help.who"), sides, String(sign), (chosen) => {
    sign = Number(chosen);
    changed();
    screenChanged();
  });
  /** @type {[string, string][]} */
  const scale = cards.map((_, at) => [String(at + 1), number(at + 1)]);
  const much = segmented(t("help.steps"), scale, String(steps), (chosen) => {
    steps = Number(chosen);
    changed();
  });
  who.classList.add("help-who");
  const amount = captioned(t("help.steps"), much, effect);
  const lit = toggle(t("help.lit"), t("help.lit.note"), help.lit_cards, setter("lit_cards"));
  show();
  return h(
    "details",
    { class: "panel house-rules", "data-test": "help" },
    h("summary", null, h("span", null, t("help.title"), status), icon("down")),
    h(
      "div",
      { class: "setup-fields" },
      captioned(t("help.who"), who),
      amount,
      toggle(t("help.even_out"), t("help.even_out.note"), help.even_out, setter("even_out")),
      lit,
    ),
  );
}
