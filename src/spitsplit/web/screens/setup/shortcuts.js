// On a phone, Spit's level and length fill the screen. So two more choices stay by the start button.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { screenChanged } from "../../lib/press.js";
import { toast } from "../../ui/feedback.js";
import { icon } from "../../ui/icons.js";

/** @param {ReturnType<typeof import("../../games/rules/terms-editor.js").termsEditor>} terms */
export function shortcuts({ printed, help, openHelp }) {
  if (!printed) return null;
  // There is no room for the switch's note, so only screen readers have it beforehand.
  printed.element.querySelector(".note")?.classList.add("sr-only");
  printed.element.addEventListener("change", () => {
    if (printed.isOn()) toast(t("rules.printed_note"));
  });
  const onclick = () => {
    openHelp();
    help.scrollIntoView({ block: "start" });
    help.querySelector("summary")?.focus({ preventScroll: true });
    screenChanged();
  };
  const attrs = { class: "button quiet", type: "button", "data-test": "to-help", onclick };
  const toHelp = h("button", attrs, icon("scales"), t("help.short"));
  return h("div", { class: "setup-shortcuts" }, toHelp, printed.element);
}
