// Tapping in one player's round, as six cards or as two totals.

import { rankLabel, rankName } from "../cards/card.js";
import { fill, h } from "../core/dom.js";
import { number, rich, t } from "../core/i18n.js";
import { getPref, setPref } from "../core/prefs.js";
import { dialog, icon } from "../core/ui.js";
import { nameOf } from "../split/parts.js";
import { isSplit, RANKS, sumText, totalOf } from "../split/scoring.js";
import { entryTotals, HIGHEST_TOTAL, seatsOf, tooMany } from "./model.js";

/**
 * @typedef {import("./model.js").Pad} Pad
 * @typedef {import("./model.js").Draft} Draft
 * @typedef {import("./model.js").Entry} Entry
 */

const CARDS = 6;
const TOTALS = 2;

/** @param {number} size */
const blank = (size) => Array.from({ length: size }, () => null);

/**
 * @param {Pad} pad
 * @param {number} round
 * @param {number} seat
 * @returns {Draft}
 */
export function draftFor(pad, round, seat) {
  const size = getPref("padTotals", false) ? TOTALS : CARDS;
  return { round, seat, at: 0, taps: [...(pad.rounds[round]?.[seat] ?? blank(size))] };
}

/**
 * Shows the pad's draft. An entry counts as soon as it is whole; until then the old one stands.
 * @param {Pad} pad
 * @param {Draft} draft
 * @param {import("../split/scoring.js").Scorer} score
 * @param {() => void} changed
 */
export function openEntry(pad, draft, score, changed) {
  const modes = [CARDS, TOTALS].map((size) => {
    const label = t(size === CARDS ? "pad.cards" : "pad.totals");
    return h("button", { type: "button", "data-size": size, onclick: () => setMode(size) }, label);
  });
  const hands = h("div", { class: "pad-hands" });
  const sum = h("p", { class: "pad-sum", role: "status" });
  const keys = h("div", { class: "pad-keys", role: "group" });
  const next = h("button", { type: "button", class: "button primary", onclick: goOn });
  const back = h(
    "button",
    { type: "button", class: "button", onclick: erase },
    icon("undo"),
    t("pad.erase"),
  );
  const body = h(
    "div",
    { class: "pad-entry" },
    h("div", { class: "segmented" }, modes),
    hands,
    sum,
    keys,
    h("div", { class: "actions" }, back, next),
  );
  const sheet = dialog(t("pad.round", { round: draft.round + 1 }), body);
  sheet.classList.add("pad-sheet");
  /** @type {HTMLElement[]} */
  let slots = [];
  /** The total whose first digit has just been typed, and which may get a second. */
  let begun = -1;

  const entry = () => (draft.taps.includes(null) ? null : /** @type {Entry} */ ([...draft.taps]));

  /** The next player who has no entry in this round. */
  function following() {
    const seats = pad.names.map((_, step) => (draft.seat + step) % pad.names.length).slice(1);
    return seats.find((seat) => !pad.rounds[draft.round]?.[seat]);
  }

  function keep() {
    begun = -1;
    const whole = entry();
    if (whole) {
      const round = pad.rounds[draft.round] ?? pad.names.map(() => null);
      round[draft.seat] = whole;
      pad.rounds[draft.round] = round;
    }
    changed();
    draw();
  }

  /** @param {string | number} value */
  function tap(value) {
    draft.taps[draft.at] = value;
    const gap = draft.taps.indexOf(null);
    if (gap >= 0) draft.at = gap;
    keep();
  }

  function erase() {
    if (draft.taps[draft.at] === null) draft.at = Math.max(0, draft.at - 1);
    draft.taps[draft.at] = null;
    keep();
  }

  /** @param {number} size */
  function setMode(size) {
    if (size === draft.taps.length) return;
    setPref("padTotals", size === TOTALS);
    // The entry that stands comes back with its own mode, so a look at the other loses nothing.
    const standing = pad.rounds[draft.round]?.[draft.seat];
    Object.assign(draft, { at: 0, taps: standing?.length === size ? [...standing] : blank(size) });
    build();
    keep();
  }

  function goOn() {
    if (!entry()) return;
    const seat = following();
    if (seat === undefined) return sheet.close();
    Object.assign(draft, draftFor(pad, draft.round, seat));
    build();
    keep();
    keys.querySelector("button")?.focus();
  }

  /** Lays out the places and keys of the draft's mode. */
  function build() {
    const cards = draft.taps.length === CARDS;
    const name = nameOf(seatsOf(pad), draft.seat);
    const title = sheet.querySelector("h2");
    if (title) fill(title, rich("pad.entry", { name, round: draft.round + 1 }));
    sheet.setAttribute("aria-label", title?.textContent ?? "");
    for (const mode of modes) {
      mode.setAttribute("aria-pressed", String(Number(mode.dataset.size) === draft.taps.length));
    }
    body.dataset.mode = cards ? "cards" : "totals";
    slots = draft.taps.map((_, at) => {
      const onclick = () => {
        draft.at = at;
        keep();
      };
      return h("button", { type: "button", class: "pad-slot", onclick });
    });
    const half = slots.length / 2;
    const groups = [t("split.hand.first"), t("split.hand.second")].map((label, side) =>
      h(
        "div",
        { class: "pad-hand", role: "group", "aria-label": label },
        slots.slice(side * half, (side + 1) * half),
        h("span", { class: "note" }),
      ),
    );
    fill(hands, groups);
    const values = cards ? [..."A23456789TJQK"] : [...Array(HIGHEST_TOTAL + 1).keys()];
    keys.setAttribute("aria-label", t(cards ? "pad.cards" : "pad.totals"));
    fill(keys, values.map(key));
  }

  /** @param {string | number} value */
  function key(value) {
    const attrs = {
      type: "button",
      class: "button",
      "data-value": value,
      onclick: () => tap(value),
    };
    if (typeof value === "number") return h("button", attrs, number(value));
    const worth = "AJQK".includes(value) && h("small", { "aria-hidden": true }, totalOf([value]));
    return h("button", attrs, rankLabel(value), worth);
  }

  function draw() {
    for (const [at, slot] of slots.entries()) {
      const value = draft.taps[at] ?? null;
      const shown =
        typeof value === "string" ? rankLabel(value) : value === null ? "" : number(value);
      const spoken = typeof value === "string" ? rankName(value) : shown || t("split.empty");
      const params = { number: at + 1, card: spoken, total: spoken };
      slot.textContent = shown;
      slot.setAttribute(
        "aria-label",
        t(slots.length === CARDS ? "split.slot" : "pad.total", params),
      );
      slot.setAttribute("aria-pressed", String(at === draft.at));
    }
    for (const [side, note] of hands.querySelectorAll(".note").entries()) {
      const ranks = draft.taps
        .slice(3 * side, 3 * side + 3)
        .filter((tap) => typeof tap === "string");
      const label = t(side ? "split.hand.second" : "split.hand.first");
      note.textContent = ranks.length ? t("pad.hand_total", { total: totalOf(ranks) }) : label;
    }
    const whole = entry();
    const totals = whole && entryTotals(whole);
    const rest = (pad.rounds[draft.round] ?? []).filter((_, seat) => seat !== draft.seat);
    const rank = tooMany([draft.taps, ...rest]);
    fill(
      sum,
      totals
        ? h("b", null, sumText(totals, score(totals), pad.style))
        : h(
            "span",
            { class: "note" },
            t(slots.length === CARDS ? "pad.tap_cards" : "pad.tap_totals"),
          ),
      totals && isSplit(totals) && h("span", { class: "tag split-tag" }, t("split.tag.split")),
      rank && h("span", { class: "problem" }, t("pad.too_many", { rank: rankLabel(rank) })),
    );
    const seat = following();
    const label =
      seat === undefined ? t("pad.done") : rich("pad.next", { name: nameOf(seatsOf(pad), seat) });
    fill(next, h("span", null, label));
    next.setAttribute("aria-disabled", String(!whole));
  }

  /** @param {number} digit */
  function typeDigit(digit) {
    const longer = 10 * Number(draft.taps[begun]) + digit;
    if (longer <= HIGHEST_TOTAL) {
      draft.at = begun;
      return tap(longer);
    }
    const { at } = draft;
    tap(digit);
    begun = at;
  }

  sheet.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const typed = { 0: "T", 1: "A" }[event.key] ?? event.key.toUpperCase();
    if (event.key === "Backspace") erase();
    else if (slots.length === CARDS && [...RANKS].includes(typed)) tap(typed);
    else if (slots.length === TOTALS && /^\d$/.test(event.key)) typeDigit(Number(event.key));
    else if (event.key === " " && begun >= 0) {
      event.preventDefault();
      begun = -1;
    }
  });

  build();
  draw();
  return sheet;
}
