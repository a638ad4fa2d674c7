// Builds the table's elements, once. Nothing here changes afterwards but attributes and text.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { cardElement } from "../../ui/card.js";
import { botFace } from "../../ui/faces.js";
import { icon } from "../../ui/icons.js";
import { botLevel } from "../../ui/names.js";

/** @import { Place } from "./types.js" */

/**
 * The attributes by which input finds a place.
 * @param {Place["kind"]} kind
 * @param {number} seat
 * @param {number} index
 */
const at = (kind, seat, index = 0) => ({
  "data-place": kind,
  "data-seat": String(seat),
  "data-index": String(index),
});

/** @param {boolean} active Whether someone on this device can use it. */
const role = (active) => (active ? { type: "button" } : {});

const keyCap = () => h("kbd", { class: "race-key", "aria-hidden": "true" });

/**
 * A bot's face for its plate, with its level on it.
 * @param {string} bot
 */
export function rivalFace(bot) {
  const level = botLevel(bot);
  const digit = /^level(\d)/.exec(bot)?.[1];
  const attributes = { class: "race-rival", role: "img", "aria-label": level, title: level };
  return h("span", attributes, botFace(bot), digit && h("b", null, digit));
}

/** A card with room under it for the edges of the rest of its pile. */
function stack() {
  const edge = h("span", { class: "race-edge" });
  const under = cardElement(null);
  const top = cardElement(null);
  under.classList.add("race-under");
  under.hidden = true;
  top.classList.add("race-top");
  const box = h("span", { class: "race-stack", "aria-hidden": "true" }, edge, under, top);
  return { box, edge, under, top, label: h("span", { class: "sr-only" }) };
}

/** @type {(seat: number, index: number, mine: boolean) => Spot} */
function slot(seat, index, mine) {
  const parts = { ...stack(), badge: h("span", { class: "tag race-badge" }), key: keyCap() };
  parts.box.append(parts.badge);
  const attributes = { class: "race-slot", ...role(mine), ...at("slot", seat, index) };
  return {
    ...parts,
    el: h(mine ? "button" : "div", attributes, parts.label, parts.box, mine ? parts.key : null),
  };
}

/**
 * On one device, the end of a centre pile that one player slaps.
 * @param {"near" | "far"} end
 */
function slapPad(end) {
  const name = h("bdi", { class: "player-name", translate: "no" });
  return { el: h("span", { class: `race-pad race-${end}`, "aria-hidden": "true" }, name), name };
}

/** @type {(index: number, active: boolean) => Spot} */
function pile(index, active) {
  const parts = { ...stack(), badge: cardElement(null), key: keyCap() };
  parts.box.prepend(h("span", { class: "race-ring" }));
  // Face to face, the top card carries its rank a second time, for the far side.
  parts.badge.classList.add("race-mirror");
  parts.top.append(parts.badge);
  const attributes = { class: "race-pile", ...role(active), ...at("pile", index, index) };
  return {
    ...parts,
    el: h(active ? "button" : "div", attributes, parts.label, parts.box, parts.key),
  };
}

/** @type {(kind: "spit" | "draw", seat: number) => Spot} */
function reserve(kind, seat) {
  const parts = { ...stack(), badge: h("span"), key: keyCap() };
  const attributes = { class: `race-reserve race-${kind}`, ...at(kind, seat) };
  return { ...parts, el: h("div", attributes, parts.label, parts.box) };
}

/**
 * @typedef {ReturnType<typeof stack> & {el: HTMLElement, badge: HTMLElement, key: HTMLElement}} Spot
 * Somewhere that cards lie.
 */

/**
 * @param {number} seat
 * @param {"near" | "far"} end
 * @param {{game: string, slots: number, mine: boolean}} options
 */
function side(seat, end, { game, slots: count, mine }) {
  const slots = Array.from({ length: count }, (_, index) => slot(seat, index, mine));
  const row = h("div", { class: `race-row race-${end}`, role: "group" }, ...slots.map((s) => s.el));
  const name = h("bdi", { class: "race-name", translate: "no" });
  const score = h("span", { class: "race-score" });
  const flag = h("span", { class: "tag" });
  const draw = reserve("draw", seat);
  const pack = game === "speed" ? draw.el : null;
  const margin = h("span");
  const lead = h("span", { class: "tag race-lead", hidden: true }, icon("crown"), margin);
  const help = h("span", { class: "race-help", hidden: true });
  const standIn = h("span", { class: "race-stand-in", hidden: true }, t("split.tag.stand_in"));
  const standing = h("div", { class: "race-standing" }, score, lead);
  const who = h("div", { class: "race-who" }, h("div", {}, name, standIn, help), standing);
  const plate = h("div", { class: `race-plate race-${end}` }, mine && pack, who);
  const pressKey = keyCap();
  const press = h(
    "button",
    { class: "race-press", type: "button", ...at("press", seat) },
    h("span", {}, t("race.spit")),
    pressKey,
  );
  const tools = h("div", { class: `race-tools race-${end}` }, mine ? press : [flag, pack]);
  const note = h("p", { class: `race-note race-${end}` }, h("span", { class: "race-line" }));
  const lock = h("span", { class: "race-lock" });
  row.append(lock);
  const spit = reserve("spit", seat);
  spit.el.classList.add(`race-${end}`);
  return {
    seat,
    mine,
    slots,
    row,
    plate,
    name,
    score,
    lead,
    margin,
    help,
    standIn,
    flag,
    tools,
    press,
    pressKey,
    draw,
    spit,
    pads: [slapPad(end), slapPad(end)],
    note,
    lock,
  };
}

/**
 * @param {{game: string, slots: number, near: number, mine: number[]}} options `near` is the seat
 *   at the bottom of the screen, and `mine` the seats played on this device.
 */
export function buildScene({ game, slots, near: nearSeat, mine }) {
  const near = side(nearSeat, "near", { game, slots, mine: mine.includes(nearSeat) });
  const far = side(1 - nearSeat, "far", { game, slots, mine: mine.includes(1 - nearSeat) });
  const nearPile = pile(near.seat, mine.length > 0);
  const farPile = pile(far.seat, mine.length > 0);
  nearPile.el.classList.add("race-near");
  farPile.el.classList.add("race-far");
  for (const { pads } of mine.length === 2 ? [near, far] : []) {
    for (const [index, { el }] of pads.entries()) (index ? farPile : nearPile).el.append(el);
  }
  const sides = nearSeat === 0 ? [near, far] : [far, near];
  const piles = nearSeat === 0 ? [nearPile, farPile] : [farPile, nearPile];
  const signal = h("span", { class: "race-signal", "aria-hidden": "true" });
  const gap = h("div", { class: "race-gap" }, signal);
  const centre = h(
    "div",
    { class: "race-centre" },
    far.spit.el,
    farPile.el,
    gap,
    nearPile.el,
    near.spit.el,
  );
  const sheet = h("div", { class: "race-sheet", hidden: true });
  const [above, below] = [far, near].map(({ note }) => h("div", { class: "race-aside" }, note));
  const middle = h("div", { class: "race-middle" }, above, centre, below);
  const table = h(
    "div",
    { class: "race-table", tabindex: "-1", "data-game": game },
    ...[far.plate, far.tools, far.row, middle, near.row, near.plate, near.tools, sheet],
  );
  table.style.setProperty("--slots", String(slots));
  table.classList.toggle("race-even", mine.length !== 1);
  // The piles are read out between plays, so they have a live region that costs little to change.
  const voice = h("p", { class: "sr-only race-voice", "aria-live": "polite" });
  const root = h("div", { class: "race" }, table, voice);

  /**
   * @param {Place} place
   * @returns {Spot | undefined}
   */
  function spot({ kind, seat, index }) {
    if (kind === "pile") return piles[index];
    if (kind === "slot") return sides[seat]?.slots[index];
    return kind === "press" ? undefined : sides[seat]?.[kind];
  }

  /** @param {Place} place */
  const element = (place) => (place.kind === "press" ? sides[place.seat]?.press : spot(place)?.el);

  return { root, table, centre, signal, sheet, voice, near, far, sides, piles, spot, element };
}

/** @typedef {ReturnType<typeof buildScene>} Scene */
/** @typedef {Scene["near"]} SceneSide */

/**
 * The place that an element belongs to.
 * @param {EventTarget | null} target
 * @returns {Place | null}
 */
export function placeOf(target) {
  const found = target instanceof Element ? target.closest("[data-place]") : null;
  if (!(found instanceof HTMLElement)) return null;
  const { place, seat, index } = found.dataset;
  return { kind: /** @type {Place["kind"]} */ (place), seat: Number(seat), index: Number(index) };
}
