// A table's link, code and QR code.

import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/ui.js";

/**
 * Copies the link in a box, and says so.
 * @param {HTMLInputElement} box
 */
export async function copy(box) {
  box.select();
  box.setSelectionRange(0, box.value.length);
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // Plain HTTP has no clipboard API. The old command still works there, on the selection.
    if (!document.execCommand("copy")) return toast(t("invite.copy_yourself"));
  }
  toast(t("invite.copied"));
}

/**
 * Says so if no other device can open a link.
 * @param {string} link
 */
export function localWarning(link) {
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  return local && h("p", { class: "note" }, t("invite.local"));
}

/** @param {import("../core/types.js").Table} table */
export function invitation({ id, link, code, game }) {
  /** @type {HTMLInputElement} */
  const box = h("input", {
    class: "field",
    readonly: true,
    value: link,
    "aria-label": t("invite.link"),
    onfocus: () => box.select(),
  });
  const share = () => {
    const text = t("invite.message", { game: t(`game.${game}`) });
    // It rejects when the person closes the share sheet, which is no fault.
    navigator.share({ title: t("app.name"), text, url: link }).catch(() => {});
  };
  return h(
    "div",
    { class: "invite" },
    h("img", { src: `api/tables/${id}/qr.svg`, alt: t("invite.qr"), width: 132, height: 132 }),
    h(
      "p",
      { class: "invite-code" },
      h("span", { class: "note" }, t("invite.code")),
      h("b", { "data-test": "code", translate: "no" }, code),
      h("span", { class: "note" }, t("invite.code.note")),
    ),
    box,
    h(
      "div",
      { class: "actions" },
      h(
        "button",
        { class: "button primary", onclick: () => copy(box) },
        icon("copy"),
        t("invite.copy"),
      ),
      "share" in navigator &&
        h("button", { class: "button", onclick: share }, icon("share"), t("invite.share")),
    ),
    localWarning(link),
  );
}
