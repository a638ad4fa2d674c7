// The matches to resume, and those to review.

import * as backend from "../../backend/index.js";
import { helpTitle } from "../../games/handicap.js";
import { h } from "../../lib/dom.js";
import { clock, rich, t } from "../../lib/i18n.js";
import { screenChanged } from "../../lib/press.js";
import { address, remount } from "../../lib/router.js";
import { confirmDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { names, seatTitle } from "../../ui/names.js";
import { isOwnWin, resultNotes, resultTitle } from "../../ui/results.js";
import { when } from "../../ui/when.js";
import { button, section } from "./parts.js";

/** @import { Match, OpenMatch, Page, PastMatch } from "./types.js" */

const OPEN_AT_FIRST = 4;

/**
 * Such as "Spit against Bo".
 * @param {Match} match
 */
function heading({ game, seats, you }) {
  const name = t(`game.${game}`);
  if (seats.some((seat) => seat.kind === "open"))
    return h("b", null, t("me.waiting", { game: name }));
  const shared = you.length > 1;
  const others = [...seats.keys()].filter((seat) => shared || !you.includes(seat));
  const params = { game: name, names: names(seats, others, seatTitle) };
  return h("b", null, rich(shared ? "me.between" : "me.versus", params));
}

/** @param {OpenMatch} match */
function openRow(match) {
  const title = heading(match);
  const discard = button("icon quiet", "trash", null, async () => {
    if (!(await confirmDialog(t("me.discard.title"), t("me.discard.text"), t("me.discard"))))
      return;
    await backend.discardTable(match.table);
    await remount();
  });
  discard.title = t("me.discard");
  discard.setAttribute("aria-label", t("me.discard.label", { match: title.textContent ?? "" }));
  const link = h(
    "a",
    { class: "me-row", href: address(`t/${match.table}`) },
    h(
      "span",
      { class: "me-mark next" },
      icon("play"),
      h("span", { class: "sr-only" }, t("me.open.resume")),
    ),
    h("span", null, title, h("span", { class: "note" }, when(match.started_ms))),
  );
  return h("li", null, link, match.alone && discard);
}

/**
 * Adds rows to a list, and takes the keyboard to the first of them.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
function extend(list, rows) {
  list.append(...rows);
  screenChanged(); // The new rows lie where the button was.
  rows[0]?.querySelector("a")?.focus({ preventScroll: true });
}

/** @param {OpenMatch[]} matches */
export function openSection(matches) {
  if (!matches.length) return null;
  const list = h("ul", { class: "me-list" }, matches.slice(0, OPEN_AT_FIRST).map(openRow));
  const all = button("", null, t("me.open.all", { count: matches.length }), () => {
    extend(list, matches.slice(OPEN_AT_FIRST).map(openRow));
    all.remove();
  });
  return section("open", t("me.open.title"), null, list, matches.length > OPEN_AT_FIRST && all);
}

/**
 * @param {PastMatch} match
 * @returns {{style: string, glyph: string, text: (string | Node)[]}}
 */
function verdict({ seats, you, result }) {
  const [seat = 0] = you;
  const outcome = result.outcomes[seat];
  if (you.length > 1) return { style: "", glyph: "device", text: resultTitle(result, seats) };
  if (outcome === "loss") return { style: "", glyph: "flag", text: [t("me.past.lost")] };
  if (outcome === "draw") return { style: "", glyph: "minus", text: [t("me.past.draw")] };
  if (isOwnWin(result, seat)) return { style: "won", glyph: "trophy", text: [t("me.past.won")] };
  return { style: "", glyph: "bot", text: resultTitle(result, seats, you) };
}

/** @param {PastMatch} match */
function pastRow(match) {
  const { style, glyph, text } = verdict(match);
  const facts = [
    h("span", { class: style }, text),
    match.daily && t("daily.label"),
    match.practice && t("me.past.practice"),
    match.result.ending === "played" && clock(match.played_ms),
    when(match.started_ms),
  ].flatMap((fact, index) => (fact ? [index > 0 && " · ", fact] : []));
  const notes = resultNotes(match.result, match.seats, match.you);
  const lines = [facts, ...notes, helpTitle(match)]
    .filter(Boolean)
    .map((line) => h("span", { class: "note" }, line));
  const link = h(
    "a",
    {
      class: "me-row",
      href: address(`m/${match.match}?seat=${match.you[0]}`),
      title: t("me.past.review"),
    },
    h("span", { class: `me-mark ${style}` }, icon(glyph)),
    h("span", null, heading(match), lines),
    icon("next"),
  );
  return h("li", null, link);
}

/**
 * @param {Page} first
 * @param {number} count
 */
export function pastSection(first, count) {
  const title = t("me.past.title");
  if (!first.matches.length)
    return section("past", title, null, h("p", { class: "muted" }, t("me.past.none")));
  let { next } = first;
  const list = h("ul", { class: "me-list" }, first.matches.map(pastRow));
  const more = button("", null, t("me.past.more"), async () => {
    /** @type {Page} */
    const page = await backend.pastMatches(next ?? "");
    extend(list, page.matches.map(pastRow));
    next = page.next;
    if (!next) more.remove();
  });
  const total = h("span", { class: "chip" }, t("me.past.count", { count }));
  return section("past", title, total, list, next !== null && more);
}
