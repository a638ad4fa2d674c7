// The line of text on each side of the centre piles, and the signal between them.

import { fill, setText } from "../../lib/dom.js";
import { number, t } from "../../lib/i18n.js";
import { announce, cue } from "../../ui/feedback.js";
import { isolate, nameElement, seatName } from "../../ui/names.js";
import { setAttribute } from "./draw.js";

/** @import { Game } from "./game.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Scene, SceneSide } from "./scene.js" */

/**
 * @typedef {object} Note
 * @property {string} text
 * @property {"quiet" | "plain" | "bad" | "alert" | "call" | "shout" | "run"} tone A `call` gives way
 *   only to another.
 */

const FLASH_MS = 1800;
const CHEER_MS = 900;
/** The slap's signal gives way to its clock when this many seconds are left. */
const SLAP_CLOCK_FROM = 6;

/** @type {(text: string, tone?: Note["tone"]) => Note} */
const note = (text, tone = "plain") => ({ text, tone });

/** @param {Note["tone"]} tone */
const isCheer = (tone) => tone === "shout" || tone === "run";

/**
 * What the table's status means to one seat, or to a watcher.
 * @type {(game: Game, side: SceneSide) => Note}
 */
function statusNote(game, { seat, mine }) {
  const { status, countdown } = game.state;
  const { warning } = game;
  const { chooses, leader, onePile } = game.position;
  /** @param {number} other */
  const named = (other) => ({ name: isolate(seatName(game.context.table.seats, other)) });
  if (countdown && status === "countdown") {
    if (countdown.reason === "resume") return note("");
    const alone = countdown.reason === "start" && onePile;
    return note(alone ? t("race.one_pile.start") : t(`race.countdown.${countdown.reason}`));
  }
  if (status === "steady") return note(t("race.steady"));
  if (status === "taking" && chooses && leader !== null) {
    if (mine && leader === seat) return note(t("race.choose"), "call");
    return note(t("race.choosing", named(leader)));
  }
  if (status === "taking") return note(mine ? t("race.slap") : t("race.slapping"), "call");
  if (status !== "playing") return note("");
  if (mine && warning?.seats.includes(seat)) return note(t("race.warning.you"), "alert");
  if (warning) return note(t("race.warning.other", named(warning.seats[0] ?? 0)));
  if (mine && game.hasPressed(seat)) return note(t("race.pressed.you"), "quiet");
  if (mine && game.hasPressed(1 - seat)) return note(t("race.pressed.other", named(1 - seat)));
  return note("");
}

/** @param {Game} game */
function caption({ position, context }) {
  if (position.game !== "spit" || position.round < 1) return note("");
  const { round } = position;
  const last = context.table.rules.max_rounds;
  if (position.onePile) return note(t("race.one_pile.caption", { round }), "quiet");
  return note(last ? t("race.round_of", { round, last }) : t("race.round", { round }), "quiet");
}

/**
 * A note's text with each name in an element, which keeps a wide one from pushing the rest away.
 * @param {string} text Its names have been through `isolate`.
 */
function withNames(text) {
  return text.split(/[\u2068\u2069]/).map((part, index) => (index % 2 ? nameElement(part) : part));
}

export class Notes {
  /** @type {Map<number, string>} What each seat's line says. */
  #shown = new Map();
  /** @type {Map<number, Note & {until: number}>} By seat. */
  #flashes = new Map();
  /** @type {object | number | undefined} The part of a state that `#deadline` comes from. */
  #timed;
  #deadline = 0;
  #timer = 0;
  #spoken = "";
  #scene;
  #game;
  #motion;

  /**
   * @param {Scene} scene
   * @param {Game} game
   * @param {Motion} motion
   */
  constructor(scene, game, motion) {
    this.#scene = scene;
    this.#game = game;
    this.#motion = motion;
  }

  /**
   * Tell a seat something for a moment, in place of the status.
   * @param {number} seat
   * @param {string} text
   * @param {Note["tone"]} tone
   * @param {number} ms
   */
  flash(seat, text, tone = "plain", ms = FLASH_MS) {
    // At one keyboard both players read the same way up, so a note must say whose it is.
    const shared = this.#scene.far.mine && !this.#scene.table.hasAttribute("data-turned");
    const name = isolate(seatName(this.#game.context.table.seats, seat));
    const said = shared && text ? t("race.note_for", { name, text }) : text;
    this.#flashes.set(seat, { text: said, tone, until: performance.now() + ms });
    announce(said);
    this.draw();
  }

  /**
   * Marks a moment with a word that pops up. It is not spoken, and gives way to a note with news.
   * @param {SceneSide} side
   * @param {string} text
   * @param {"shout" | "run"} tone
   */
  cheer({ seat, note }, text, tone) {
    const now = performance.now();
    const flash = this.#flashes.get(seat);
    if (flash && flash.until > now && !isCheer(flash.tone)) return;
    this.#flashes.set(seat, { text, tone, until: now + CHEER_MS });
    this.draw();
    this.#motion.pop(/** @type {Element} */ (note.firstElementChild));
  }

  /** @param {number} seat */
  clear(seat) {
    this.#flashes.delete(seat);
  }

  draw() {
    const now = performance.now();
    const { near, far } = this.#scene;
    const status = statusNote(this.#game, near);
    const round = caption(this.#game);
    /** On a shared device no line is spare, so each gives the round while it has no news. */
    const orRound = (/** @type {Note} */ news) => (far.mine && !news.text ? round : news);
    this.#show(near, orRound(status), now);
    this.#show(far, far.mine ? orRound(statusNote(this.#game, far)) : round, now);
    if (status.text !== this.#spoken && status.text && this.#game.context.live) {
      announce(status.text, status.tone === "call" || status.tone === "alert");
    }
    this.#spoken = status.text;

    const waits = [...this.#flashes.values()].map(({ until }) => until - now);
    const next = Math.min(this.#signal(now), ...waits.filter((ms) => ms > 0));
    clearTimeout(this.#timer);
    if (Number.isFinite(next)) this.#timer = setTimeout(() => this.draw(), next + 1);
  }

  /** @type {(side: SceneSide, status: Note, now: number) => void} */
  #show(side, status, now) {
    const flash = this.#flashes.get(side.seat);
    const urgent = (status.tone === "call" || status.tone === "alert") && flash?.tone !== "call";
    const outdated = flash && isCheer(flash.tone) && status.text && status.tone !== "quiet";
    const { text, tone } = flash && flash.until > now && !urgent && !outdated ? flash : status;
    const line = /** @type {Element} */ (side.note.firstElementChild);
    if (this.#shown.get(side.seat) !== text) fill(line, text ? withNames(text) : null);
    this.#shown.set(side.seat, text);
    setAttribute(line, "data-tone", tone);
    setAttribute(side.note, "data-cheer", isCheer(tone));
  }

  /**
   * @param {number} now
   * @returns {number} In how many ms the signal next changes.
   */
  #signal(now) {
    const { status, countdown, take_ms } = this.#game.state;
    const { warning } = this.#game;
    const { signal } = this.#scene;
    const counting = status === "countdown" && countdown?.reason !== "resume";
    const timed = counting ? countdown : status === "playing" ? warning : take_ms;
    const ms = typeof timed === "object" ? timed.ms : timed;
    // After an error the board is given the last state again. That must not restart the clock.
    if (timed !== this.#timed) this.#deadline = now + (ms ?? 0);
    this.#timed = timed;
    const left = this.#deadline - now;
    const seconds = Math.max(1, Math.ceil(left / 1000 - 0.05));

    let kind = null;
    let text = "";
    if (take_ms !== undefined && (this.#game.position.chooses || seconds <= SLAP_CLOCK_FROM)) {
      kind = "clock";
      text = number(seconds);
    } else if (typeof timed === "object") {
      kind = timed === warning ? "warning" : countdown?.reason === "start" ? "start" : "spit";
      text = number(seconds);
    } else if (status === "steady" || status === "taking") {
      kind = status;
      text = status === "steady" ? "…" : "!";
    }
    if (signal.textContent !== text || signal.getAttribute("data-kind") !== kind) {
      setText(signal, text);
      setAttribute(signal, "data-kind", kind);
      if (kind) this.#motion.pop(signal);
      if (kind && this.#game.context.live) cue(kind === "taking" ? "signal" : "tick");
    }
    return ms && seconds > 1 ? left - (seconds - 0.95) * 1000 : Number.POSITIVE_INFINITY;
  }

  destroy() {
    clearTimeout(this.#timer);
  }
}
