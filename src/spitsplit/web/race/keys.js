// Which key does what. Keys are bound by position (`event.code`), so every layout gets the same
// shape under the fingers, and shown by what is printed on them.

import { t } from "../core/i18n.js";
import { getPref, setPref } from "../core/prefs.js";

/** @typedef {"solo" | "near" | "far"} KeySet One player alone, or a half of a shared keyboard. */
/** @typedef {Record<KeySet, string[]>} Bindings A code for each of `JOBS`. */

/** The five cards come first, so that a slot's index is its job's. */
export const JOBS = ["card", "card", "card", "card", "card", "left", "right", "aside", "spit"];

/** @type {Bindings} */
const DEFAULTS = {
  solo: "KeyA KeyS KeyD KeyF KeyG ArrowLeft ArrowRight ArrowDown Space".split(" "),
  near: "KeyQ KeyW KeyE KeyR KeyT KeyA KeyD KeyS KeyC".split(" "),
  far: "KeyU KeyI KeyO KeyP BracketLeft KeyJ KeyL KeyK KeyM".split(" "),
};

/** Keys that the browser, or someone finding their way by keyboard, can't do without. */
const RESERVED =
  /^(Tab|Escape|(Numpad)?Enter|F\d+|(Shift|Control|Alt|Meta|OS)(Left|Right)|CapsLock|Unidentified|)$/;

/** @type {Record<string, string>} */
const SYMBOLS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", BracketLeft: "[" };

/** @type {Map<string, string>} What the browser says is printed on each key. */
const printed = new Map();

/** @returns {{bindings?: Partial<Bindings>, caps?: Record<string, string>}} */
const stored = () => getPref("keys", {}) ?? {};

/** @param {string} code */
export const isBindable = (code) => !RESERVED.test(code);

/**
 * @param {KeySet} set
 * @returns {string[]}
 */
export function binding(set) {
  const codes = stored().bindings?.[set];
  const whole = Array.isArray(codes) && codes.length === JOBS.length;
  return whole && codes.every((code) => typeof code === "string") ? codes : DEFAULTS[set];
}

/**
 * Give a job a key. A job that had that key gets this one's in exchange, so none is left without.
 * @param {KeySet} set
 * @param {number} job
 * @param {string} code
 */
export function bind(set, job, code) {
  const old = binding(set)[job] ?? code;
  /** @type {KeySet[]} */
  const rivals = set === "solo" ? ["solo"] : ["near", "far"];
  const bindings = { ...stored().bindings };
  for (const rival of rivals) {
    bindings[rival] = binding(rival).map((other, index) => {
      if (rival === set && index === job) return code;
      return other === code ? old : other;
    });
  }
  setPref("keys", { ...stored(), bindings });
}

export function resetBindings() {
  setPref("keys", { caps: stored().caps });
}

/**
 * What is printed on a key, as far as we know.
 * @param {string} code
 */
export function keyCap(code) {
  if (code === "Space") return t("keys.space");
  const cap = stored().caps?.[code] ?? printed.get(code) ?? SYMBOLS[code];
  const text = String(cap ?? code.replace(/^(Key|Digit)/, ""));
  // The capital of ß is two letters, which no key shows.
  return text.toUpperCase().length === text.length && cap ? text.toUpperCase() : text;
}

/**
 * Learn a key's cap from a press. Over plain HTTP, and in Firefox and Safari, it is the only way.
 * @param {KeyboardEvent} event
 */
export function learnCap({ code, key, shiftKey, altKey }) {
  if (key.length !== 1 || key === " " || shiftKey || altKey) return;
  if (keyCap(code).toLowerCase() === key.toLowerCase()) return;
  setPref("keys", { ...stored(), caps: { ...stored().caps, [code]: key } });
}

/** Ask the browser for the key caps, where it will tell. */
export async function loadCaps() {
  const { keyboard } =
    /** @type {{keyboard?: {getLayoutMap?: () => Promise<Map<string, string>>}}} */ (navigator);
  // It refuses inside a frame; the caps are then learnt from presses.
  const layout = await keyboard?.getLayoutMap?.().catch(() => undefined);
  for (const [code, cap] of layout ?? []) printed.set(code, cap);
}
