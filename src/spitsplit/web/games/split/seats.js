// The other players: name, score, cards, and what each did last.

import { fill, h } from "../../lib/dom.js";
import { points, t } from "../../lib/i18n.js";
import { cardElement, rankLabel, setCard } from "../../ui/card.js";
import { seatFace } from "../../ui/faces.js";
import { icon } from "../../ui/icons.js";
import { botLevel, seatName } from "../../ui/names.js";
import { scoreBar } from "./parts.js";
import { outcomeOf, pointsText } from "./scoring.js";
import { labelOf } from "./words.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * The line under a seat's cards.
 * @param {Scene} scene
 * @param {number} seat
 */
function lastMove({ view, turn: playing }, seat) {
  const turn = view.turns.filter((each) => each.seat === seat).at(-1);
  if (!turn || playing === seat) return "";
  const params = { taken: rankLabel(turn.taken ?? ""), thrown: rankLabel(turn.discarded) };
  return t(turn.taken ? "split.seat.took" : "split.seat.drew", params);
}

/**
 * What is special about a seat just now.
 * @param {Scene} scene
 * @param {number} seat
 */
export function seatTag({ state, view }, seat) {
  if (view.splitter === seat) return h("span", { class: "tag split-tag" }, t("split.tag.split"));
  const plain = { class: "tag split-tag plain" };
  if (state.stand_ins?.includes(seat))
    return h("span", plain, icon("bot"), t("split.tag.stand_in"));
  return state.away?.includes(seat) ? h("span", plain, t("split.tag.away")) : null;
}

/**
 * The crown of the one seat that has more points than any other.
 * @param {Scene} scene
 * @param {number} seat
 */
export function crown({ view: { scores } }, seat) {
  if (scores.some((score, other) => other !== seat && score >= (scores[seat] ?? 0))) return null;
  const label = t("split.ahead");
  return h("span", { class: "split-crown", role: "img", "aria-label": label }, icon("crown"));
}

/**
 * @param {number} seat
 * @param {import("./scoring.js").Scorer} score
 */
function createSeat(seat, score) {
  const head = h("div", { class: "split-seat-head" });
  const foot = h("div", { class: "split-seat-foot" });
  const cards = Array.from({ length: 6 }, () => cardElement(null));
  const held = cardElement(null);
  held.classList.add("split-seat-held");
  const row = h("div", { class: "split-seat-cards" }, cards, held);
  const element = h("li", { class: "split-seat", "data-seat": seat }, head, row, foot);
  /** @type {HTMLElement | null} */
  let face = null;

  /** @param {Scene} scene */
  function draw(scene) {
    const { state, view, table, live } = scene;
    const own = live ? undefined : state.views.find((each) => each.seat === seat);
    const total = view.scores[seat] ?? 0;
    const { target } = view.rules;
    const playing = scene.turn === seat;
    element.setAttribute("aria-current", String(playing));
    const bot = table.seats[seat]?.bot;
    face ??= seatFace(table.seats, seat);
    head.classList.toggle("with-face", face !== null);
    fill(
      head,
      face,
      h("span", { class: "split-name", title: seatName(table.seats, seat) }, labelOf(scene, seat)),
      h("b", null, crown(scene, seat), h("span", { "aria-hidden": true }, points(total, target))),
      h(
        "span",
        { class: "sr-only" },
        t("split.score_of", { score: points(total, target), target }),
      ),
      h(
        "div",
        { class: "split-seat-rank" },
        bot && h("small", null, botLevel(bot)),
        scoreBar(total, target),
      ),
    );
    row.setAttribute("aria-hidden", String(!own));
    for (const [place, card] of cards.entries()) setCard(card, own?.hand[place] ?? null);
    const holding = playing && view.phase === "discard";
    held.classList.toggle("absent", !holding);
    setCard(held, holding ? (own ?? view).drawn : null);
    const now = own?.hand.length ? outcomeOf(own.hand, score) : null;
    const line = now
      ? t("split.seat.totals", {
          a: now.totals[0],
          b: now.totals[1],
          points: pointsText(now.points),
        })
      : lastMove(scene, seat);
    const tag = seatTag(scene, seat);
    fill(foot, tag, (now || !tag) && h("span", null, line));
  }
  return { element, held, draw };
}

/**
 * @param {number} count
 * @param {import("./scoring.js").Scorer} score
 */
export function createSeats(count, score) {
  const seats = Array.from({ length: count }, (_, seat) => createSeat(seat, score));
  const element = h("ul", { class: "split-seats", "aria-label": t("split.players") });
  /** @type {number | null | undefined} */
  let arrangedFor;
  return {
    element,
    /** Where a seat's drawn card lies. @param {number} seat */
    held: (seat) => seats[seat]?.held,
    /** @param {Scene} scene */
    draw(scene) {
      const { near } = scene;
      // They read in the order of play, from the one who follows the nearest seat.
      const shown = near === null ? seats : [...seats.slice(near + 1), ...seats.slice(0, near)];
      if (near !== arrangedFor) element.replaceChildren(...shown.map((seat) => seat.element));
      arrangedFor = near;
      for (const seat of shown) seat.draw(scene);
    },
  };
}
