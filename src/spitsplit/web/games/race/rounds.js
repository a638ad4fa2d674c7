// Who took what when a round of Spit ends, and how many cards each has owned round by round.

import { fill, h } from "../../lib/dom.js";
import { number, rich, t } from "../../lib/i18n.js";
import { seatFace } from "../../ui/faces.js";
import { announce } from "../../ui/feedback.js";
import { nameElement } from "../../ui/names.js";
import { handicapOf } from "../handicap.js";
import { standings } from "../standings.js";
import { playerName, setAttribute } from "./draw.js";
import { cardsLeft, DEALT } from "./position.js";

/** @import { SpitRound } from "../../backend/types.js" */
/** @import { Game } from "./game.js" */
/** @import { Scene } from "./scene.js" */

/** How many rounds the sheet has room for. The result screen shows them all. */
const RECENT = 6;

/** @type {(game: Game, seat: number) => HTMLElement} */
const nameOf = (game, seat) => nameElement(playerName(game, seat));

/**
 * A figure that is left to screen readers if its column is too narrow for it.
 * @param {string} text
 */
const figure = (text) => h("div", { class: "race-figure" }, h("span", {}, text));

/**
 * A table that is also a chart: each column is the whole deck, divided as the players own it.
 * @param {Game} game
 * @param {number[]} seats Top row first.
 * @param {{head: string, cards: number[]}[]} columns
 */
function chart(game, seats, columns) {
  /** @type {(cards: number[], seat: number) => HTMLElement} */
  function cell(cards, seat) {
    const element = h("td", {}, figure(number(cards[seat] ?? 0)));
    element.style.setProperty("--share", String((cards[seats[0] ?? 0] ?? 0) / (2 * DEALT)));
    return element;
  }
  const heads = columns.map(({ head }) => h("th", { scope: "col" }, figure(head)));
  const rows = seats.map((seat) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, nameOf(game, seat)),
      columns.map(({ cards }) => cell(cards, seat)),
    ),
  );
  const table = h(
    "table",
    { class: "race-chart" },
    h("caption", {}, t("race.chart.owned")),
    h("thead", {}, h("tr", {}, h("td"), heads)),
    h("tbody", {}, rows),
  );
  table.style.setProperty("--columns", String(columns.length));
  return table;
}

/** @param {SpitRound[]} rounds */
const ownedByRound = (rounds) => [
  { head: t("race.chart.start"), cards: [DEALT, DEALT] },
  ...rounds.map(({ owned }, index) => ({ head: number(index + 1), cards: owned })),
];

/** @type {(game: Game, round: SpitRound, seat: number) => HTMLElement} */
function tookLine(game, { taken, taker }, seat) {
  const { you } = game.context.table;
  const count = taken[seat] ?? 0;
  const verb = game.position.chooses ? "chose" : "slapped";
  const how = count === 0 ? "none" : taker === seat && !game.state.auto_take ? verb : "got";
  const words =
    you.length === 1 && you[0] === seat
      ? t(`race.took.you.${how}`, { count })
      : rich(`race.took.other.${how}`, { count, name: nameOf(game, seat) });
  return h("p", { class: "race-took" }, words);
}

/**
 * The cards that the helped seat handed over, without which the round's sums would look wrong.
 * @type {(game: Game, round: SpitRound) => HTMLElement | null}
 */
function givenLine(game, { given: count }) {
  const help = handicapOf(game.context.table);
  if (!help || !count) return null;
  const words =
    String(game.context.table.you) === String(1 - help.seat)
      ? t("help.given.you", { count })
      : rich("help.given.other", { count, name: nameOf(game, 1 - help.seat) });
  return h("p", { class: "race-took", "data-test": "given" }, words);
}

/**
 * Says so if the table gave out the piles in the round that has just ended.
 * @param {Game} game
 */
function timedOutLine({ state, position }) {
  if (!state.auto_take) return null;
  const text = position.chooses ? t("race.timed_out.choose") : t("race.timed_out.slap");
  return h("p", { class: "race-took race-timed-out", "data-test": "timed-out" }, text);
}

/**
 * Show the round's result while the table waits for the next deal.
 * @param {Scene} scene
 * @param {Game} game
 * @param {string} margin By how much the slap was lost, if it was close.
 */
export function drawSheet({ sheet, near, far }, game, margin) {
  const { status, rounds } = game.state;
  const round = status === "round_over" ? rounds.at(-1) : undefined;
  const shows = round ? `${rounds.length} ${margin}` : "";
  if ((sheet.dataset.shows ?? "") === shows) return;
  sheet.dataset.shows = shows;
  setAttribute(sheet, "hidden", !round);
  if (!round) return;
  /** @type {(end: string, seats: number[]) => HTMLElement} */
  const page = (end, seats) =>
    h(
      "div",
      { class: `race-result race-${end}`, "aria-hidden": end === "far" },
      h(
        "div",
        { class: "race-lines" },
        h("h2", {}, t("race.round", { round: rounds.length })),
        timedOutLine(game),
        seats.map((seat) => tookLine(game, round, seat)),
        givenLine(game, round),
        margin && h("p", { class: "race-margin" }, margin),
      ),
      chart(game, seats, ownedByRound(rounds).slice(-RECENT)),
    );
  fill(sheet, far.mine && page("far", [far.seat, near.seat]), page("near", [near.seat, far.seat]));
  if (!game.context.live) return;
  for (const line of sheet.querySelectorAll(".race-near .race-took"))
    announce(line.textContent ?? "");
}

/**
 * How the round that ended the match went, since the result takes the place of its sheet.
 * @param {Game} game
 * @param {number[]} seats
 */
function lastRound(game, seats) {
  const { rounds, result } = game.state;
  const round = rounds.at(-1);
  if (!round || result?.ending !== "played") return null;
  const lines = [
    timedOutLine(game),
    ...seats.map((seat) => tookLine(game, round, seat)),
    givenLine(game, round),
  ];
  return h(
    "div",
    { class: "race-last-round", "data-test": "last-round" },
    h("b", {}, t("race.last_round")),
    lines.map((line) => line && [" ", line]),
    " ",
    h("b", {}, t("race.fewest_wins")),
  );
}

/**
 * The board's part of the result screen.
 * @param {Scene} scene
 * @param {Game} game
 */
export function summary({ near, far }, game) {
  const seats = [near.seat, far.seat];
  const { position, state } = game;
  if (position.game === "speed") {
    const left = position.sides.map(cardsLeft);
    const { you } = game.context.table;
    const rows = seats.map((seat) => ({
      name: nameOf(game, seat),
      face: seatFace(game.context.table.seats, seat),
      figure: number(left[seat] ?? 0),
      won: state.result?.outcomes[seat] === "win",
      mine: you.length === 1 && you[0] === seat,
    }));
    rows.sort((a, b) => Number(b.won) - Number(a.won));
    return standings(t("race.chart.left"), rows);
  }
  if (state.rounds.length === 0) return null;
  const owned = chart(game, seats, ownedByRound(state.rounds));
  return h("div", { class: "race-summary" }, lastRound(game, seats), owned);
}
