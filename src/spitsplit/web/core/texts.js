// Fetches the catalogue for the chosen language, or else the browser's.

import { config, get } from "./api.js";
import { chooseLanguage, setCatalogue } from "./i18n.js";
import { getPref } from "./prefs.js";

/** @returns {Promise<boolean>} False if the server was not reached; the old texts then stay. */
export async function loadTexts() {
  const available = config.languages.map((entry) => entry.code);
  const code = chooseLanguage([getPref("language", ""), ...navigator.languages], available);
  try {
    setCatalogue(code, await get(`api/texts/${code}`));
    return true;
  } catch {
    return false;
  }
}
