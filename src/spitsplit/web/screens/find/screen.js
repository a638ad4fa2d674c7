// The wait for an opponent, with the offer of a bot meanwhile.

import { config } from "../../backend/config.js";
import { errorText } from "../../backend/errors.js";
import * as backend from "../../backend/index.js";
import { picture } from "../../games/pictures.js";
import { GAMES } from "../../games/registry.js";
import { lengthText } from "../../games/rules/lengths.js";
import { Search } from "../../games/search.js";
import { usualBot } from "../../games/start.js";
import { fill, h, loadStyle, setText } from "../../lib/dom.js";
import { rich, t } from "../../lib/i18n.js";
import { getPref } from "../../lib/prefs.js";
import { address, navigate } from "../../lib/router.js";
import { page } from "../../shell/page.js";
import { showProblem } from "../../shell/problem.js";
import { attempt } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { names } from "../../ui/names.js";
import { needsServer } from "../../ui/needs-server.js";

loadStyle(new URL("./find.css", import.meta.url));

/**
 * @param {HTMLElement} root
 * @param {{game: string}} params
 */
export async function mount(root, params) {
  const game = GAMES.find((name) => name === params.game);
  if (!game) return showProblem(root);
  if (!backend.reachesFriends) return root.append(page(t("find.title"), needsServer()));
  const art = await picture(game);
  const status = h("h2", null, t("find.looking", { game: t(`game.title.${game}`) }));
  const length = lengthText(game, config.games[game].defaults, 2);
  const alias = h("p", { "data-test": "alias" });
  const problem = h("p", { class: "problem", role: "alert" });
  const search = new Search(game, () => {
    const { table } = search;
    if (table?.aliases) fill(alias, rich("alias.yours", { name: names(table.seats, table.you) }));
    setText(problem, search.problem ? errorText(search.problem) : "");
  });
  const playBot = attempt(async () => {
    const seats = [
      { kind: "me", name: getPref("name", "") },
      { kind: "bot", bot: usualBot(game) },
    ];
    const { id } = await backend.createTable({ game, seats });
    if (search.met || !root.isConnected) return;
    search.handOver();
    await navigate(`t/${id}?find`, { replace: true });
  });
  root.append(
    page(
      t("find.title"),
      h(
        "section",
        { class: "find-wait felt" },
        art,
        h("div", { role: "status" }, status, alias),
        length && h("p", null, length),
        h("div", { class: "find-dots" }, h("i"), h("i"), h("i")),
      ),
      problem,
      h(
        "div",
        { class: "stack find-ways" },
        h(
          "button",
          { class: "button primary large", onclick: playBot },
          icon("bot"),
          t("find.bot"),
        ),
        h("p", { class: "note" }, t("find.bot.note")),
        h("a", { class: "button", href: address("") }, t("find.stop")),
      ),
    ),
  );
  return () => search.end();
}
