// One game of one day: its opponent, how the first try went, and the way to play it.

import { startDaily } from "../../games/start.js";
import { fill, h } from "../../lib/dom.js";
import { points, t } from "../../lib/i18n.js";
import { address } from "../../lib/router.js";
import { botFace } from "../../ui/faces.js";
import { attempt } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { botName, botTitle } from "../../ui/names.js";
import { verdict } from "./words.js";

/** @import { Game, Overview, Par } from "./types.js" */

/**
 * The player's points beside the expert's, each with the opponent's.
 * @param {Par} par
 * @param {string} bot
 */
function parTable({ rounds, scores, expert }, bot) {
  /** @type {(name: string, row: number[]) => HTMLElement} */
  const row = (name, [own = 0, other = 0]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name),
      h("td", null, h("b", null, points(own))),
      h("td", null, points(other)),
    );
  const heads = [
    t("daily.par.rounds", { count: rounds }),
    t("daily.par.points"),
    t("daily.par.theirs", { name: botName(bot) }),
  ];
  return h(
    "table",
    { "data-test": "par" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        heads.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    h("tbody", null, row(t("seat.you"), scores), row(t("daily.par.expert"), expert)),
  );
}

/**
 * @param {Promise<Par | null>} par
 * @param {string} bot
 */
function parPlace(par, bot) {
  /** @param {string} text */
  const note = (text) => h("p", { class: "note" }, text);
  const place = h(
    "div",
    { class: "today-par", "aria-live": "polite" },
    note(t("daily.par.working")),
  );
  par.then((found) => fill(place, found ? parTable(found, bot) : note(t("daily.par.failed"))));
  return place;
}

/**
 * @param {Overview} overview
 * @param {{day: string, game: Game, isToday: boolean}} deal
 * @param {Promise<Par | null> | null} par
 */
export function dealPanel({ terms, days, under_way }, { day, game, isToday }, par) {
  const { bot = "", rules } = terms[game] ?? {};
  const first = days[day]?.games[game];
  const open = under_way.find((each) => each.day === day && each.game === game);
  const against = t("front.against.bot", { name: botTitle(bot) });
  const length = rules?.target && t("daily.target", { target: rules.target });

  const fresh = first === undefined;
  let status = fresh ? t("daily.not_played") : verdict(game, first);
  if (open && !open.practice) status = t("daily.under_way");
  const won = first?.outcome === "win";
  const result = h(
    "p",
    { class: "today-result", "data-test": "first-try" },
    won && icon("trophy"),
    status,
  );

  const style = (open ? !open.practice : fresh) ? "button primary" : "button";
  const attrs = { class: style, "data-test": "start", "aria-describedby": `today-${game}` };
  const resume = open?.practice ? t("daily.resume_practice") : t("daily.resume");
  const start = fresh ? [icon("play"), t("front.play")] : [icon("rematch"), t("daily.practise")];
  const play = open
    ? h("a", { ...attrs, href: address(`t/${open.id}`) }, icon("play"), resume)
    : isToday && h("button", { ...attrs, onclick: attempt(() => startDaily(game, day)) }, start);
  const review =
    first &&
    h(
      "a",
      { class: "button", href: address(`m/${first.match}`) },
      icon("chart"),
      t("result.review"),
    );

  return h(
    "section",
    { class: "panel stack today-deal", "data-test": `daily-${game}` },
    h(
      "header",
      null,
      botFace(bot),
      h("h2", { id: `today-${game}`, translate: "no" }, t(`game.${game}`)),
      !(fresh && isToday) && result,
      h("p", { class: "note" }, [against, length].filter(Boolean).join(" · ")),
    ),
    par && parPlace(par, bot),
    (play || review) && h("div", { class: "actions" }, play, review),
  );
}
