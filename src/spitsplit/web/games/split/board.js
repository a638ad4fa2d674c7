// The Split table: turns each state into a scene, has the parts draw it, and sends what is pressed.

import { fill, h, loadStyle, stylesLoaded } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { getPref, onPref } from "../../lib/prefs.js";
import { screenChanged } from "../../lib/press.js";
import { cue } from "../../ui/feedback.js";
import { createHands } from "./hands.js";
import { hintsAt } from "./hint.js";
import { listenToKeys } from "./keys.js";
import { createCover, createStanding } from "./near.js";
import { createPiles } from "./piles.js";
import { createSheet, summaryOf } from "./rounds.js";
import { sceneOf } from "./scene.js";
import { loadScorer } from "./scoring.js";
import { createSeats } from "./seats.js";
import { slideMovedCards } from "./slides.js";
import { createVoice, situation } from "./voice.js";
import { headline, lastTurn, prompt } from "./words.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("../../backend/types.js").Board} Board
 * @typedef {import("../../backend/types.js").BoardContext} Context
 * @typedef {Context & {onMistake?: (mistake: {code: string}) => void}} CoachedContext
 */

/** On a shared device, how long a player sees their new hand before it is covered. */
const LAST_LOOK_MS = 1000;

/**
 * What lies uppermost on the board.
 * @param {Scene} scene
 */
function stageOf({ state, covered }) {
  if (state.status === "round_over") return "sheet";
  return covered ? "cover" : "cards";
}

/**
 * @param {HTMLElement} root
 * @param {Context} context
 * @returns {Promise<Board>}
 */
export async function createBoard(root, context) {
  if (!context.live || !context.table.guide) return createPlainBoard(root, context);
  return (await import("./guide.js")).guided(root, context, createPlainBoard);
}

/**
 * @param {HTMLElement} root
 * @param {CoachedContext} context
 * @returns {Promise<Board>}
 */
async function createPlainBoard(root, context) {
  const { live } = context;
  const [score] = await Promise.all([
    loadScorer(context.table.rules.style),
    loadStyle(new URL("./seats.css", import.meta.url)),
    loadStyle(new URL("./board.css", import.meta.url)),
    loadStyle(new URL("./cards.css", import.meta.url)),
    stylesLoaded(),
  ]);

  /** @type {Scene | null} */
  let scene = null;
  /** @type {number | null} On a shared device, the seat that has lifted the cover. */
  let holder = null;
  /** The timer that runs while the holder has a last look, or 0. */
  let lingering = 0;
  /** @type {number | null} The command that awaits its answer. */
  let pending = null;
  /** The control that made it, which is drawn lifted meanwhile. */
  let pressed = "";
  /** @type {import("./hint.js").Remark | null} Shown in place of the news until a move. */
  let remark = null;
  /** The drawn card came from the pile. If not, a double tap must not put it straight back. */
  let fromPile = false;
  let enabled = live;
  /** When the state's warning came, and the timer that counts it down. */
  let arrived = 0;
  let clock = 0;

  const seats = createSeats(context.table.seats.length, score);
  const piles = createPiles(live ? press : null);
  const hands = createHands(live ? press : null);
  const fetchHint = hintsAt(context.table.id);
  const standing = createStanding(askHint);
  const cover = createCover(lift);
  const sheet = createSheet(goOn);
  const voice = createVoice();
  const heading = h("p", { class: "split-headline" });
  const news = h("p", { class: "split-news" });
  const next = h("p", { class: "split-prompt" });
  const talk = h("div", { class: "split-talk" }, news, next);
  const middle = h("div", { class: "split-middle" }, heading, piles.element, talk);
  const mine = h("div", { class: "split-mine" }, hands.element, cover.element);
  const near = h("div", { class: "split-near" }, mine, standing.element);
  const felt = h("div", { class: "split-table" }, seats.element, middle, near);
  const keys = live && h("p", { class: "sr-only" }, t("split.keys"));
  const element = h("div", { class: "split" }, keys, felt, sheet.element, voice.element);
  root.append(element);

  /** @param {import("./scene.js").State} state */
  function show(state) {
    const before = scene;
    scene = sceneOf(state, context, score, holder, lingering !== 0);
    if (!scene) return;
    // The cards are covered as soon as it is another person's turn, and after every round.
    if (holder !== null && (scene.near !== holder || scene.turn === null)) {
      holder = null;
      scene = sceneOf(state, context, score, holder) ?? scene;
    }
    // What was said to one player is not left on show for the next.
    if (scene.near !== before?.near || scene.covered !== before.covered) remark = null;
    const focused = element.contains(document.activeElement);
    draw(scene);
    if (!live) return;
    voice.follow(scene, before);
    if (!before || stageOf(scene) === stageOf(before)) return;
    screenChanged();
    if (focused || document.activeElement?.matches("body, h1")) focusStage(scene);
  }

  /** @param {Scene} scene */
  function draw(scene) {
    const open = enabled && pending === null;
    element.dataset.step = (enabled && scene.step) || "";
    element.dataset.others = String(scene.table.seats.length - (scene.near === null ? 0 : 1));
    element.classList.toggle("left-handed", getPref("leftHanded", false));
    element.classList.toggle("lettered", getPref("splitKeys", true));
    element.classList.toggle("replayed", !live);
    element.classList.toggle("watching", scene.near === null);
    element.dataset.busy = String(pending !== null);
    seats.draw(scene);
    piles.draw(scene, enabled);
    hands.draw(scene, enabled);
    standing.draw(scene, open);
    cover.draw(scene);
    sheet.draw(scene, open);
    near.hidden = scene.near === null;
    hands.element.inert = scene.covered;
    felt.inert = !sheet.element.hidden;
    drawHeadline(scene);
    fill(news, remark?.text ?? lastTurn(scene));
    news.classList.toggle("remark", remark !== null);
    fill(next, remark ? null : prompt(scene));
    next.classList.toggle("ended", scene.turn === null);
    for (const button of element.querySelectorAll("button")) {
      button.classList.toggle(
        "hinted",
        !!remark?.control && button.dataset.control === remark.control,
      );
      button.classList.toggle("sent", pending !== null && button.dataset.control === pressed);
    }
  }

  /** @param {Scene} scene */
  function drawHeadline(scene) {
    const { words, urgent } = headline(scene, performance.now() - arrived);
    fill(heading, words);
    heading.classList.toggle("urgent", urgent);
    clearTimeout(clock);
    if (scene.state.warning) clock = setTimeout(() => drawHeadline(scene), 500);
  }

  /**
   * When the sheet or the cover comes or goes, the focus goes with it.
   * @param {Scene} scene
   */
  function focusStage(scene) {
    const pile = piles.element.querySelector("button");
    const targets = { sheet: sheet.button, cover: cover.button, cards: pile };
    targets[stageOf(scene)]?.focus({ preventScroll: true });
  }

  /** @param {typeof remark} said */
  function tell(said) {
    remark = said;
    if (said) voice.say([said.text]);
    if (scene) draw(scene);
  }

  /** @param {"wait" | "draw_first" | "discard_first"} code */
  function refuse(code) {
    cue("lost");
    if (context.onMistake) context.onMistake({ code });
    else tell({ text: t(`split.refused.${code}`) });
  }

  /** @param {Omit<import("../../backend/types.js").Command, "seat">} command */
  function send(command) {
    if (!scene || scene.near === null || !enabled || pending !== null) return;
    pending = context.send({ ...command, seat: scene.near });
    // A move changes what every control does, so the rest of this press must not reach any of them.
    screenChanged();
    draw(scene);
  }

  /** @param {string} control A pile's name, or a place in the hands from "0" to "5". */
  function press(control) {
    if (!scene) return;
    if (control === "situation") return voice.say(situation(scene));
    if (control === "next") return sheet.element.hidden ? scene.covered && lift() : goOn();
    if (!enabled || pending !== null || !scene.hand.length || scene.turn === null) return;
    if (control === "hint") return askHint();
    const { step, hand, drawn } = scene;
    pressed = control;
    if (!step) return lingering ? undefined : refuse("wait");
    if (step === "draw") {
      if (control !== "pile" && control !== "discards") return refuse("draw_first");
      fromPile = control === "pile";
      return send({ type: "draw", source: fromPile ? "pile" : "discard" });
    }
    const throwing = control === "drawn" || (control === "discards" && fromPile);
    const card = throwing ? drawn : hand[Number(control)];
    if (card) send({ type: "discard", card });
    else refuse("discard_first");
  }

  function linger() {
    clearTimeout(lingering);
    lingering = setTimeout(() => {
      lingering = 0;
      if (scene) show(scene.state);
    }, LAST_LOOK_MS);
  }

  function lift() {
    if (!scene || !enabled) return;
    holder = scene.near;
    show(scene.state);
  }

  function goOn() {
    if (sheet.button.getAttribute("aria-disabled") === "false") send({ type: "ready" });
  }

  function askHint() {
    const asked = scene;
    if (!asked?.step || !enabled || standing.element.querySelector("button")?.hidden) return;
    fetchHint(asked, (said) => scene?.state.seq === asked.state.seq && tell(said));
  }

  const stopKeys = live ? listenToKeys(element, press) : () => {};
  const stopPrefs = onPref(() => scene && draw(scene));

  return {
    update(state) {
      const before = scene;
      const { answer } = state;
      if (answer?.id === pending || state.last_id !== undefined) pending = null;
      const moved = state.seq !== before?.state.seq;
      if (moved) remark = null;
      if (moved && before?.shared && before.step === "discard") linger();
      if (state.warning !== before?.state.warning) arrived = performance.now();
      show(state);
      if (moved && scene && before) slideMovedCards({ seats, piles, hands }, scene, before);
      if (answer && !answer.ok) tell({ text: t("split.refused.server") });
    },
    setEnabled(on) {
      if (enabled === (on && live)) return;
      enabled = on && live;
      if (!on) [pending, holder] = [null, null];
      if (scene) show(scene.state);
    },
    summary: () => scene && summaryOf(scene),
    destroy() {
      clearTimeout(clock);
      clearTimeout(lingering);
      stopKeys();
      stopPrefs();
      element.remove();
    },
  };
}
