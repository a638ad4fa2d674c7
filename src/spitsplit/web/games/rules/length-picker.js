// The choice between a quick and a full match. It stands for one house rule.

import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { captioned, segmented } from "../../ui/form.js";
import { LENGTHS, lengthOf, minutesOf } from "./lengths.js";
import { ruleText } from "./options.js";

/**
 * Speed has one length, and so no picker.
 * @param {import("../../backend/types.js").Game} game
 * @param {import("../../backend/types.js").Rules} rules Changed in place.
 * @param {() => number} players
 * @param {() => void} onchange
 */
export function lengthPicker(game, rules, players, onchange) {
  const offer = LENGTHS[game];
  if (!offer) return null;
  const { option, lengths } = offer;
  const element = h("div", { "data-test": "length" });
  const note = h("span", { class: "note" });
  const describe = () => {
    const count = lengthOf(game, rules)?.longest;
    fill(
      note,
      ruleText(option, rules[option]),
      count ? [" ", t("length.longest", { count })] : null,
    );
  };

  /** Follow a change to the rules or the seats that was made elsewhere. */
  function update() {
    /** @type {[string, import("../../lib/dom.js").Child][]} */
    const choices = lengths.map((length) => [
      length.name,
      [
        t(`length.${length.name}`),
        " ",
        h("small", null, t("length.minutes", { count: minutesOf(length, players()) })),
      ],
    ]);
    const chosen = lengthOf(game, rules)?.name ?? "";
    const picker = segmented(t("length.title"), choices, chosen, (name) => {
      rules[option] = lengths.find((length) => length.name === name)?.value;
      describe();
      onchange();
    });
    picker.classList.add("lengths");
    describe();
    fill(element, captioned(t("length.title"), picker, note));
  }
  update();
  return { element, update };
}
