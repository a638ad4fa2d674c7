// The set-up of a table: who plays, and by which rules. Every choice is remembered as it is made.

import { GAMES } from "../../games/registry.js";
import { relaxedSwitch } from "../../games/rules/editor.js";
import { termsEditor } from "../../games/rules/terms-editor.js";
import { botsOf, listingNote, loadSetup, MODES, quickStart, saveSetup } from "../../games/start.js";
import { fill, h, loadStyle } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { getPref } from "../../lib/prefs.js";
import { screenChanged } from "../../lib/press.js";
import { currentQuery, replaceAddress } from "../../lib/router.js";
import { page } from "../../shell/page.js";
import { showProblem } from "../../shell/problem.js";
import { attempt, ownNameField, segmented, toggle } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { needsServer } from "../../ui/needs-server.js";
import { lastTimeSwitches } from "./last-time.js";
import { opponentFields } from "./opponents.js";
import { shortcuts } from "./shortcuts.js";

const MODE_ICONS = { computer: "bot", friend: "people", device: "device" };

/**
 * Enter in a name goes on to the next name, if there is one. Only in the last does it deal.
 * @param {KeyboardEvent} event
 */
function toNextName(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  const names = [...form.querySelectorAll("input")].filter((input) => input.type === "text");
  const next = names.find((_, index) => names[index - 1] === event.target);
  if (!next) return;
  event.preventDefault();
  next.focus();
  screenChanged();
}

/**
 * Firefox and WebKit can leave the control that a key has reached under the start button.
 * @param {FocusEvent} event
 */
function showFocused({ target }) {
  if (target instanceof Element && target.matches(":focus-visible:not(.setup-go *)"))
    target.scrollIntoView({ block: "nearest" });
}

/**
 * The address may hold `with=MODE`, `bot=NAME`, and `rules` to unfold the house rules.
 * @param {HTMLElement} root
 * @param {{game: string}} params
 */
export async function mount(root, params) {
  const game = GAMES.find((name) => name === params.game);
  if (!game) return showProblem(root);
  await loadStyle(new URL("./setup.css", import.meta.url));
  const query = currentQuery();
  const setup = loadSetup(game);
  let mode = MODES.find((name) => name === query.get("with")) ?? "computer";
  const bot = botsOf(game).find((name) => name === query.get("bot"));
  const showMode = () => replaceAddress(`play/${game}?with=${mode}`);
  const save = () => {
    saveSetup(game, setup);
    // A reload or Back would otherwise put the address's bot in place of a later choice.
    if (currentQuery().has("bot")) showMode();
  };

  /** @type {(key: "relaxed" | "relaxedWithFriends" | "listed") => (on: boolean) => void} */
  const setter = (key) => (on) => {
    setup[key] = on;
    save();
  };
  const players = () => {
    const others = setup.opponents[mode];
    // On a shared device "Me" could be either of them, so they go by the names that they typed.
    const named = (/** @type {string} */ name) => mode === "device" && name;
    const rest = others.map(({ name }) => named(name) || t(`help.other.${mode}`));
    return { names: [named(getPref("name", "")) || t("help.me"), ...rest], help: setup.help[mode] };
  };
  const terms = termsEditor(game, setup.rules, players, () => {
    lastTime.update();
    save();
  });
  const lastTime = lastTimeSwitches(game, setup, terms.setHelp);
  const showPlayers = () => {
    lastTime.draw(mode, players().names);
    terms.update();
  };
  const seatsChanged = () => {
    showPlayers();
    save();
  };
  if (bot) {
    showPlayers(); // So that the remembered bot's balance is not taken for the new one's.
    for (const opponent of setup.opponents.computer) opponent.bot = bot;
  }
  const ownName = ownNameField();
  ownName.addEventListener("input", seatsChanged);
  const fields = h("div", { class: "panel setup-fields" });
  const extras = h("div", { class: "panel setup-fields" });
  const start = h("button", { class: "button primary large", "data-test": "start" });
  const draw = () => {
    const friends = mode === "friend";
    const relaxed = friends ? "relaxedWithFriends" : "relaxed";
    const explained = game === "split" && mode === "device" ? "pass" : mode;
    fill(
      fields,
      mode !== "computer" && h("p", { class: "muted" }, t(`setup.explain.${explained}`)),
      mode !== "computer" && ownName,
      opponentFields(game, mode, setup.opponents[mode], seatsChanged),
      lastTime.element,
      terms.length,
    );
    showPlayers();
    fill(
      extras,
      friends && toggle(t("setup.listed"), listingNote(), setup.listed, setter("listed")),
      (friends || game !== "split") &&
        relaxedSwitch(game, friends, setup[relaxed], setter(relaxed)),
      mode === "computer" && ownName,
    );
    extras.hidden = !extras.firstChild;
    start.textContent = mode === "friend" ? t("setup.create") : t("setup.start");
  };
  const modes = segmented(
    t("setup.mode"),
    MODES.map((name) => [name, [icon(MODE_ICONS[name]), t(`setup.mode.${name}`)]]),
    mode,
    (chosen) => {
      mode = chosen;
      showMode();
      draw();
    },
  );
  modes.classList.add("modes");
  draw();

  const rules = terms.house;
  rules.open = query.has("rules");
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = attempt(() => {
    save();
    return quickStart(game, mode, setup);
  }, problem);
  const form = h(
    "form",
    {
      class: "stack",
      novalidate: true,
      onsubmit,
      onkeydown: toNextName,
      onfocusin: showFocused,
    },
    modes,
    !MODES.includes("friend") && needsServer(t("server.needed.friends")),
    fields,
    terms.help,
    rules,
    extras,
    h("div", { class: "setup-go" }, problem, terms.warning, shortcuts(terms), start),
  );
  const view = page(t("setup.title", { game: t(`game.title.${game}`) }), form);
  view.classList.add("setup");
  root.append(view);
  if (rules.open) rules.scrollIntoView();
}
