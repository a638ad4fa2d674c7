// Starts the page: theme, language, then the screen that the address names.

import { config } from "./backend/config.js";
import { importedOutdated } from "./backend/upgrade.js";
import { getPref, onPref } from "./lib/prefs.js";
import { startRouter } from "./lib/router.js";
import { showProblem } from "./shell/problem.js";
import { loadTexts, withAllTexts } from "./shell/texts.js";

const darkDevice = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const chosen = getPref("theme", "auto");
  const automatic = darkDevice.matches ? "dark" : "light";
  document.documentElement.dataset.theme = chosen === "auto" ? automatic : chosen;
}

applyTheme();
onPref(applyTheme);
darkDevice.addEventListener("change", applyTheme);

/** @type {import("./lib/router.js").Routes} */
const ROUTES = {
  "": () => import("./screens/front/screen.js"),
  "play/:game": () => import("./screens/setup/screen.js"),
  "t/:id": () => import("./screens/table/screen.js"),
  rules: () => import("./screens/rules/screen.js"),
  "rules/:game": () => import("./screens/rules/screen.js"),
  "find/:game": () => import("./screens/find/screen.js"),
  privacy: () => withAllTexts(import("./screens/privacy/screen.js")),
  pad: () => withAllTexts(import("./screens/score-pad/screen.js")),
  me: () => withAllTexts(import("./screens/history/screen.js")),
  today: () => withAllTexts(import("./screens/today/screen.js")),
  review: () => withAllTexts(import("./screens/review/screen.js")),
  "m/:match": () => withAllTexts(import("./screens/review/screen.js")),
};

/** These need a server, so the static site lacks them. @type {import("./lib/router.js").Routes} */
const PARTY_ROUTES = {
  "party/new": () => import("./screens/party/setup.js"),
  "p/:id": () => import("./screens/party/screen.js"),
  "p/:id/screen": () => import("./screens/party/big-screen.js"),
};

async function showFirstScreen() {
  // No screen can be drawn without the texts, so keep asking.
  while (!(await loadTexts())) await new Promise((again) => setTimeout(again, 1000));
  addEventListener("outdated", importedOutdated);
  const onDevice = config.home === "device";
  const routes = onDevice ? ROUTES : { ...ROUTES, ...PARTY_ROUTES };
  await startRouter(routes, showProblem, { useFragment: onDevice });
}

async function start() {
  if (config.home === "device") (await import("./shell/site/start.js")).startSite(showFirstScreen);
  else showFirstScreen();
}

// old-browser.js has taken this element away if the browser is too old for the game.
if (document.getElementById("app")) start();
