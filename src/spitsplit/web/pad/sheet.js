// The pad as it is read: the race to the target, and every round's sums.

import { rankLabel } from "../cards/card.js";
import { h } from "../core/dom.js";
import { list, points, rich, t } from "../core/i18n.js";
import { icon, isolate, seatName } from "../core/ui.js";
import { nameOf, scoreBar } from "../split/parts.js";
import { isSplit, sumText } from "../split/scoring.js";
import { entryTotals, seatsOf, starter, tooMany } from "./model.js";

/**
 * @typedef {import("./model.js").Pad} Pad
 * @typedef {{scores: number[][], winners: number[]}} Tally The server's running scores, by round.
 */

/**
 * @param {Pad} pad
 * @param {Tally} tally
 */
export function standings(pad, { scores, winners }) {
  const { target } = pad;
  const rows = pad.names.map((_, seat) => {
    const score = scores.at(-1)?.[seat] ?? 0;
    const gain = score - (scores.at(-2)?.[seat] ?? 0);
    return h(
      "li",
      null,
      h(
        "span",
        { class: "split-name" },
        winners.includes(seat) && icon("trophy"),
        nameOf(seatsOf(pad), seat),
      ),
      " ",
      h(
        "span",
        { class: "pad-score" },
        rich("split.score_short", { score: h("b", null, points(score, target)), target }),
      ),
      scoreBar(score, target, gain),
    );
  });
  return h("ul", { class: "pad-standings" }, rows);
}

/**
 * Who has won, or else whose start it is.
 * @param {Pad} pad
 * @param {Tally} tally
 * @param {number} round The one being played, from 0.
 */
export function headline(pad, { winners }, round) {
  const seats = seatsOf(pad);
  const [winner] = winners;
  if (winner === undefined) {
    return rich("pad.starts", { round: round + 1, name: nameOf(seats, starter(pad, round)) });
  }
  if (winners.length === 1) return rich("pad.wins", { name: nameOf(seats, winner) });
  return [t("pad.share", { names: list(winners.map((seat) => isolate(seatName(seats, seat)))) })];
}

/**
 * One round. Each line is a button that opens its entry.
 * @param {Pad} pad
 * @param {number} round
 * @param {Tally} tally
 * @param {import("../split/scoring.js").Scorer} score
 * @param {(round: number, seat: number) => void} edit
 */
export function roundPanel(pad, round, { scores, winners }, score, edit) {
  const seats = seatsOf(pad);
  const lines = pad.names.map((_, seat) => {
    const entry = pad.rounds[round]?.[seat];
    const totals = entry && entryTotals(entry);
    const soFar = scores[round]?.[seat];
    const ranks = entry?.length === 6 ? entry.map((rank) => rankLabel(String(rank))) : null;
    return h(
      "button",
      {
        type: "button",
        class: "pad-line",
        "data-line": `${round}.${seat}`,
        onclick: () => edit(round, seat),
      },
      h(
        "span",
        { class: "pad-line-name" },
        h("span", { class: "split-name" }, nameOf(seats, seat)),
        totals && isSplit(totals) && h("span", { class: "tag split-tag" }, t("split.tag.split")),
        ranks &&
          h(
            "span",
            { class: "note" },
            `${ranks.slice(0, 3).join(" ")} · ${ranks.slice(3).join(" ")}`,
          ),
      ),
      h(
        "span",
        { class: "pad-line-sum" },
        totals ? sumText(totals, score(totals), pad.style) : t("pad.missing"),
      ),
      h("b", null, soFar === undefined ? "" : points(soFar, pad.target)),
      icon(entry ? "edit" : "plus"),
    );
  });
  const rank = tooMany(pad.rounds[round] ?? []);
  const running = scores[round];
  const late = winners.length > 0 && round >= scores.length;
  const note = late
    ? t("pad.after_end")
    : rich("pad.started", { name: nameOf(seats, starter(pad, round)) });
  return h(
    "section",
    { class: "panel pad-round" },
    h(
      "header",
      null,
      h("h2", null, t("pad.round", { round: round + 1 })),
      h("span", { class: "note" }, note),
      running && h("span", { class: "note pad-column" }, t("pad.running")),
    ),
    rank && h("p", { class: "callout" }, t("pad.too_many", { rank: rankLabel(rank) })),
    lines,
  );
}
