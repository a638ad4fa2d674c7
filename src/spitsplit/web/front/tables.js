// The front page's ways to a table that exists: a code, the list, and one's own unfinished matches.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { attempt } from "../core/form.js";
import { rich, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { icon } from "../core/ui.js";
import { changedOptions } from "../rules/options.js";
import { names } from "../table/seats.js";

/**
 * @typedef {import("../core/types.js").Table} Table
 * @typedef {Pick<Table, "id" | "game" | "rules"> & {host: string, free: number}} Listed
 * @typedef {Pick<Table, "game" | "seats" | "you"> & {table: string}} OpenMatch
 */

const POLL_MS = 5000;
const RESUME_SHOWN = 2;
/** The page waits this long for the matches to resume, so that they don't push it about. */
const RESUME_WAIT_MS = 400;

/**
 * @param {string} id
 * @param {string} name An icon's.
 * @param {import("../core/dom.js").Child} title
 * @param {import("../core/dom.js").Child} note
 */
function tableRow(id, name, title, note) {
  return h(
    "a",
    { class: "front-row", href: `t/${id}` },
    h("span", { class: "avatar" }, icon(name)),
    h("span", null, title, " ", h("span", { class: "note" }, note)),
    icon("next"),
  );
}

export function codeForm() {
  const problem = h("p", { class: "problem", role: "alert", id: "code-problem" });
  const input = h("input", {
    class: "field",
    required: true,
    maxlength: 24,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
    placeholder: t("invite.code"),
    "aria-label": t("invite.code"),
    "aria-describedby": problem.id,
  });
  const onsubmit = attempt(async () => {
    // Dots and slashes would change the path; no code has them.
    const code = input.value.replace(/[^\p{L}\p{N}]/gu, "") || "-";
    const { id } = await get(`api/codes/${encodeURIComponent(code)}`);
    await navigate(`t/${id}`);
  }, problem);
  return h(
    "form",
    { class: "stack", onsubmit },
    h("h2", null, t("front.join.title")),
    h("div", { class: "front-code" }, input, h("button", { class: "button" }, t("front.join"))),
    problem,
  );
}

/** @param {Listed} table */
function listedRow({ id, game, rules, host, free }) {
  const params = { game: t(`game.${game}`), name: h("bdi", null, host) };
  const notes = [t("lobby.free", { count: free })];
  if (changedOptions(game, rules).length) notes.push(t("rules.house"));
  return tableRow(
    id,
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
    const answer = await get("api/tables").catch(() => null);
    if (JSON.stringify(answer) === shown) return;
    shown = JSON.stringify(answer);
    const note = h("p", { class: "note" }, answer ? t("front.listed.none") : t("error.offline"));
    fill(rows, answer?.tables.length ? answer.tables.map(listedRow) : note);
  };
  refresh();
  const timer = setInterval(refresh, POLL_MS);
  const element = h("div", { class: "stack" }, h("h3", null, t("front.listed")), rows);
  return { element, stop: () => clearInterval(timer) };
}

/** @param {OpenMatch} match */
function resumeRow({ table, game, seats, you }) {
  const all = seats.map((_, seat) => seat);
  const rest = you.length === 1 ? all.filter((seat) => !you.includes(seat)) : all;
  const title = t("front.resume", { game: t(`game.${game}`) });
  const free = seats.filter((seat) => seat.kind === "open").length;
  if (free) return tableRow(table, "play", title, t("lobby.free", { count: free }));
  return tableRow(table, "play", title, rich("front.resume.with", { names: names(seats, rest) }));
}

/** The player's latest unfinished matches. The rest are under "My matches". */
export async function openMatches() {
  const element = h("nav", {
    class: "panel front-resume",
    "aria-label": t("front.resume.title"),
    "data-test": "resume",
    hidden: true,
  });
  const loading = get("api/me/matches?open=1").then(
    (/** @type {{matches: OpenMatch[]}} */ { matches }) => {
      fill(element, matches.slice(0, RESUME_SHOWN).map(resumeRow));
      element.hidden = matches.length === 0;
    },
    // The page is whole without them, and the list of tables tells if the server is out of reach.
    () => {},
  );
  await Promise.race([loading, new Promise((done) => setTimeout(done, RESUME_WAIT_MS))]);
  return element;
}
