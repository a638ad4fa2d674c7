// When a match was played, in few words.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";

/**
 * The time if it was today, else the date.
 * @param {number} ms
 */
export function when(ms) {
  const [date, now] = [new Date(ms), new Date()];
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  const text =
    date.toDateString() === now.toDateString()
      ? t("app.today", { time: date.toLocaleTimeString(language(), { timeStyle: "short" }) })
      : date.toLocaleDateString(language(), { day: "numeric", month: "short", year });
  return h("time", { datetime: date.toISOString() }, text);
}
