// The keyboard. Every key has a button as well, which Tab and Enter reach. The letters and digits
// can be turned off, since dictation would set them off by accident.

import { getPref } from "../core/prefs.js";

/** @type {Record<string, string>} */
const LETTERS = { d: "pile", t: "discards", x: "drawn", h: "hint", s: "situation" };

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * The control that a key stands for.
 * @param {KeyboardEvent} event
 */
function controlOf({ code, key }) {
  // Digits go by position: on AZERTY they would need Shift.
  const digit = code.match(/^(?:Digit|Numpad)([1-6])$/)?.[1];
  if (digit) return String(Number(digit) - 1);
  // A layout without Latin letters gets the places that they have on QWERTY.
  const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
  return LETTERS[letter.toLowerCase()];
}

/**
 * @param {HTMLElement} board
 * @param {(control: string) => void} press
 * @returns {() => void} Stops listening.
 */
export function listenToKeys(board, press) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.closest("dialog, input, select, textarea") || board.closest("[inert]")) return;
    board.classList.add("keyed");
    // Holding Enter on a pile must not draw and throw away in one breath.
    if (event.repeat && board.contains(target) && event.key === "Enter") event.preventDefault();
    const idle = !target.closest("button, a, summary");
    if (event.key === "Enter" && idle && !event.repeat) return press("next");
    const step = ARROWS[event.key];
    if (step && target.matches(".split-place")) {
      const places = [...board.querySelectorAll(".split-place")];
      const next = places.at((places.indexOf(target) + step) % places.length);
      if (next instanceof HTMLElement) next.focus();
      return event.preventDefault();
    }
    const control = controlOf(event);
    if (control === undefined || event.repeat || !getPref("splitKeys", true)) return;
    event.preventDefault();
    press(control);
  }
  document.addEventListener("keydown", onKey);
  return () => document.removeEventListener("keydown", onKey);
}
