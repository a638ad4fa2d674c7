// The board of Spit and Speed. Input becomes a gesture, `intent` says what it means, `Game` holds
// the state, and `draw` shows it, all before the event's handler returns.

import { loadStyle, stylesLoaded } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { loadKeyNames } from "../../lib/keys.js";
import { getPref, onPref } from "../../lib/prefs.js";
import { hasHints } from "../seats.js";
import { afterPaint } from "./after-paint.js";
import { drawDetails, drawFaces, setAttribute } from "./draw.js";
import { createEffects } from "./effects.js";
import { Game } from "./game.js";
import { addHint } from "./hint.js";
import { interpret } from "./intent.js";
import { watchKeyboard } from "./keyboard.js";
import { Motion } from "./motion.js";
import { Notes } from "./notes.js";
import { watchPointers } from "./pointer.js";
import { drawSheet, summary } from "./rounds.js";
import { buildScene, rivalFace } from "./scene.js";

/** @import { Board } from "../../backend/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Gesture, Place, RaceContext, RaceState } from "./types.js" */

/**
 * @typedef {object} Controls What pointers and keys are given to work with.
 * @property {Scene} scene
 * @property {Game} game
 * @property {Motion} motion
 * @property {(gesture: Gesture) => void} attempt
 * @property {() => boolean} enabled
 * @property {() => number} leftPile Which centre pile is drawn on the left.
 * @property {() => void} usedKeys
 * @property {() => void} slappedBetween A slap fell between the two players' ends of a pile.
 */

const STYLES = ["layout", "orientation", "piles", "marks", "panels", "chart"];
const PREFS = ["leftHanded", "aid", "keys"];
const MISSES = ["does_not_fit", "other_pile", "early"];

/**
 * @param {HTMLElement} root
 * @param {RaceContext} context
 * @returns {Promise<Board>}
 */
export async function createBoard(root, context) {
  if (!context.live || !context.table.guide) return createPlainBoard(root, context);
  return (await import("./guide.js")).guided(root, context, createPlainBoard);
}

/** @type {typeof createBoard} */
async function createPlainBoard(root, context) {
  await Promise.all([
    ...STYLES.map((name) => loadStyle(new URL(`./${name}.css`, import.meta.url))),
    stylesLoaded(),
    loadKeyNames(),
  ]);
  /** @type {Board | undefined} It takes a state to know what to lay out. */
  let board;
  let enabled = true;
  return {
    /** @param {RaceState} state */
    update(state) {
      if (state.views.length === 0) return;
      if (!board) {
        board = layOut(root, context, state);
        board.setEnabled(enabled);
      }
      board.update(state);
    },
    setEnabled(on) {
      enabled = on;
      board?.setEnabled(on);
    },
    summary: () => board?.summary() ?? null,
    destroy: () => board?.destroy(),
  };
}

/**
 * @param {HTMLElement} root
 * @param {RaceContext} context
 * @param {RaceState} first
 * @returns {Board}
 */
function layOut(root, context, first) {
  const { table } = context;
  const mine = context.live ? table.you : [];
  const game = new Game(context, first);
  const near = context.bottom ?? mine[0] ?? 0;
  const scene = buildScene({
    game: table.game,
    slots: table.rules.layout === "four" ? 4 : 5,
    near,
    mine,
  });
  for (const { seat, plate } of scene.sides) {
    const bot = table.seats[seat]?.bot;
    if (bot) plate.prepend(rivalFace(bot));
  }
  root.append(scene.root);
  const motion = new Motion(scene);
  const notes = new Notes(scene, game, motion);
  const effects = createEffects(scene, game, motion, notes);
  const againstBot = mine.length === 1 && table.seats[1 - near]?.kind === "bot";
  const hint = againstBot && hasHints(table) ? addHint(scene, game, notes) : null;
  const look = { aid: false, leftPile: 1 - near };
  const listening = new AbortController();
  let enabled = true;
  let slapMargin = "";
  let detailsDue = false;

  /** @type {Controls} */
  const controls = {
    scene,
    game,
    motion,
    attempt,
    enabled: () => enabled,
    leftPile: () => look.leftPile,
    usedKeys: () => setAttribute(scene.table, "data-keys", true),
    slappedBetween() {
      for (const seat of mine) notes.flash(seat, t("race.why.between"), "call");
    },
  };
  const pointers = mine.length > 0 ? watchPointers(controls, listening.signal) : null;
  const keyboard = mine.length > 0 ? watchKeyboard(controls, listening.signal) : null;

  function renderDetails() {
    detailsDue = false;
    if (listening.signal.aborted) return;
    drawDetails(scene, game, look);
    notes.draw();
    drawSheet(scene, game, slapMargin);
  }

  /** @param {boolean} racing Only the faces are drawn now, and the rest in the frame after. */
  function render(racing) {
    motion.putBack();
    drawFaces(scene, game);
    pointers?.check();
    if (!enabled || !game.open) keyboard?.clearAims();
    if (!racing) return renderDetails();
    if (!detailsDue) afterPaint(renderDetails);
    detailsDue = true;
  }

  /**
   * Shows a played card on its pile by the quickest way. All else follows a frame later.
   * @param {Place} from
   * @param {number} pile
   */
  function renderPlay(from, pile) {
    const [slot, to] = [scene.spot(from), scene.piles[pile]];
    if (slot && to) motion.lay(slot, to);
    afterPaint(() => listening.signal.aborted || render(false));
  }

  /** @param {Gesture} gesture */
  function attempt(gesture) {
    if (!enabled) return;
    const now = performance.now();
    const { place, to } = gesture;
    const tried = interpret(game, gesture, now);
    const { action, why } = tried;
    if (action && !game.send(action, place, Boolean(tried.late), now)) return;
    if (why && MISSES.includes(why)) game.miss(place.seat, now);
    if (action) hint?.clear();
    // A dragged card must leave its slot at once, or it would be seen to jump back there.
    if (action?.type === "play" && !tried.late && !to) renderPlay(place, action.pile);
    else render(action?.type === "play");
    effects.attempted(tried);
    if (!why) return;
    const slot = place.kind === "slot" ? game.position.sides[place.seat]?.slots[place.index] : null;
    const card = slot?.up.at(-1);
    context.onMistake?.({
      code: why,
      ...(card && { card }),
      ...(to?.kind === "pile" && { pile: to.index }),
    });
  }

  function applyPrefs() {
    const leftHanded = getPref("leftHanded", false);
    look.aid = againstBot && getPref("aid", false);
    look.leftPile = leftHanded ? near : 1 - near;
    setAttribute(scene.table, "data-left-handed", leftHanded);
    keyboard?.showCaps();
    motion.measure();
    render(false);
  }

  // Two people round a touch screen sit face to face; at a keyboard they sit side by side.
  const touch = matchMedia("(pointer: coarse)").matches;
  setAttribute(scene.table, "data-turned", mine.length === 2 && touch);
  setAttribute(scene.table, "data-keys", mine.length > 0 && !touch);
  applyPrefs();
  const unsubscribe = onPref((key) => PREFS.includes(key) && applyPrefs());

  return {
    /** @param {RaceState} state */
    update(state) {
      const before = game.position;
      const { answered, undone } = game.receive(state, performance.now());
      const { answer } = state;
      hint?.check();
      if (state.status !== "round_over") slapMargin = "";
      if (answered?.action.type === "take" && answer?.margin !== undefined) {
        slapMargin = t("race.slap_lost_by", { ms: Math.max(1, Math.round(answer.margin)) });
      }
      render(state.events?.every(({ type }) => type === "play") ?? false);
      for (const command of undone) effects.undone(command);
      if (answered && answer && !answer.ok) effects.refused(answered, answer);
      effects.happened(before, answered);
    },
    setEnabled(on) {
      enabled = on;
      if (!on) game.forget(performance.now());
      render(false);
    },
    summary: () => summary(scene, game),
    destroy() {
      listening.abort();
      unsubscribe();
      for (const part of [motion, notes, effects]) part.destroy();
      scene.root.remove();
    },
  };
}
