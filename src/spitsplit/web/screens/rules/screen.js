// The rules pages: one for each game.

import { config } from "../../backend/config.js";
import { picture } from "../../games/pictures.js";
import { GAMES } from "../../games/registry.js";
import { howToPlay, rulesInForce } from "../../games/rules/explain.js";
import { LENGTHS, lengthOf, lengthText, usualRules } from "../../games/rules/lengths.js";
import { AS_PRINTED, ruleText } from "../../games/rules/options.js";
import { loadSetup, quickStart, startGuide } from "../../games/start.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { address } from "../../lib/router.js";
import { page } from "../../shell/page.js";
import { showProblem } from "../../shell/problem.js";
import { attempt } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { adviceOn } from "./advice.js";

/**
 * The page tells the full game, so it says when its buttons deal another length.
 * @param {import("../../backend/types.js").Game} game
 */
function shorterMatch(game) {
  const setup = loadSetup(game);
  const rules = usualRules(game, setup.rules);
  const option = LENGTHS[game]?.option;
  if (!option || lengthOf(game, rules)?.name !== "quick") return null;
  const length = lengthText(game, rules, setup.opponents.computer.length + 1);
  const text = t("rules.play_deals", { length, rule: ruleText(option, rules[option]) });
  return h("p", { class: "note", "data-test": "play-deals" }, text);
}

/**
 * @param {HTMLElement} root
 * @param {{game?: string}} params
 */
export async function mount(root, params) {
  const game = GAMES.find((name) => name === (params.game ?? "spit"));
  if (!game) return showProblem(root);
  const rules = config.games[game].defaults;
  const tabs = GAMES.map((name) =>
    h(
      "a",
      { href: address(`rules/${name}`), "aria-current": name === game ? "page" : null },
      t(`game.title.${name}`),
    ),
  );
  const learn = attempt(() => startGuide(game));
  // The page tells the usual rules, so its match keeps only the length of the remembered ones.
  const play = (changes = {}) =>
    attempt(() => {
      const setup = loadSetup(game);
      const chosen = { ...usualRules(game, setup.rules), ...changes };
      return quickStart(game, "computer", { ...setup, rules: chosen });
    });
  const printed =
    game === "spit" &&
    h(
      "button",
      { class: "button", onclick: play(AS_PRINTED) },
      icon("play"),
      t("rules.play_printed"),
    );
  const [art, text, advice] = await Promise.all([
    picture(game),
    howToPlay(game, rules, "h2"),
    adviceOn(game, printed),
  ]);
  root.append(
    page(
      t("rules.of_game", { game: t(`game.title.${game}`) }),
      h("nav", { class: "segmented", "aria-label": t("front.games") }, tabs),
      h("div", { class: "rules-lead felt" }, art, h("p", null, t(`front.blurb.${game}`))),
      h(
        "div",
        { class: "actions" },
        h("button", { class: "button primary", onclick: learn }, icon("learn"), t("rules.learn")),
        h("button", { class: "button", onclick: play() }, icon("play"), t("front.play")),
      ),
      shorterMatch(game),
      text,
      advice,
      h(
        "section",
        { class: "panel stack" },
        h("h2", null, t("rules.usual")),
        rulesInForce({ game, rules }),
        h("a", { class: "button", href: address(`play/${game}?rules`) }, t("rules.change")),
      ),
    ),
  );
}
