// Draws a notice over the table, and runs its clock.

import { fill, h } from "../core/dom.js";
import { announce, cue } from "../core/feedback.js";
import { number, t } from "../core/i18n.js";
import { icon } from "../core/ui.js";

/** @typedef {import("./notices.js").Notice} Notice */

export class Overlay {
  element = h("div", { class: "notice", "data-test": "notice", hidden: true });
  #clock = h("p", { class: "notice-clock", role: "timer" });
  #claim;
  #act;
  #shown = "";
  #timer = 0;
  /** @type {Element | null} */
  #focusWas = null;

  /** @param {(act: import("./notices.js").Act, event: Event) => void} act */
  constructor(act) {
    this.#act = act;
    const onclick = (/** @type {Event} */ event) => act("claim", event);
    this.#claim = h("button", { class: "button primary", onclick }, t("notice.claim"));
  }

  /**
   * @param {Notice | null} notice
   * @param {number} [since] When its times were true, by `performance.now()`.
   */
  show(notice, since = 0) {
    clearInterval(this.#timer);
    if (!notice) return this.#hide();
    const title = h("h2", null, notice.title);
    const words = [title.textContent, notice.text].filter(Boolean).join(". ");
    // Drawing the same notice again would drop the focus and swallow a tap.
    if (words + notice.actions !== this.#shown) {
      this.#shown = words + notice.actions;
      this.#draw(notice, title);
      announce(words, true);
    }
    this.#tick(notice, since);
    if (notice.resumeMs || notice.claimMs) {
      this.#timer = setInterval(() => this.#tick(notice, since), 100);
    }
  }

  #hide() {
    if (!this.#shown) return;
    this.#shown = "";
    this.element.hidden = true;
    delete this.element.dataset.look;
    this.element.replaceChildren();
    if (this.#focusWas instanceof HTMLElement && document.activeElement === document.body) {
      this.#focusWas.focus();
    }
  }

  /**
   * @param {Notice} notice
   * @param {HTMLElement} title
   */
  #draw(notice, title) {
    if (this.element.hidden) {
      this.#focusWas = document.activeElement?.closest(".table-board")
        ? document.activeElement
        : null;
    }
    // Giving up a seat is never the main thing to do, nor one stray key away.
    const optional = notice.kind === "waiting";
    const buttons = (notice.actions ?? []).map(([act, label]) => {
      const onclick = (/** @type {Event} */ event) => this.#act(act, event);
      return h("button", { class: optional ? "button" : "button primary large", onclick }, label);
    });
    const badge = h("span", { class: "notice-badge" }, icon(notice.icon));
    const text = notice.text && h("p", { class: "notice-text" }, notice.text);
    fill(
      this.element,
      h("div", { class: "notice-card" }, badge, title, text, this.#clock, this.#claim, buttons),
    );
    Object.assign(this.element.dataset, { kind: notice.kind, look: notice.look });
    this.element.hidden = false;
    if (!optional) buttons[0]?.focus();
  }

  /**
   * @param {Notice} notice
   * @param {number} since
   */
  #tick({ resumeMs, claimMs }, since) {
    const left = (/** @type {number} */ ms) => Math.ceil((since + ms - performance.now()) / 1000);
    const claimIn = typeof claimMs === "number" ? left(claimMs) : null;
    let text = "";
    if (resumeMs !== undefined) text = number(Math.max(1, left(resumeMs)));
    else if (claimIn !== null && claimIn > 0) text = t("notice.claim_in", { count: claimIn });
    this.#claim.hidden = claimIn === null || claimIn > 0;
    this.#clock.hidden = !text;
    if (text === this.#clock.textContent) return;
    this.#clock.textContent = text;
    if (resumeMs !== undefined) cue("tick");
  }
}
