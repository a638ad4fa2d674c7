// Makes the scene show the position. It writes only what has changed, and never reads the layout.

import { cardName, setCard } from "../cards/card.js";
import { t } from "../core/i18n.js";
import { seatName } from "../core/ui.js";
import { cardsLeft, DEALT, isEmpty, pilesFor, stocksFor } from "./position.js";

/** @import { Game } from "./game.js" */
/** @import { Scene, SceneSide, Spot } from "./scene.js" */
/** @import { Slot } from "./types.js" */

/** @type {(game: Game, seat: number) => string} */
export function playerName({ context: { table } }, seat) {
  const nameless = table.you.length === 1 && table.you[0] === seat && !table.seats[seat]?.name;
  return nameless ? t("race.you") : seatName(table.seats, seat);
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

/** @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Spot} spot
 * @param {number} count
 * @param {string | null} top
 * @param {string | null} under
 */
function drawStack(spot, count, top, under) {
  setCard(spot.top, top);
  setCard(spot.under, under);
  setAttribute(spot.top, "hidden", count < 1);
  setAttribute(spot.under, "hidden", count < 2);
  const depth = String(Math.max(0, count - 1));
  if (spot.edge.style.getPropertyValue("--depth") !== depth) {
    spot.edge.style.setProperty("--depth", depth);
    setAttribute(spot.edge, "hidden", count < 2);
  }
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
  drawStack(spot, slot.up.length + slot.down, slot.up.at(-1) ?? null, slot.up.at(-2) ?? null);
  setText(spot.badge, slot.up.length > 1 ? `×${slot.up.length}` : "");
  setAttribute(spot.el, "data-turning", slot.turning);
  setAttribute(spot.el, "aria-label", slotLabel(slot));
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
  const { position, state } = game;
  const side = position.sides[seat];
  if (!side) return;
  const lit = aid && mine && game.open;
  let stuck = lit;
  for (const [index, spot] of parts.slots.entries()) {
    const slot = side.slots[index] ?? { up: [], down: 0, turning: false };
    const light = lit ? use(game, seat, slot, index) : null;
    stuck &&= !light && !slot.turning;
    drawSlot(spot, slot);
    setAttribute(spot.el, "data-lit", light);
  }
  drawStack(parts.spit, side.spit, null, null);
  drawStack(parts.draw, side.draw, null, null);
  setAttribute(parts.spit.el, "aria-label", t("race.label.spit", { count: side.spit }));
  setAttribute(parts.draw.el, "aria-label", t("race.label.draw", { count: side.draw }));

  const name = playerName(game, seat);
  const pressed = game.open && game.hasPressed(seat);
  const owned = state.rounds.at(-1)?.owned[seat] ?? DEALT;
  setText(parts.name, name);
  setText(
    parts.score,
    position.game === "spit"
      ? t("race.owns", { count: owned })
      : t("race.left", { count: cardsLeft(side) }),
  );
  setText(parts.flag, pressed ? t("race.wants_spit") : "");
  setAttribute(parts.row, "aria-label", name);
  setAttribute(parts.press, "aria-pressed", String(pressed));
  setAttribute(parts.press, "aria-disabled", String(!game.open));
  setAttribute(
    parts.press,
    "data-lit",
    !pressed && game.open && (stuck || game.hasPressed(1 - seat)),
  );
}

/** @type {(game: Game, spot: Spot, index: number, left: boolean) => void} */
function drawPile(game, spot, index, left) {
  const { tops, sizes } = game.position;
  const top = tops[index] ?? null;
  const size = sizes[index] ?? 0;
  const before = spot.top.dataset.card || null;
  // The card just covered stays beneath, to peek out as it would on a real table.
  const under = before === top ? spot.under.dataset.card || null : before;
  drawStack(spot, size, top, under ?? top);
  setCard(spot.badge, top);
  const card = top ? cardName(top) : t("race.label.empty");
  const taking = game.state.status === "taking" || game.state.status === "steady";
  const label = left ? "left" : "right";
  // Thickness can't be heard, so while it matters it is given to the nearest five cards.
  const about = Math.max(1, Math.round(size / 5) * 5);
  setAttribute(
    spot.el,
    "aria-label",
    taking
      ? t(`race.label.take.${label}`, { count: about })
      : t(`race.label.pile.${label}`, { card }),
  );
  const slapped = game.pending.some(
    ({ action }) => action.type === "take" && action.pile === index,
  );
  setAttribute(spot.el, "data-slapped", slapped);
}

/**
 * @param {Scene} scene
 * @param {Game} game
 * @param {{aid: boolean, leftPile: number}} options
 */
export function draw(scene, game, { aid, leftPile }) {
  for (const side of scene.sides) drawSide(game, side, aid);
  for (const [index, spot] of scene.piles.entries())
    drawPile(game, spot, index, index === leftPile);
  setAttribute(scene.table, "data-status", game.state.status);
  setAttribute(scene.table, "data-open", game.open);
  setAttribute(scene.table, "data-one-pile", game.position.onePile);
}
