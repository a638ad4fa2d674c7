// What the score pad remembers. Every tap is kept in this browser at once.

import { getPref, setPref } from "../core/prefs.js";
import { RANKS, totalsOf } from "../split/scoring.js";

/**
 * @typedef {(string | number)[]} Entry A player's round: six ranks, or two totals.
 * @typedef {object} Draft The entry that is being tapped in.
 * @property {number} round
 * @property {number} seat
 * @property {(string | number | null)[]} taps Six places for ranks, or two for totals.
 * @property {number} at The place that the next tap fills.
 *
 * @typedef {object} Settings
 * @property {string[]} names
 * @property {"standard" | "original"} style
 * @property {number} target
 * @property {number} first Who starts the first round.
 *
 * @typedef {Settings & {rounds: (Entry | null)[][], draft: Draft | null}} Pad
 */

export const HIGHEST_TOTAL = 36;
const OF_A_RANK = 4;
export const TARGETS = { least: 10, most: 1000 };
export const PLAYERS = { least: 2, most: 5 };

/** @type {(value: any, least: number, most: number) => boolean} */
const within = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;

/**
 * @param {any} taps
 * @param {boolean} gaps Whether places may be empty.
 */
function isEntry(taps, gaps) {
  if (!Array.isArray(taps) || (taps.length !== 2 && taps.length !== 6)) return false;
  /** @param {any} tap */
  const fits = (tap) =>
    taps.length === 2 ? within(tap, 0, HIGHEST_TOTAL) : [...RANKS].includes(tap);
  return taps.every((tap) => fits(tap) || (gaps && tap === null));
}

/**
 * The pad in this browser. What is damaged in it is left blank, to be tapped in again.
 * @returns {Pad | null}
 */
export function loadPad() {
  const kept = getPref("pad", /** @type {any} */ (null));
  if (!Array.isArray(kept?.names) || !within(kept.names.length, PLAYERS.least, PLAYERS.most)) {
    return null;
  }
  /** @type {string[]} */
  const names = kept.names.map(String);
  /** @type {any[]} */
  const rounds = Array.isArray(kept.rounds) ? kept.rounds : [];
  const { draft } = kept;
  const usable =
    isEntry(draft?.taps, true) &&
    within(draft.round, 0, rounds.length) &&
    within(draft.seat, 0, names.length - 1) &&
    within(draft.at, 0, draft.taps.length - 1);
  return {
    names,
    style: kept.style === "original" ? "original" : "standard",
    target: within(kept.target, TARGETS.least, TARGETS.most) ? kept.target : 200,
    first: within(kept.first, 0, names.length - 1) ? kept.first : 0,
    rounds: rounds.map((round) =>
      names.map((_, seat) => (isEntry(round?.[seat], false) ? round[seat] : null)),
    ),
    draft: usable ? draft : null,
  };
}

/** @param {Pad} pad */
export function savePad(pad) {
  setPref("pad", pad);
}

/**
 * @param {Entry} entry
 * @returns {import("../split/scoring.js").Totals}
 */
export function entryTotals(entry) {
  return entry.length === 6 ? totalsOf(entry.map(String)) : [Number(entry[0]), Number(entry[1])];
}

/**
 * The rounds before the first that lacks an entry.
 * @param {Pad} pad
 */
export function finishedRounds({ rounds }) {
  const open = rounds.findIndex((round) => round.includes(null));
  return /** @type {Entry[][]} */ (open < 0 ? rounds : rounds.slice(0, open));
}

/**
 * The start moves on by one each round.
 * @param {Pad} pad
 * @param {number} round From 0.
 */
export function starter({ first, names }, round) {
  return (first + round) % names.length;
}

/**
 * The players in the shape that `seatName` reads.
 * @param {{names: string[]}} pad
 */
export function seatsOf({ names }) {
  return names.map((name) => ({ name }));
}

/**
 * A rank of which a round has more than a deck does: someone has slipped.
 * @param {(Draft["taps"] | null)[]} entries
 */
export function tooMany(entries) {
  const all = entries.flat();
  return [...RANKS].find((rank) => all.filter((tap) => tap === rank).length > OF_A_RANK);
}
