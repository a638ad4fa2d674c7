// The part of a result that leads to the next match: who wants one, what it would be, and what can
// be done when someone has left.

import * as backend from "../../backend/index.js";
import { helpTitle } from "../../games/handicap.js";
import { rulesInForce } from "../../games/rules/explain.js";
import { others } from "../../games/seats.js";
import { usualBot } from "../../games/start.js";
import { fill, h } from "../../lib/dom.js";
import { rich, t } from "../../lib/i18n.js";
import { screenChanged } from "../../lib/press.js";
import { address } from "../../lib/router.js";
import { attempt } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { nameElement, names } from "../../ui/names.js";
import { nextMatch, offeredName, staying } from "./offers.js";

/**
 * @typedef {import("../../backend/types.js").Table} Table
 * @typedef {import("../../backend/types.js").Offer} Offer
 */

/**
 * Where the agreement stands, as this device sees it.
 * @param {Table} table
 */
function standing(table) {
  const kept = staying(nextMatch(table));
  const company = others(table).filter((seat) => kept.includes(seat));
  const here = company.filter((seat) => table.seats[seat]?.here);
  return {
    gone: company.filter((seat) => !here.includes(seat)),
    agreed: here.filter((seat) => table.seats[seat]?.rematch),
    awaited: here.filter((seat) => !table.seats[seat]?.rematch),
    asked: table.you.some((seat) => table.seats[seat]?.rematch),
    leftOut: table.you.length > 0 && !table.you.some((seat) => kept.includes(seat)),
  };
}

/**
 * @param {Table} table
 * @returns {(string | Node)[]}
 */
function consentWords(table) {
  const { gone, agreed, awaited, asked, leftOut } = standing(table);
  /** @type {(key: string, seats: number[]) => (string | Node)[]} */
  const about = (key, seats) =>
    rich(key, { names: names(table.seats, seats), count: seats.length });
  if (table.closed) return [t("error.closed")];
  if (leftOut) return [t("rematch.left_out")];
  if (gone.length) return about(asked ? "rematch.left_asked" : "result.left", gone);
  if (asked && awaited.length) return about("result.waiting", awaited);
  if (agreed.length) return about(table.offer ? "rematch.proposes" : "result.wants", agreed);
  return [];
}

/**
 * All that a player agrees to by accepting an offer.
 * @param {Table} table
 * @param {Offer} offer
 */
function describe(table, offer) {
  const players = offer.seats.map((seat) =>
    h("li", { class: "chip" }, nameElement(offeredName(table, seat))),
  );
  const seats = offer.seats.map((one) => table.seats[one.seat ?? -1] ?? one);
  const you = offer.seats.flatMap(({ seat }, at) => (table.you.includes(seat ?? -1) ? at : []));
  return [
    h("h3", null, t("rematch.next", { game: t(`game.${offer.game}`) })),
    h("ul", { class: "offer-seats" }, players),
    rulesInForce({ ...offer, seats, you }, true),
  ];
}

/**
 * At a table that evens out, the help that a plain rematch will have.
 * @param {Table} table
 */
function describeEvening(table) {
  if (!table.even_out || table.closed) return null;
  const words = helpTitle({ ...table, rules: nextMatch(table).rules }) || t("help.none");
  return h("p", null, h("b", null, t("help.next")), " ", h("span", null, words));
}

export class Rematch {
  /** What has been proposed. It is empty while the next match would be the same again. */
  offer = h("section", { class: "result-offer", "data-test": "offer" });
  #consent = h("p", { class: "result-consent", role: "status", "data-test": "consent" });
  #ways = h("div", { class: "actions result-ways" });
  #again = h("button", { class: "button large", onclick: attempt(() => this.#agree()) });
  element = h("div", { class: "result-next" }, this.#consent, this.#ways, this.#again);
  #drawn = "";
  #table;
  #onward;

  /**
   * @param {Table} table
   * @param {HTMLElement | null} onward A button to show above the rematch, as the first choice.
   */
  constructor(table, onward) {
    this.#table = table;
    this.#onward = onward;
    if (onward) this.#again.before(onward);
    this.#again.classList.toggle("large", !onward);
    this.update(table);
  }

  /** @param {Table} table */
  update(table) {
    this.#table = table;
    const line = h("span", null, consentWords(table));
    if (line.textContent !== this.#consent.textContent) fill(this.#consent, [...line.childNodes]);
    const { gone, asked, leftOut } = standing(table);
    // Drawing the same buttons again would drop the focus and swallow a tap.
    const drawn = JSON.stringify([nextMatch(table), table.closed, gone.length > 0, asked]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const open = table.you.length > 0 && !table.closed;
    const accepting = table.offer && !leftOut && !asked;
    fill(this.offer, table.offer ? describe(table, table.offer) : describeEvening(table));
    if (table.offer) this.offer.scrollIntoView({ block: "nearest" });
    fill(this.#ways, table.you.length > 0 && this.#waysOn(gone.length > 0 && !leftOut, asked));
    fill(
      this.#again,
      accepting ? [icon("check"), t("rematch.accept")] : [icon("rematch"), t("result.rematch")],
    );
    this.#again.classList.toggle("primary", gone.length === 0 && !this.#onward);
    this.#again.hidden = !open;
    this.#again.disabled = asked;
    screenChanged();
  }

  /**
   * @param {boolean} short Whether someone who is needed has left.
   * @param {boolean} asked
   */
  #waysOn(short, asked) {
    const { id, game, closed } = this.#table;
    /** @type {(style: string, label: string, work: () => Promise<unknown>) => HTMLElement} */
    const button = (style, label, work) =>
      h("button", { class: `button ${style}`, onclick: attempt(work) }, label);
    if (closed) {
      const href = address(`play/${game}?with=friend`);
      return [h("a", { class: "button primary large", href }, t("notice.new_table"))];
    }
    if (short) {
      return [
        button("primary", t("rematch.with_bot"), () => this.#replaceAbsent("bot")),
        button("", t("rematch.invite"), () => this.#replaceAbsent("open")),
      ];
    }
    const cancel = () => backend.rematch(id, { cancel: true });
    return [asked && button("quiet", t("rematch.cancel"), cancel)];
  }

  /** Someone who was left out asks for the same again instead. */
  #agree() {
    const table = this.#table;
    return backend.rematch(table.id, standing(table).leftOut ? {} : (table.offer ?? {}));
  }

  /** @param {"bot" | "open"} kind */
  #replaceAbsent(kind) {
    const next = nextMatch(this.#table);
    const { gone } = standing(this.#table);
    const substitute = kind === "bot" ? { kind, bot: usualBot(next.game) } : { kind };
    const seats = next.seats.map((one) => (gone.includes(one.seat ?? -1) ? substitute : one));
    // The help was meant for the player who has left.
    const { handicap: _, ...rules } = next.rules;
    return backend.rematch(this.#table.id, { ...next, rules, seats });
  }
}
