// The end of a match: who won, the tally, the rematch, and the way to the review.

import * as backend from "../../backend/index.js";
import { startFirstMatch } from "../../games/guide/first-match.js";
import { helpTitle } from "../../games/handicap.js";
import { outlastsHelp } from "../../games/rules/lengths.js";
import { isAlone, isRace } from "../../games/seats.js";
import { fill, h } from "../../lib/dom.js";
import { number, t } from "../../lib/i18n.js";
import { address } from "../../lib/router.js";
import { throwConfetti } from "../../ui/confetti.js";
import { seatFace } from "../../ui/faces.js";
import { announce, cue, toast } from "../../ui/feedback.js";
import { attempt } from "../../ui/form.js";
import { icon } from "../../ui/icons.js";
import { nameElement, seatName } from "../../ui/names.js";
import { isOwnWin, resultNotes, resultTitle } from "../../ui/results.js";
import { nextLevelButton } from "./next-level.js";
import { sendingParty, wayBack } from "./party.js";
import { beatenBot, progressRow } from "./progress.js";
import { Rematch } from "./rematch.js";

/**
 * @typedef {import("../../backend/types.js").Table} Table
 * @typedef {import("../../backend/types.js").State} State
 */

/** The buttons wait this long, so that a player who is still tapping does not press one. */
const GUARD_MS = 700;

/** A win with a stand-in's help gets no trophy and no fanfare. */
const MOODS = /** @type {const} */ ({
  won: { glyph: "trophy", sound: "win" },
  draw: { glyph: "minus", sound: "turn" },
  lost: { glyph: "flag", sound: "lose" },
});

/**
 * Whether this device has something to celebrate. For a watcher, any win counts.
 * @param {import("../../ui/results.js").MatchResult} result
 * @param {number[]} you
 * @returns {keyof typeof MOODS}
 */
function moodOf(result, you) {
  const here = you.length ? you : [...result.outcomes.keys()];
  if (here.some((seat) => isOwnWin(result, seat))) return "won";
  return here.every((seat) => result.outcomes[seat] === "loss") ? "lost" : "draw";
}

/** @param {Table} table */
function tally({ seats, you }) {
  const cells = seats.map((seat, index) => {
    const mine = you.length === 1 && you[0] === index;
    const name = mine ? h("bdi", null, t("seat.you")) : nameElement(seatName(seats, index));
    // A row of noughts for a table of five would crowd out the scores.
    const shown = seats.length === 2 || seat.wins > 0;
    return shown && h("li", null, name, " ", h("b", null, number(seat.wins)));
  });
  return cells.some(Boolean) && [h("h3", null, t("result.tally")), h("ul", null, cells)];
}

/**
 * Checks the deal, and shows the check only if the deal is not to be trusted. The review always has it.
 * @param {Table} table
 * @param {State} state
 */
function dealCheck({ match, guide }, { seeds }) {
  const place = h("div", { hidden: true });
  const subject = { match, finished: true, guided: guide, seeds };
  /** @param {boolean} shown */
  const show = (shown) => place.toggleAttribute("hidden", !shown);
  import("../../games/deal/check.js")
    .then(({ checkDeal }) => checkDeal(subject, (trust) => show(trust === "broken")))
    .catch(() => {
      show(true);
      return h("p", { class: "note" }, t("deal.not_loaded"));
    })
    .then((check) => place.append(check));
  return place;
}

/** @param {Table} table */
function afterGuide({ game, you }) {
  const onclick = attempt(() => startFirstMatch(game));
  const attrs = { class: "button primary large", onclick, hidden: you.length === 0 };
  return h("button", attrs, icon("play"), t("guide_exit.play"));
}

/** @param {Table} table */
function afterDaily({ daily }) {
  if (!daily) return null;
  const href = address(`today?day=${daily.day}`);
  return h("a", { class: "button primary large", href }, icon("flame"), t("daily.results"));
}

/**
 * A match that is too long for help goes by way of the sheet, which shows that it becomes Quick.
 * @param {Table} table
 */
async function startEvening(table) {
  if (!outlastsHelp(table.game, table.rules)) {
    await backend.rematch(table.id, { even_out: true });
    return toast(t("help.even_out.note"));
  }
  const help = { even_out: true, handicap: table.evened_handicap };
  return (await import("./next-match.js")).openNextMatch(table, help);
}

export class Result {
  #tally = h("div", { class: "result-tally", "data-test": "tally" });
  /** Null where something else follows the match. @type {Rematch | null} */
  #rematch;
  #panel;
  #change;
  #evenOut;
  #table;
  /** Whether the match ended on this screen. An old result must not undo a later balance. */
  #fresh = false;

  /**
   * @param {Table} table
   * @param {State} state
   * @param {HTMLElement | null} summary The board's own part.
   */
  constructor(table, state, summary) {
    const result = /** @type {NonNullable<State["result"]>} */ (state.result);
    const mood = moodOf(result, table.you);
    const title = resultTitle(result, table.seats, table.you);
    this.mood = mood;
    this.heading = h("h2", { tabindex: -1 }, table.guide ? t("guide_exit.title") : title);
    this.#table = table;
    const beaten = beatenBot(table, result);
    const onward = beaten ? nextLevelButton(table, beaten) : null;
    this.#rematch = table.guide || table.party || table.daily ? null : new Rematch(table, onward);
    const evenOut = attempt(() => startEvening(this.#table));
    const evenAttrs = { class: "button quiet", onclick: evenOut };
    this.#evenOut = h("button", evenAttrs, icon("scales"), t("help.even_out"));
    const help = helpTitle(table);
    const change = attempt(async () =>
      (await import("./next-match.js")).openNextMatch(this.#table),
    );
    const attrs = { class: "button quiet", onclick: change };
    this.#change = h("button", attrs, icon("settings"), t("rematch.change"));
    const byStandIn = result.stand_ins.some((seat) => result.outcomes[seat] === "win");
    const victor = mood === "lost" && seatFace(table.seats, result.outcomes.indexOf("win"));
    const mark = victor || icon(byStandIn ? "bot" : MOODS[mood].glyph);
    const badge = h("span", { class: "result-badge" }, mark);
    const head = h(
      "div",
      { class: "result-head" },
      badge,
      this.heading,
      resultNotes(result, table.seats, table.you).map((note) => h("p", { class: "muted" }, note)),
      help && h("p", { class: "muted" }, icon("scales"), " ", help),
      progressRow(table, result),
      table.daily?.practice && h("p", { class: "muted" }, t("daily.practice_note")),
      this.#rematch && this.#tally,
    );
    const body = h(
      "div",
      { class: "result-body", tabindex: 0, role: "group", "aria-label": t("result.details") },
      this.#rematch?.offer,
      dealCheck(table, state),
      summary,
    );
    const next = table.guide ? afterGuide(table) : (this.#rematch?.element ?? afterDaily(table));
    const foot = h("div", { class: "result-foot" }, next, this.#links(table));
    if (table.party) fill(foot, wayBack(table), !sendingParty() && this.#links(table));
    this.#panel = h("section", { class: summary ? "panel full" : "panel" }, head, body, foot);
    this.element = h("div", { class: `result ${mood}`, "data-test": "result" }, this.#panel);
    this.update(table);
  }

  /** @param {Table} table */
  #links(table) {
    /** @type {(name: string, label: string, path: string) => HTMLElement} */
    const link = (name, label, path) =>
      h("a", { class: "button quiet", href: address(path) }, icon(name), label);
    return h(
      "div",
      { class: "shortcuts" },
      link("chart", t("result.review"), `m/${table.match}?seat=${table.you[0] ?? 0}`),
      this.#evenOut,
      this.#change,
      table.guide && isAlone(table) && link("settings", t("front.options"), `play/${table.game}`),
      link("home", t("app.home"), ""),
    );
  }

  /**
   * Plays the sound and animation for a match that ended while this screen was open.
   * @param {boolean} seated
   */
  arrive(seated) {
    this.element.classList.add("arriving", "guarded");
    setTimeout(() => this.element.classList.remove("guarded"), GUARD_MS);
    if (seated) cue(MOODS[this.mood].sound);
    if (this.mood === "won") throwConfetti(this.heading, this.element);
    announce(this.heading.textContent ?? "", true);
    this.#fresh = true;
    this.#keepBalance();
  }

  #keepBalance() {
    if (!this.#fresh || !this.#table.even_out) return;
    import("../../games/balances.js").then(
      // Two imports of one module may finish in either order, so each takes the latest table.
      ({ keepBalance }) => keepBalance(this.#table),
      // The table itself still has the balance, and the next result tries again.
      () => {},
    );
  }

  /** @param {Table} table */
  update(table) {
    const focused = document.activeElement;
    const inside = this.element.contains(focused);
    this.#table = table;
    fill(this.#tally, tally(table));
    this.#rematch?.update(table);
    // On its side, a phone has room for the next match's terms only in a second column.
    if (this.#rematch?.offer.firstChild) this.#panel.classList.add("full");
    this.#keepBalance();
    this.#change.hidden = !this.#rematch || table.closed || table.you.length === 0;
    this.#evenOut.hidden = this.#change.hidden || !isRace(table) || table.even_out || !!table.offer;
    // A button that has gone or is disabled would drop the keyboard's focus.
    const lost = !focused?.isConnected || focused.matches(":disabled, [hidden]");
    if (inside && lost) this.heading.focus();
  }
}
