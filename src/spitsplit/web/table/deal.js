// This browser's part in a fair deal: the commitment that it saw and the randomness that it gave.

import { getPref, setPref } from "../core/prefs.js";

/**
 * @typedef {import("../core/types.js").Table} Table
 * @typedef {{match: string | null, commitment: string | null, entropy: string | null}} Witness
 */

const KEPT = 50;

/** @param {number} bytes */
export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/** @returns {Witness[]} */
function witnessed() {
  /** @type {Witness[]} */
  const stored = getPref("deals", []);
  return Array.isArray(stored) ? stored : [];
}

/**
 * What this browser noted about the table's match before it ended.
 * @param {Table} table
 */
export function witnessOf(table) {
  return witnessed().find((entry) => entry?.match === table.match);
}

/**
 * @param {Table} table
 * @param {string | null} entropy
 */
function note({ match, commitment }, entropy) {
  const others = witnessed().filter((entry) => entry?.match !== match);
  setPref("deals", [{ match, commitment, entropy }, ...others].slice(0, KEPT));
}

/**
 * Notes the commitment of a match under way. The first one seen stands.
 * @param {Table} table
 */
export function noteCommitment(table) {
  if (!witnessOf(table)) note(table, null);
}

/**
 * The randomness to give. It is new for each commitment, or a server could pick a seed to suit it.
 * @param {Table} table
 */
export function entropyFor(table) {
  const known = witnessOf(table);
  if (known?.entropy && known.commitment === table.commitment) return known.entropy;
  const entropy = randomHex(16);
  note(table, entropy);
  return entropy;
}

/**
 * Compares what the server revealed with what this browser noted.
 * @param {Table} table
 * @param {import("../core/types.js").Seeds} seeds
 * @returns {"unseen" | "changed" | "ignored" | "watched" | "good"}
 */
export function verdict(table, seeds) {
  const known = witnessOf(table);
  if (!known) return "unseen";
  if (known.commitment !== seeds.commitment) return "changed";
  if (!known.entropy) return "watched";
  return seeds.entropy.includes(known.entropy) ? "good" : "ignored";
}
