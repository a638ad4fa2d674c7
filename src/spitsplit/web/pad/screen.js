// The score pad for Split with real cards. The entries stay in this browser; the server adds up.

import { errorText, post } from "../core/api.js";
import { fill, h, loadStyle } from "../core/dom.js";
import { announce } from "../core/feedback.js";
import { t } from "../core/i18n.js";
import { confirmDialog, dialog, icon, page } from "../core/ui.js";
import { loadScorer } from "../split/scoring.js";
import { draftFor, openEntry } from "./entry.js";
import { entryTotals, finishedRounds, loadPad, savePad } from "./model.js";
import { setupForm } from "./setup.js";
import { headline, roundPanel, standings } from "./sheet.js";

/** @typedef {import("./model.js").Pad} Pad */

const RETRY_MS = 3000;

/** @type {(name: string, label: string, onclick: () => unknown, style?: string) => HTMLElement} */
const action = (name, label, onclick, style = "") =>
  h(
    "button",
    { type: "button", class: `button ${style}`, "data-line": name, onclick },
    icon(name),
    label,
  );

/** @param {HTMLElement} root */
export async function mount(root) {
  await loadStyle(new URL("./pad.css", import.meta.url));
  const scorers = {
    standard: await loadScorer("standard"),
    original: await loadScorer("original"),
  };
  const body = h("div", { class: "stack pad" });
  const problem = h("p", { class: "problem", role: "alert" });
  root.append(page(t("pad.title"), problem, body));

  let pad = loadPad();
  /** @type {import("./sheet.js").Tally} */
  let tally = { scores: [], winners: [] };
  /** What `tally` answers, or soon will. */
  let asked = "";
  let mounted = true;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;

  /** Has the server add up, if the finished rounds have changed. */
  async function addUp() {
    if (!pad || !mounted) return;
    const rounds = finishedRounds(pad).map((round) => round.map(entryTotals));
    const question = { style: pad.style, target: pad.target, rounds };
    const key = JSON.stringify(question);
    if (key === asked) return;
    asked = key;
    try {
      const answer = rounds.length ? await post("api/pad", question) : { scores: [], winners: [] };
      if (key !== asked) return;
      tally = answer;
      problem.textContent = "";
    } catch (error) {
      if (key !== asked) return;
      asked = "";
      const text = `${errorText(error)} ${t("pad.kept")}`;
      if (problem.textContent !== text) problem.textContent = text;
      clearTimeout(retry);
      retry = setTimeout(addUp, RETRY_MS);
    }
    draw();
  }

  function changed() {
    if (pad) savePad(pad);
    addUp();
    draw();
  }

  /**
   * @param {Pad} open
   * @param {import("./model.js").Draft} draft
   */
  function enter(open, draft) {
    const from = focusedLine();
    open.draft = draft;
    savePad(open);
    openEntry(open, draft, scorers[open.style], changed).addEventListener("close", () => {
      // Leaving the screen closes the sheet as well, and then the draft must stay.
      if (!mounted || open !== pad) return;
      open.draft = null;
      changed();
      focusLine(from);
      for (const line of body.querySelectorAll(".pad-race :is(h2, li)")) {
        announce(line.textContent ?? "");
      }
    });
  }

  const focusedLine = () => document.activeElement?.getAttribute("data-line");

  /** @param {string | null | undefined} line */
  function focusLine(line) {
    const target = body.querySelector(`[data-line="${line}"]`) ?? body.querySelector("[data-line]");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }

  /** @param {import("./model.js").Settings} settings */
  function begin(settings) {
    pad = { ...settings, rounds: [], draft: null };
    tally = { scores: [], winners: [] };
    changed();
    scrollTo(0, 0);
    focusLine("plus");
  }

  /**
   * @param {Pad} open
   * @param {boolean} afresh For a new match, and not to correct this one.
   */
  async function setUp(open, afresh) {
    const unfinished = afresh && open.rounds.length > 0 && !tally.winners.length;
    if (unfinished && !(await confirmDialog(t("pad.new"), t("pad.new_warning"), t("pad.new"))))
      return;
    const form = setupForm(open, !afresh, (settings) => {
      sheet.close();
      if (afresh) return begin(settings);
      Object.assign(open, settings);
      changed();
    });
    const sheet = dialog(t(afresh ? "pad.new" : "pad.change"), form);
  }

  /** @param {Pad} open */
  async function dropRound(open) {
    const title = t("pad.drop", { round: open.rounds.length });
    if (!(await confirmDialog(title, t("pad.drop_warning"), title))) return;
    open.rounds.pop();
    changed();
  }

  function draw() {
    const open = pad;
    if (!open) {
      const form = h("div", { class: "panel" }, setupForm(null, false, begin));
      return fill(body, h("p", { class: "muted" }, t("pad.intro")), form);
    }
    const from = body.contains(document.activeElement) && focusedLine();
    const round = finishedRounds(open).length;
    /** @type {(round: number, seat: number) => void} */
    const edit = (round, seat) => enter(open, draftFor(open, round, seat));
    const score = () => edit(round, open.rounds[round]?.indexOf(null) ?? 0);
    const main = tally.winners.length
      ? action("rematch", t("pad.new"), () => setUp(open, true), "primary large")
      : action("plus", t("pad.score", { round: round + 1 }), score, "primary large");
    const rules = t("pad.rules", { style: t(`rules.choice.${open.style}`), target: open.target });
    const race = h(
      "section",
      { class: "panel stack pad-race" },
      h("div", null, h("h2", null, headline(open, tally, round)), h("p", { class: "note" }, rules)),
      standings(open, tally),
    );
    const played = open.rounds.length;
    const rounds = open.rounds.map((_, at) =>
      roundPanel(open, at, tally, scorers[open.style], edit),
    );
    const more = h(
      "div",
      { class: "actions" },
      action("settings", t("pad.change"), () => setUp(open, played === 0)),
      played > 0 && action("trash", t("pad.drop", { round: played }), () => dropRound(open)),
      played > 0 &&
        !tally.winners.length &&
        action("rematch", t("pad.new"), () => setUp(open, true)),
    );
    const tip = played > 0 && h("p", { class: "note" }, t("pad.correct"));
    fill(body, race, main, tip, rounds.reverse(), more);
    if (from) focusLine(from);
  }

  /** Another tab has written to the pad: show that, and never write over it. @param {StorageEvent} event */
  function onStorage(event) {
    if (!event.key?.endsWith(".pad")) return;
    pad = loadPad();
    for (const sheet of document.querySelectorAll("dialog")) sheet.close();
    addUp();
    draw();
  }

  addEventListener("storage", onStorage);
  await addUp();
  draw();
  if (pad?.draft && root.isConnected) enter(pad, pad.draft);
  return () => {
    mounted = false;
    clearTimeout(retry);
    removeEventListener("storage", onStorage);
  };
}
