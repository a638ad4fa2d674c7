// Fetches the catalogue for the chosen language, or else the browser's.
// The page starts with its short form, which page/files.py makes, so that a table loads less.

import { config } from "../backend/config.js";
import { ApiError } from "../backend/errors.js";
import * as backend from "../backend/index.js";
import { chooseLanguage, setCatalogue } from "../lib/i18n.js";
import { getPref } from "../lib/prefs.js";

/** Whether a screen has asked for the whole catalogue, and whether that has come. */
let wantsWhole = false;
let hasWhole = false;

function wantedLanguage() {
  const available = config.languages.map((entry) => entry.code);
  return chooseLanguage([getPref("language", ""), ...navigator.languages], available);
}

/** @returns {Promise<boolean>} False if the server was not reached; the old texts then stay. */
export async function loadTexts() {
  const code = wantedLanguage();
  const whole = wantsWhole;
  const texts = await (whole ? backend.texts(code) : backend.shortTexts(code)).catch(() => null);
  if (texts && code === wantedLanguage() && whole === wantsWhole) {
    setCatalogue(code, texts);
    hasWhole = whole;
  }
  return texts !== null;
}

/**
 * Holds a screen back until the texts that the short catalogue lacks have come.
 * @template Screen
 * @param {Promise<Screen>} loading
 */
export async function withAllTexts(loading) {
  wantsWhole = true;
  const [screen, loaded] = await Promise.all([loading, hasWhole || loadTexts()]);
  if (!loaded) throw new ApiError("offline");
  return screen;
}
