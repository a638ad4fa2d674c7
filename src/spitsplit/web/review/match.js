// One match: its result, the replay, and the findings for the player who is looked at.

import { fill, h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { icon, page } from "../core/ui.js";
import { seatMark } from "./chart.js";
import { Film } from "./film.js";
import { Player } from "./player.js";
import { openShare } from "./share.js";
import { filePicker } from "./upload.js";
import { resultWords } from "./words.js";

/**
 * A stored match also has its id and its link.
 * @typedef {{review: import("./types.js").Review, match?: string, link?: string}} Source
 */

/**
 * @param {HTMLElement} root
 * @param {Source} source
 * @param {(file: File) => void} open
 * @param {AbortSignal} leaving
 */
export async function matchPage(root, { review, match, link }, open, leaving) {
  const { findings } = await (review.game === "split" ? import("./split.js") : import("./race.js"));
  const film = new Film(review);
  const player = new Player(film);
  const panels = h("div", { class: "review-findings" });
  const query = new URLSearchParams(location.search);
  const person = review.players.findIndex(({ bot }) => !bot);
  const wanted = [Number.parseInt(query.get("seat") ?? "", 10), person];
  let seat = wanted.find((each) => each in review.players) ?? 0;

  /** @param {number} chosen */
  function lookAt(chosen) {
    seat = chosen;
    const found = findings(film, seat, (frame, from) => player.visit(frame, from));
    fill(panels, found.panels);
    return player.sit(seat, found);
  }

  const choices = review.players.map((_, each) => {
    const attrs = { type: "radio", name: "seat", checked: each === seat };
    const input = h("input", { ...attrs, onchange: () => lookAt(each) });
    return h("label", null, input, seatMark(each), film.name(each));
  });
  const group = { role: "radiogroup", "aria-label": t("review.look_at") };
  const onclick = () => openShare(link ?? "", film, player.at, seat);
  const record = { class: "button", href: `api/matches/${match}/record`, download: true };
  const actions = match
    ? [
        h("button", { type: "button", class: "button", onclick }, icon("share"), t("review.share")),
        h("a", record, icon("download"), t("review.download")),
      ]
    : filePicker("button", t("review.drop.another"), open);

  const whole = page(
    t(`review.of.${review.game}`),
    h("div", { class: "review-result" }, result(film)),
    h("div", { class: "actions review-actions" }, actions),
    h("div", { class: "segmented review-seats", ...group }, choices),
    player.element,
    panels,
  );
  whole.classList.add("wide", "review");
  fill(root, whole);
  document.addEventListener("keydown", (event) => player.onKey(event), { signal: leaving });
  leaving.addEventListener("abort", () => player.destroy());
  player.seek(Number.parseInt(query.get("at") ?? "", 10) || 0);
  await lookAt(seat);
}

/** @param {Film} film */
function result(film) {
  const { game, finished, resigned, checked } = film.review;
  /** @type {(name: string, words: import("../core/dom.js").Child) => HTMLElement} */
  const chip = (name, words) => h("span", { class: "chip" }, icon(name), h("span", null, words));
  const rounds = t("review.rounds", { count: film.deals.length });
  return [
    h(
      "p",
      { class: "review-winner" },
      finished && icon("trophy"),
      h("span", null, resultWords(film)),
    ),
    resigned !== null && chip("flag", rich("review.gave_up", { name: film.name(resigned) })),
    game !== "speed" && chip("rematch", rounds),
    chip("clock", film.clock(film.last)),
    checked && chip("shield", t("review.checked")),
  ];
}
