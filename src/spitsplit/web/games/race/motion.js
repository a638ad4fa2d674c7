// Animations only decorate a scene that already shows the latest position. A played card is on its
// pile from the first frame, and what flies is a copy that passes beneath the centre piles, so no
// rank is ever hidden.

import { h } from "../../lib/dom.js";
import { cardElement, setCard } from "../../ui/card.js";
import { reducedMotion } from "../../ui/feedback.js";

/** @import { Scene, Spot } from "./scene.js" */

const EASE_OUT = "cubic-bezier(0.2, 0.8, 0.3, 1)";
const GHOSTS = 3;
/**
 * A play's flight and landing end together. The browser works on every frame of an animation's last
 * moments, and a touch that falls in one has to wait for the next.
 */
const PLAY_MS = 170;

export class Motion {
  /** @type {Map<Element, DOMRect>} */
  #rects = new Map();
  /** @type {Map<Element, Animation>} Each element's latest animation of `translate`. */
  #slides = new Map();
  /** @type {Map<Element, Animation>} And of `transform`. */
  #turns = new Map();
  /** @type {HTMLElement[]} The cards that `lay` has moved. */
  #laid = [];
  #next = 0;
  #scene;
  #ghosts;
  #observer;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#ghosts = Array.from({ length: GHOSTS }, () => {
      const ghost = cardElement(null);
      ghost.classList.add("race-ghost");
      ghost.setAttribute("aria-hidden", "true");
      return ghost;
    });
    scene.table.append(h("div", { class: "race-air" }, this.#ghosts));
    this.#observer = new ResizeObserver(() => this.measure());
    this.#observer.observe(scene.root);
    this.#observer.observe(scene.table);
  }

  /** Read the layout once, so that no touch has to wait for it. */
  measure() {
    const { table, piles, sides } = this.#scene;
    const spots = [...piles, ...sides.flatMap((side) => [...side.slots, side.spit, side.draw])];
    for (const element of [table, ...spots.map((spot) => spot.box)]) {
      this.#rects.set(element, element.getBoundingClientRect());
    }
  }

  /**
   * The middle of a spot and its card's size, in the viewport's pixels.
   * @param {Spot} spot
   */
  locate(spot) {
    const { x, y, width, height } = this.#rects.get(spot.box) ?? new DOMRect();
    return { x: x + width / 2, y: y + height / 2, width, height };
  }

  /**
   * @param {Element} element
   * @param {Keyframe[]} frames
   * @param {number} duration
   * @param {number} delay
   */
  #run(element, frames, duration, delay = 0) {
    if (reducedMotion()) return;
    // Two animations of one property can't be left to the compositor, and would hold up touches.
    const moves = "translate" in (frames[0] ?? {}) ? this.#slides : this.#turns;
    moves.get(element)?.cancel();
    const timing = { duration, delay, easing: EASE_OUT };
    moves.set(element, element.animate(frames, { ...timing, fill: "backwards" }));
  }

  /**
   * Moves a slot's top card onto a pile until `putBack`. Its layer is painted already, so this frame
   * needs no layout or painting.
   * @param {Spot} slot
   * @param {Spot} pile
   */
  lay(slot, pile) {
    const { table, far } = this.#scene;
    const [a, b] = [this.locate(slot), this.locate(pile)];
    const way = table.hasAttribute("data-turned") && far.slots.includes(slot) ? -1 : 1;
    for (const moves of [this.#slides, this.#turns]) moves.get(slot.top)?.cancel();
    const shift = `${way * (b.x - a.x)}px, ${way * (b.y - a.y)}px`;
    slot.top.style.transform = `translate(${shift}) scale(${b.width / a.width})`;
    this.#laid.push(slot.top);
  }

  putBack() {
    for (const card of this.#laid.splice(0)) card.style.transform = "";
  }

  /**
   * Animates a card from one spot to another.
   * @param {Spot} from
   * @param {Spot} to
   * @param {string | null} card
   * @param {{start?: number, duration?: number, delay?: number}} [options] `start` is how much of
   *   the way the copy has come when first seen: enough to leave the next card in plain view.
   */
  fly(from, to, card, { start = 0.45, duration = PLAY_MS, delay = 0 } = {}) {
    const ghost = this.#ghosts[this.#next++ % GHOSTS];
    const table = this.#rects.get(this.#scene.table);
    if (!ghost || !table || reducedMotion()) return;
    const a = this.locate(from);
    const b = this.locate(to);
    const unit = this.locate(/** @type {Spot} */ (this.#scene.piles[0])).width || 1;
    /** @param {number} share */
    const along = (share) => {
      const x = a.x + (b.x - a.x) * share - table.x;
      const y = a.y + (b.y - a.y) * share - table.y;
      return `translate(${x}px, ${y}px) scale(${(a.width + (b.width - a.width) * share) / unit})`;
    };
    setCard(ghost, card);
    const frames = [
      { transform: along(start), opacity: start > 0 ? 0.6 : 1 },
      { transform: along(1), opacity: 1, offset: 0.98 },
      { transform: along(1), opacity: 0 },
    ];
    this.#run(ghost, frames, duration, delay);
  }

  /**
   * Bumps a pile that has received a card. The animation starts from rest, so it may start a frame
   * late.
   * @param {Spot} pile
   */
  land(pile) {
    const frames = ["none", "scale(1.06) rotate(-2deg)", "none"].map((transform) => ({
      transform,
    }));
    this.#run(pile.top, frames, PLAY_MS);
  }

  /**
   * Slides a spot's top card in from another spot.
   * @param {Spot} spot
   * @param {{x: number, y: number}} from A point in the viewport.
   * @param {number} duration
   * @param {number} delay
   */
  slide(spot, from, duration, delay = 0) {
    const home = this.locate(spot);
    const start = `${from.x - home.x}px ${from.y - home.y}px`;
    this.#run(spot.top, [{ translate: start }, { translate: "0 0" }], duration, delay);
  }

  /**
   * Slides a spot's cards in together, as the dealer throws them.
   * @param {Spot} spot
   * @param {Spot} pack
   * @param {number} delay
   */
  deal(spot, pack, delay) {
    const [from, home] = [this.locate(pack), this.locate(spot)];
    const way = `translate(${from.x - home.x}px, ${from.y - home.y}px)`;
    const frames = [
      { transform: `${way} rotate(-25deg) scale(0.5)`, opacity: 0 },
      { opacity: 1, offset: 0.1 },
      { transform: "none" },
    ];
    for (const part of [spot.edge, spot.under, spot.top]) this.#run(part, frames, 260, delay);
  }

  /**
   * Sends a ring out from under a centre pile.
   * @param {Spot} pile
   * @param {number} reach Its last size, in card widths.
   */
  ripple({ box }, reach) {
    const frames = [
      { transform: "scale(1)", opacity: 1 },
      { transform: `scale(${reach})`, opacity: 0 },
    ];
    this.#run(/** @type {Element} */ (box.firstElementChild), frames, 550);
  }

  /** The centre of the table jumps, as under a hand. */
  thump() {
    const frames = [0, 7, -4, 2, 0].map((y) => ({ transform: `translateY(${y}px)` }));
    this.#run(this.#scene.centre, frames, 300);
  }

  /** @param {Spot} spot */
  shake(spot) {
    const frames = [0, -7, 6, -4, 0].map((x) => ({ transform: `translateX(${x}%)` }));
    this.#run(spot.top, frames, 260);
  }

  /** @param {Element} element */
  pop(element) {
    this.#run(element, [{ transform: "scale(1.25)" }, { transform: "none" }], 220);
  }

  destroy() {
    this.#observer.disconnect();
  }
}
