// The bots' faces. Each is a file of its own, so a table loads only those that sit at it.

import { h } from "../lib/dom.js";
import { botKind, siblingsBefore } from "./names.js";

/**
 * Each bot's animal and background. Up a ladder the animals get quicker or wiser, and the colours
 * run from pale and cool to deep and hot.
 * @type {Record<string, [string, string]>}
 */
const FACES = {
  level1: ["snail", "#bfe3f2"],
  level2: ["tortoise", "#c6ecdf"],
  level3: ["hedgehog", "#cfe8a2"],
  level4: ["frog", "#f8e88f"],
  level5: ["cat", "#fbc777"],
  level6: ["fox", "#a8442a"],
  level7: ["hare", "#7a2552"],
  level8: ["cheetah", "#35235f"],
  match_me: ["chameleon", "#e6dcfa"],
  random: ["hen", "#9fd4ea"],
  easy: ["sheep", "#a9d98c"],
  greedy: ["hamster", "#7cc7c0"],
  middle: ["raccoon", "#f5a65b"],
  expert: ["owl", "#8d7ad1"],
};

/** The backgrounds that tell several of one bot apart. */
const SIBLINGS = ["#f29bb5", "#6f9be8", "#f3dc6b", "#c95f4b"];

/**
 * A round picture, as wide as the CSS variable `--face`. It is not spoken, so put a name beside it.
 * @param {string} bot
 * @param {number} [sibling] How many of the same bot sit before it.
 */
export function botFace(bot, sibling = 0) {
  const [animal, colour] = FACES[botKind(bot)] ?? ["robot", "#9db8cc"];
  const src = new URL(`./faces/${animal}.svg`, import.meta.url).href;
  const face = h("img", { class: "face", src, alt: "", draggable: "false" });
  face.style.backgroundColor = SIBLINGS[sibling - 1] ?? colour;
  return face;
}

/**
 * The face of the bot in a seat, or null for a person.
 * @param {import("./names.js").Seats} seats
 * @param {number} seat
 */
export function seatFace(seats, seat) {
  const bot = seats[seat]?.bot;
  return bot ? botFace(bot, siblingsBefore(seats, seat)) : null;
}
