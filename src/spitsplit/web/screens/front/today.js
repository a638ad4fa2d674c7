// The way to today's deal, with the player's streak once that is known.

import * as backend from "../../backend/index.js";
import { dayOf } from "../../games/daily.js";
import { h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { address } from "../../lib/router.js";
import { icon } from "../../ui/icons.js";

/** `due` resolves to whether the player has a streak that today's deal has yet to extend. */
export function todayLink() {
  const note = h("span", { class: "note" }, t("daily.blurb"));
  const today = dayOf();
  const due = backend.glanceAtDaily(today).then(
    ({ streak: { days: count }, days }) => {
      const key = days[today]?.earned ? "daily.front.done" : "daily.front.due";
      if (count > 0) setText(note, t(key, { streak: t("daily.streak", { count }) }));
      return count > 0 && !days[today]?.earned;
    },
    () => false, // The link works without the streak, and its own screen reports any failure.
  );
  const element = h(
    "a",
    { class: "panel front-row front-today", href: address("today"), "data-test": "today" },
    h("span", { class: "avatar" }, icon("flame")),
    h("span", null, t("daily.title"), note),
    icon("next"),
  );
  return { element, due };
}
