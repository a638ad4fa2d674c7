// Taps and drags, from any number of fingers at once.
//
// Waiting for a finger to lift costs about a tenth of a second, which loses races. So for a player
// whose last gesture was a tap, a card with only one place to go is played as it is touched. The
// others wait, since a drag may yet choose the place. For a player whose last gesture was a drag,
// every card waits.

import { choices } from "./intent.js";
import { placeOf } from "./scene.js";

/** @import { Controls } from "./board.js" */
/** @import { Spot } from "./scene.js" */
/** @import { Aim, Place } from "./types.js" */

/** How far a finger may slip and still be tapping, in card widths. */
const SLIP = 0.25;
/**
 * A drag that ends where it began puts the card back. If it took less than this, it counts as a
 * tap.
 */
const HURRY_MS = 200;
/** How far from a pile's middle each player's end begins, in card heights. marks.css draws it. */
const BETWEEN = 0.1;
/** A click this soon after a pointer belongs to it; any other is from a key or a screen reader. */
const CLICK_MS = 700;

/**
 * @typedef {object} Hold A pointer that is down on a slot.
 * @property {Place} place
 * @property {Spot} spot
 * @property {string | null} card Null once there is nothing in hand.
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {boolean} moved
 * @property {HTMLElement | undefined} over
 */

/**
 * @param {Controls} controls
 * @param {AbortSignal} signal Removes the listeners.
 */
export function watchPointers(controls, signal) {
  const { scene, game, motion, attempt } = controls;
  /** @type {Map<number, Hold>} */
  const holds = new Map();
  /** @type {Set<number>} Seats whose last gesture was a tap. */
  const tapping = new Set();
  let lastPointer = Number.NEGATIVE_INFINITY;

  /** @param {Place} place */
  const cardAt = ({ seat, index }) => game.position.sides[seat]?.slots[index]?.up.at(-1) ?? null;

  /**
   * A centre pile belongs to no seat. On a shared device, the end that is touched decides who
   * slapped.
   * @param {Place} place
   * @param {PointerEvent} [event]
   * @returns {Place | null} Null for a finger so near the middle that it could be either player's.
   */
  function claim(place, event) {
    const pile = scene.spot(place);
    if (place.kind !== "pile" || !pile) return place;
    const { chooses, leader } = game.position;
    if (chooses && leader !== null && scene.sides[leader]?.mine) return { ...place, seat: leader };
    if (!event || !scene.far.mine) return { ...place, seat: scene.near.seat };
    const { y, height } = motion.locate(pile);
    const unsure = event.pointerType !== "mouse" && Math.abs(event.clientY - y) < BETWEEN * height;
    if (unsure && game.slapsByEnd) return null;
    return { ...place, seat: (event.clientY < y ? scene.far : scene.near).seat };
  }

  /** @param {PointerEvent} event */
  function down(event) {
    // An idle browser takes a moment to start a frame, which can pass while the touch is judged.
    requestAnimationFrame(() => {});
    lastPointer = event.timeStamp;
    const found = placeOf(event.target);
    if (!found || event.button !== 0 || !controls.enabled()) return;
    const place = claim(found, event);
    if (!place) return controls.slappedBetween();
    const spot = scene.spot(place);
    const at = event.timeStamp;
    const mine = scene.sides[place.seat]?.mine;
    if (place.kind !== "slot" || !spot || !mine) return attempt({ place, at });
    if ([...holds.values()].some((hold) => hold.spot === spot && hold.card)) return;
    const card = cardAt(place);
    // At a relaxed table a card is played when the finger lifts, so a mistaken touch can slide off.
    const hurried = tapping.has(place.seat) && !game.context.table.relaxed;
    const atOnce = !card || (hurried && choices(game, place) === 1);
    const { clientX: x, clientY: y } = event;
    const held = atOnce ? null : card;
    holds.set(event.pointerId, {
      place,
      spot,
      card: held,
      x,
      y,
      at,
      moved: false,
      over: undefined,
    });
    if (atOnce) attempt({ place, at });
    else spot.el.dataset.held = "";
  }

  /**
   * Where a dragged card would go if let go now: a place, or between places a side to favour.
   * @type {(hold: Hold, event: PointerEvent) => {to?: Place, aim?: Aim} | null}
   */
  function target({ place, spot, x, y, at }, event) {
    const home = motion.locate(spot);
    const card = { x: home.x + event.clientX - x, y: home.y + event.clientY - y };
    /** @param {Spot[]} spots */
    const nearest = (spots) => {
      const gaps = spots.map((other) => Math.abs(motion.locate(other).x - card.x));
      return gaps.indexOf(Math.min(...gaps));
    };
    const pile = nearest(scene.piles);
    const centre = motion.locate(scene.piles[pile] ?? spot);
    const progress = (card.y - home.y) / (centre.y - home.y);
    if (progress > 0.6) return { to: { ...place, kind: "pile", index: pile } };
    const index = nearest(scene.sides[place.seat]?.slots ?? []);
    if (progress > 0.3) return { aim: pile === 0 ? 0 : 1 };
    if (index !== place.index) return { to: { ...place, index } };
    return event.timeStamp - at < HURRY_MS ? {} : null;
  }

  /** @type {(hold: Hold, element: HTMLElement | undefined) => void} */
  function hover(hold, element) {
    if (hold.over === element) return;
    hold.over?.removeAttribute("data-over");
    element?.setAttribute("data-over", "");
    hold.over = element;
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const hold = holds.get(event.pointerId);
    if (!hold) return;
    const dx = event.clientX - hold.x;
    const dy = event.clientY - hold.y;
    hold.moved ||= Math.hypot(dx, dy) > SLIP * motion.locate(hold.spot).width;
    if (!hold.moved || !hold.card) return;
    hold.spot.el.dataset.held = "moving";
    hold.spot.top.style.setProperty("translate", `${dx}px ${dy}px`);
    const to = target(hold, event)?.to;
    hover(hold, to && scene.element(to));
  }

  /** @param {Hold} hold */
  function release(hold) {
    if (!hold.card) return;
    hold.card = null;
    hover(hold, undefined);
    hold.spot.el.removeAttribute("data-held");
    hold.spot.top.style.removeProperty("translate");
  }

  /** @param {PointerEvent} event */
  function up(event) {
    lastPointer = event.timeStamp;
    const hold = holds.get(event.pointerId);
    if (!hold) return;
    holds.delete(event.pointerId);
    const { place, spot, card, at, moved } = hold;
    release(hold);
    if (event.type === "pointercancel") return;
    if (moved) tapping.delete(place.seat);
    else tapping.add(place.seat);
    if (!card) return;
    if (!moved) return attempt({ place, at });
    const home = motion.locate(spot);
    const dropped = { x: home.x + event.clientX - hold.x, y: home.y + event.clientY - hold.y };
    const aimed = target(hold, event);
    if (aimed) attempt({ place, at, ...aimed });
    if (cardAt(place) === card) motion.slide(spot, dropped, 160);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const found = placeOf(event.target);
    const fromPointer = event.detail > 0 && event.timeStamp - lastPointer < CLICK_MS;
    if (!found || fromPointer) return;
    attempt({ place: claim(found) ?? found, at: event.timeStamp });
  }

  /** @param {Event} event */
  function keepFocus(event) {
    // A clicked card must not take the focus, or the space bar would play it instead of spitting.
    event.preventDefault();
    scene.table.focus({ preventScroll: true });
  }

  /** @param {TouchEvent} event */
  function claimTouch(event) {
    // The pointer events do the work. A tap gesture and its mouse events would only delay the frame.
    if (event.cancelable && placeOf(event.target)) event.preventDefault();
  }

  scene.table.addEventListener("touchstart", claimTouch, { signal, passive: false });
  scene.table.addEventListener("pointerdown", down, { signal });
  scene.table.addEventListener("mousedown", keepFocus, { signal });
  scene.table.addEventListener("click", click, { signal });
  scene.table.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", up, { signal });

  return {
    /** Let go of any card that is no longer where it was picked up, or of all when disabled. */
    check() {
      for (const hold of holds.values()) {
        if (!controls.enabled() || cardAt(hold.place) !== hold.card) release(hold);
      }
    },
  };
}
