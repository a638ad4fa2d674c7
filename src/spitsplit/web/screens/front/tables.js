// The front page's lists of tables: those that wait for a player, and one's own unfinished matches.

import * as backend from "../../backend/index.js";
import { houseRules, lengthOf } from "../../games/rules/lengths.js";
import { fill, h } from "../../lib/dom.js";
import { rich, t } from "../../lib/i18n.js";
import { getPref } from "../../lib/prefs.js";
import { address } from "../../lib/router.js";
import { icon } from "../../ui/icons.js";
import { nameElement, names, personName, seatTitle } from "../../ui/names.js";
import { when } from "../../ui/when.js";

/**
 * @typedef {import("../../backend/types.js").Table} Table
 * @typedef {Pick<Table, "id" | "game" | "rules" | "relaxed"> & {host: string, free: number}} Listed
 * @typedef {Pick<Table, "game" | "seats" | "you"> & {table: string, started_ms: number}} OpenMatch
 */

const POLL_MS = 5000;
const RESUME_SHOWN = 2;
const PARTY_SHOWN_MS = 3 * 3600 * 1000;
const BRIEF_MS = 400;

/**
 * Waits a moment for something that would push the page about if it came after the first drawing.
 * @param {Promise<unknown>} answer
 */
export const briefly = (answer) =>
  Promise.race([answer, new Promise((done) => setTimeout(done, BRIEF_MS))]);

/**
 * @param {string} path
 * @param {string} name An icon's.
 * @param {import("../../lib/dom.js").Child} title
 * @param {import("../../lib/dom.js").Child} note
 */
function row(path, name, title, note) {
  return h(
    "a",
    { class: "front-row", href: address(path) },
    h("span", { class: "avatar" }, icon(name)),
    h("span", null, title, " ", h("span", { class: "note" }, note)),
    icon("next"),
  );
}

/** @param {Listed} table */
function listedRow({ id, game, rules, relaxed, host, free }) {
  const params = { game: t(`game.title.${game}`), name: nameElement(personName(host)) };
  const notes = [t("lobby.free", { count: free })];
  const length = lengthOf(game, rules);
  if (length) notes.push(t(`length.${length.name}`));
  if (houseRules(game, rules).length) notes.push(t("rules.house"));
  if (rules.handicap) notes.push(t("help.with"));
  if (relaxed) notes.push(t("table.relaxed"));
  return row(
    `t/${id}`,
    "people",
    host ? rich("front.listed.with", params) : params.game,
    notes.join(" · "),
  );
}

/** The listed tables, kept fresh until `stop`. */
export function listedTables() {
  const rows = h("div", { class: "front-listed", "data-test": "listed" });
  let shown = "";
  const refresh = async () => {
    if (document.hidden && shown) return;
    /** @type {{tables: Listed[]} | null} */
    const answer = await backend.listedTables().catch(() => null);
    if (JSON.stringify(answer) === shown) return;
    shown = JSON.stringify(answer);
    const note = h("p", { class: "note" }, answer ? t("front.listed.none") : t("error.offline"));
    fill(rows, answer?.tables.length ? answer.tables.map(listedRow) : note);
  };
  refresh();
  const timer = setInterval(refresh, POLL_MS);
  return { element: rows, stop: () => clearInterval(timer) };
}

/** @param {OpenMatch} match */
function resumeRow({ table, game, seats, you, started_ms }) {
  const all = seats.map((_, seat) => seat);
  const rest = you.length === 1 ? all.filter((seat) => !you.includes(seat)) : all;
  const title = t("front.resume", { game: t(`game.title.${game}`) });
  const free = seats.filter((seat) => seat.kind === "open").length;
  if (free) return row(`t/${table}`, "play", title, t("lobby.free", { count: free }));
  return row(`t/${table}`, "play", title, [
    rich("front.resume.with", { names: names(seats, rest, seatTitle) }),
    " · ",
    when(started_ms),
  ]);
}

/** The way back to the party that this browser has lately joined or hosted, if it is not over. */
function partyRows() {
  const { id, since } = getPref("party", { id: "", since: 0 });
  const recent = backend.reachesFriends && id && Date.now() - since < PARTY_SHOWN_MS;
  return recent ? [row(`p/${id}`, "people", t("front.resume.party"), null)] : [];
}

/**
 * The player's latest unfinished matches, kept fresh until `stop`. The rest are under "My matches".
 */
export async function openMatches() {
  const element = h("nav", {
    class: "panel front-resume",
    "aria-label": t("front.resume.title"),
    "data-test": "resume",
    hidden: true,
  });
  let shown = "";
  const refresh = async () => {
    if (document.hidden && shown) return;
    /** @type {{matches: OpenMatch[]} | null} */
    const answer = await backend.openMatches().catch(() => null);
    // A failure is not shown here, since the list of tables already says when the server is out of
    // reach.
    if (!answer || JSON.stringify(answer) === shown) return;
    shown = JSON.stringify(answer);
    const rows = [...partyRows(), ...answer.matches.map(resumeRow)].slice(0, RESUME_SHOWN);
    fill(element, rows);
    element.hidden = rows.length === 0;
  };
  // A match may have begun or ended in another tab, or before Back brought this page out again.
  document.addEventListener("visibilitychange", refresh);
  await briefly(refresh());
  return { element, stop: () => document.removeEventListener("visibilitychange", refresh) };
}
