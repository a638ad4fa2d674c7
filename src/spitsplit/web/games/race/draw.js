// Makes the scene show the position. It writes only what has changed, and never reads the layout.
// The cards' faces decide a race, so they are drawn first. The details are drawn later.

import { setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { cardName, setCard } from "../../ui/card.js";
import { seatName } from "../../ui/names.js";
import { handicapOf } from "../handicap.js";
import { cardsLeft, isEmpty, pilesFor, stocksFor } from "./position.js";
import { leadOf } from "./standing.js";

/** @import { Game } from "./game.js" */
/** @import { Scene, SceneSide, Spot } from "./scene.js" */
/** @import { Slot } from "./types.js" */

/** @type {Slot} Before the first deal. */
const NO_CARDS = { up: [], down: 0, turning: false };
const ENDINGS = ["steady", "taking", "round_over"];

/** @type {(game: Game, seat: number) => string} */
export function playerName({ context: { table } }, seat) {
  const nameless = table.you.length === 1 && table.you[0] === seat && !table.seats[seat]?.name;
  return nameless ? t("seat.you") : seatName(table.seats, seat);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | boolean | null} value False or null removes the attribute.
 */
export function setAttribute(element, name, value) {
  const text = value === true ? "" : value === false ? null : value;
  if (element.getAttribute(name) === text) return;
  if (text === null) element.removeAttribute(name);
  else element.setAttribute(name, text);
}

/** @type {(spot: Spot, count: number, top: string | null | undefined) => void} */
function drawFace(spot, count, top) {
  setCard(spot.top, top ?? null);
  setAttribute(spot.top, "hidden", count < 1);
  setAttribute(spot.edge, "hidden", count < 2);
}

/** @type {(spot: Spot, count: number) => void} */
function drawDepth({ edge }, count) {
  const depth = Math.max(0, count - 1);
  if (edge.style.getPropertyValue("--depth") === String(depth)) return;
  edge.style.setProperty("--depth", String(depth));
  // Thickness grows more slowly than the count, so that thin piles differ and thick ones still fit.
  edge.style.setProperty("--bulk", (depth ** 0.7).toFixed(2));
}

/** @param {Slot} slot */
function slotLabel(slot) {
  if (isEmpty(slot)) return t("race.label.space");
  const card = cardName(slot.up.at(-1) ?? null);
  const count = slot.up.length + slot.down - 1;
  return count > 0 ? t("race.label.stock", { card, count }) : card;
}

/** @type {(spot: Spot, slot: Slot) => void} */
function drawSlot(spot, slot) {
  const count = slot.up.length + slot.down;
  drawDepth(spot, count);
  setCard(spot.under, slot.up.at(-2) ?? null);
  setAttribute(spot.under, "hidden", count < 2);
  setText(spot.badge, slot.up.length > 1 ? `×${slot.up.length}` : "");
  setText(spot.label, slotLabel(slot));
}

/**
 * What the aid lights a slot up for, if anything.
 * @type {(game: Game, seat: number, slot: Slot, index: number) => "play" | "move" | null}
 */
function use({ position }, seat, slot, index) {
  const card = slot.up.at(-1);
  if (!card) return slot.down > 0 && !slot.turning ? "move" : null;
  if (pilesFor(position, card).length > 0) return "play";
  return stocksFor(position, seat, index).length > 0 ? "move" : null;
}

/** @type {(game: Game, parts: SceneSide, aid: boolean) => void} */
function drawSide(game, parts, aid) {
  const { seat, mine } = parts;
  const { position } = game;
  const side = position.sides[seat];
  if (!side) return;
  const help = handicapOf(game.context.table);
  const helped = help?.seat === seat;
  const lit = (aid || (helped && game.context.table.lit_cards)) && mine && game.open;
  let stuck = lit;
  for (const [index, spot] of parts.slots.entries()) {
    const slot = side.slots[index] ?? NO_CARDS;
    const light = lit ? use(game, seat, slot, index) : null;
    stuck &&= !light && !slot.turning;
    drawSlot(spot, slot);
    setAttribute(spot.el, "data-lit", light);
  }
  for (const kind of /** @type {const} */ (["spit", "draw"])) {
    drawFace(parts[kind], side[kind], null);
    drawDepth(parts[kind], side[kind]);
    setText(parts[kind].label, t(`race.label.${kind}`, { count: side[kind] }));
  }

  const name = playerName(game, seat);
  const pressed = game.open && game.hasPressed(seat);
  for (const element of [parts.name, ...parts.pads.map((pad) => pad.name)]) setText(element, name);
  setText(parts.score, t("race.to_go", { count: cardsLeft(side) }));
  const { count, overall } = leadOf(game, seat);
  setAttribute(parts.lead, "hidden", count === 0);
  setText(parts.margin, t(overall ? "race.ahead_overall" : "race.ahead", { count }));
  setAttribute(parts.help, "hidden", !helped);
  setText(parts.help, helped ? t("help.plate", { count: help.steps }) : "");
  setAttribute(parts.standIn, "hidden", !game.state.stand_ins?.includes(seat));
  setText(parts.flag, pressed ? t("race.wants_spit") : "");
  setAttribute(parts.row, "aria-label", name);
  setAttribute(parts.press, "aria-pressed", String(pressed));
  setAttribute(parts.press, "aria-disabled", String(!game.open));
  setAttribute(
    parts.press,
    "data-lit",
    !pressed && game.open && (lit ? stuck : game.hasPressed(1 - seat)),
  );
}

/** @type {(game: Game, spot: Spot, index: number, left: boolean) => void} */
function drawPile(game, spot, index, left) {
  const { tops, sizes } = game.position;
  const top = tops[index] ?? null;
  const size = sizes[index] ?? 0;
  drawDepth(spot, size);
  const card = top ? cardName(top) : t("race.label.empty");
  const taking = game.state.status === "taking" || game.state.status === "steady";
  const label = left ? "left" : "right";
  // A screen reader can't show thickness, so it is told a pile's size to the nearest five cards.
  const about = Math.max(1, Math.round(size / 5) * 5);
  setText(
    spot.label,
    taking
      ? t(`race.label.take.${label}`, { count: about })
      : t(`race.label.pile.${label}`, { card }),
  );
}

/**
 * @param {Scene} scene
 * @param {Game} game
 */
export function drawFaces(scene, game) {
  const { sides, tops, sizes } = game.position;
  for (const { seat, slots } of scene.sides) {
    for (const [index, spot] of slots.entries()) {
      const { up, down, turning } = sides[seat]?.slots[index] ?? NO_CARDS;
      drawFace(spot, up.length + down, up.at(-1));
      setAttribute(spot.el, "data-turning", turning);
    }
  }
  const slaps = game.pending.flatMap(({ action }) => (action.type === "take" ? [action.pile] : []));
  for (const [index, spot] of scene.piles.entries()) {
    drawFace(spot, sizes[index] ?? 0, tops[index]);
    if (scene.far.mine) setCard(spot.badge, tops[index] ?? null);
    setAttribute(spot.el, "data-slapped", slaps.includes(index));
  }
  const { status } = game.state;
  setAttribute(scene.table, "data-status", status);
  // The styles follow this and not the status, which changes with every spit.
  setAttribute(scene.table, "data-ending", ENDINGS.includes(status) && status);
  setAttribute(scene.table, "data-open", game.open);
}

/**
 * @param {Scene} scene
 * @param {Game} game
 * @param {{aid: boolean, leftPile: number}} options
 */
export function drawDetails(scene, game, { aid, leftPile }) {
  for (const side of scene.sides) drawSide(game, side, aid);
  setAttribute(scene.table, "data-pads", game.slapsByEnd);
  for (const [index, spot] of scene.piles.entries()) {
    drawPile(game, spot, index, index === leftPile);
  }
}
