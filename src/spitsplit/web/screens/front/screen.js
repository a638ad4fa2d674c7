// The front page: one tap from a game, and the way to everything else.

import { config } from "../../backend/config.js";
import * as backend from "../../backend/index.js";
import { picture } from "../../games/pictures.js";
import { GAMES } from "../../games/registry.js";
import { houseRules, lengthOf, minutesOf } from "../../games/rules/lengths.js";
import { loadSetup, quickStart, startGuide } from "../../games/start.js";
import { h, loadStyle } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { setPref } from "../../lib/prefs.js";
import { address } from "../../lib/router.js";
import { setTitle, settingsButton } from "../../shell/page.js";
import { attempt } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { botTitle } from "../../ui/names.js";
import { needsServer } from "../../ui/needs-server.js";
import { joinForm } from "./join.js";
import { briefly, listedTables, openMatches } from "./tables.js";
import { todayLink } from "./today.js";

/** @typedef {import("../../backend/types.js").Game} Game */

/**
 * What Play will start, so that a remembered choice is never a surprise.
 * @param {Game} game
 */
function playNote(game) {
  const { opponents, rules, relaxed, help } = loadSetup(game);
  const [first, ...more] = opponents.computer;
  let against = t("front.against.bots", { count: opponents.computer.length });
  if (first && more.length === 0) {
    against =
      first.bot === "match_me"
        ? t("front.against.computer")
        : t("front.against.bot", { name: botTitle(first.bot) });
  }
  const length = lengthOf(game, rules);
  const notes = [
    length && t("front.minutes", { count: minutesOf(length, opponents.computer.length + 1) }),
    houseRules(game, rules).length > 0 && t("rules.house"),
    help.computer.handicap > 0 && t("help.with"),
    help.computer.handicap < 0 && t("help.with_bot"),
    relaxed && t("table.relaxed"),
  ];
  // A line breaks between the notes, and not inside one.
  const whole = notes.flatMap((note) => (note ? note.replaceAll(" ", "\u00a0") : []));
  return [against, ...whole].join(" · ");
}

/** @param {Game} game */
async function gameCard(game) {
  /** @type {(name: string, label: string, query?: string) => HTMLElement} */
  const link = (name, label, query = "") =>
    h("a", { class: "button quiet", href: address(`play/${game}${query}`) }, icon(name), label);
  const play = h(
    "button",
    {
      class: "button primary game-play",
      "data-test": `play-${game}`,
      "aria-describedby": `${game}-title`,
      onclick: attempt(() => quickStart(game)),
    },
    icon("play"),
    h("span", null, t("front.play"), " ", h("small", null, playNote(game))),
  );
  const learn = attempt(() => startGuide(game));
  return h(
    "section",
    { class: "panel game-card", "aria-labelledby": `${game}-title` },
    h("div", { class: "game-art felt" }, await picture(game)),
    h(
      "div",
      { class: "game-words" },
      h("h2", { id: `${game}-title`, translate: "no" }, t(`game.title.${game}`)),
      h("span", { class: "game-players" }, t(`front.players.${game}`)),
      h("p", null, t(`front.blurb.${game}`)),
    ),
    play,
    h(
      "div",
      { class: "shortcuts" },
      backend.reachesFriends && link("people", t("front.friend"), "?with=friend"),
      link("device", t("front.device"), "?with=device"),
      h("button", { class: "button quiet", onclick: learn }, icon("learn"), t("front.learn")),
      link("settings", t("front.options")),
    ),
  );
}

function moreLinks() {
  const links = [
    ...(backend.reachesFriends ? [["party", "people", "party/new"]] : []),
    ["me", "trophy"],
    ["rules", "rules"],
    ["pad", "pad"],
  ].map(([key = "", name = "", path = key]) =>
    h(
      "a",
      { class: "front-row", href: address(path) },
      h("span", { class: "avatar" }, icon(name)),
      h("span", null, t(`front.link.${key}`), h("span", { class: "note" }, t(`front.note.${key}`))),
      icon("next"),
    ),
  );
  return h("nav", { class: "panel front-links", "aria-label": t("front.more") }, links);
}

/** The ways to an opponent elsewhere, or why there are none. */
function friendsPart() {
  if (!backend.reachesFriends) {
    const title = h("h2", null, t("front.friends.title"));
    return { content: [title, needsServer(t("server.needed.friends"))], stop() {} };
  }
  const { element, stop } = listedTables();
  const games = GAMES.map((game) =>
    h(
      "a",
      { class: "button", href: address(`find/${game}`), translate: "no" },
      t(`game.title.${game}`),
    ),
  );
  const title = h("h2", { id: "find-title" }, t("find.title"));
  const find = h("nav", { class: "front-find", "aria-labelledby": title.id }, games);
  return { content: [title, find, element], stop };
}

/** The way to the site, if this server has it. On plain HTTP a browser would not keep it. */
function offlineLink() {
  if (!config.offline || !("serviceWorker" in navigator)) return null;
  setPref("server", document.baseURI); // The site shares this storage, and links back with it.
  return h("a", { href: config.offline }, icon("download"), t("front.offline"));
}

/** @param {HTMLElement} root */
export async function mount(root) {
  setTitle("");
  const friends = friendsPart();
  const tagline = h("p", null, offlineLink() ?? t("front.tagline"));
  const today = todayLink();
  const [cards, resume, siteModule] = await Promise.all([
    Promise.all(GAMES.map(gameCard)),
    openMatches(),
    config.home === "device" ? import("./site.js") : undefined,
    loadStyle(new URL("./front.css", import.meta.url)),
    loadStyle(new URL("./game-card.css", import.meta.url)),
    briefly(today.due),
  ]);
  const games = h("div", { class: "front-games" }, cards);
  const site = siteModule?.siteParts(tagline);
  const logo = new URL("../../icons/mark.svg", import.meta.url).href;
  root.append(
    h(
      "header",
      { class: "front-header felt" },
      h(
        "div",
        null,
        h("img", { src: logo, alt: "", width: 48, height: 48 }),
        h("h1", { translate: "no" }, t("app.name")),
        tagline,
        backend.reachesFriends && joinForm(),
        settingsButton(),
      ),
    ),
    h(
      "main",
      { class: "front" },
      resume.element,
      games,
      today.element,
      h(
        "div",
        { class: "front-rest" },
        h("section", { class: "panel stack" }, site?.status, friends.content),
        moreLinks(),
      ),
    ),
    h(
      "footer",
      { class: "front-footer" },
      t("front.promise"),
      " ",
      h("a", { href: address("privacy") }, t("privacy.title")),
      site && [" · ", site.licences],
    ),
  );
  // Below the games, a phone would not show that a streak is at stake.
  today.due.then((due) => due && games.before(today.element));
  return () => {
    friends.stop();
    resume.stop();
    site?.stop();
  };
}
