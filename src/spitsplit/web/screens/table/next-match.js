// The sheet on which a player proposes another game, other rules or other seats. It loads on demand.

import { config } from "../../backend/config.js";
import * as backend from "../../backend/index.js";
import { GAMES } from "../../games/registry.js";
import { relaxedSwitch } from "../../games/rules/editor.js";
import { termsEditor } from "../../games/rules/terms-editor.js";
import { isAlone, isRace } from "../../games/seats.js";
import { botsOf, loadSetup, saveSetup, usualBot, validHelp, withHelp } from "../../games/start.js";
import { fill, h, stylesLoaded } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { screenChanged } from "../../lib/press.js";
import { address } from "../../lib/router.js";
import { dialog } from "../../ui/dialog.js";
import { attempt, segmented, select } from "../../ui/form.js";
import { icon, iconButton } from "../../ui/icons.js";
import { nextMatch, offeredName, staying } from "./offers.js";

/**
 * @typedef {import("../../backend/types.js").Table} Table
 * @typedef {import("../../backend/types.js").Game} Game
 * @typedef {import("../../backend/types.js").Offer} Offer
 * @typedef {import("../../backend/types.js").OfferedSeat} OfferedSeat
 */

/**
 * Whether this player can't leave the seat out. Only the host may leave out someone who is here.
 * @param {Table} table
 * @param {OfferedSeat} offered
 */
function isFixed({ you, host, seats }, { seat }) {
  if (typeof seat !== "number") return false;
  return you.includes(seat) ? seat === you[0] : !host && Boolean(seats[seat]?.here);
}

/**
 * As many of the seats as `game` takes, with bots that play it. Those who are here are kept first.
 * @param {Table} table
 * @param {OfferedSeat[]} seats
 * @param {Game} game
 */
function seatsFor(table, seats, game) {
  /** @param {OfferedSeat} one */
  const rank = (one) =>
    2 * Number(isFixed(table, one)) + Number(!!table.seats[one.seat ?? -1]?.here);
  const kept = [...seats].sort((a, b) => rank(b) - rank(a)).slice(0, config.games[game].seats[1]);
  return seats
    .filter((one) => kept.includes(one))
    .map((one) =>
      one.bot && !botsOf(game).includes(one.bot) ? { ...one, bot: usualBot(game) } : one,
    );
}

/** @param {OfferedSeat} offered */
function keyOf({ kind, seat, bot }) {
  return String(bot ?? seat ?? kind);
}

/**
 * Who else could take a seat in place of its present holder.
 * @param {Table} table
 * @param {Offer} draft
 * @param {OfferedSeat} holder
 * @returns {OfferedSeat[]}
 */
function candidates(table, draft, holder) {
  const placed = staying(draft).filter((seat) => seat !== holder.seat);
  /** @type {OfferedSeat[]} */
  const found = table.seats.flatMap(({ kind }, seat) =>
    kind === "person" && !placed.includes(seat) ? [{ kind, seat }] : [],
  );
  if (backend.reachesFriends) found.push({ kind: "open" });
  for (const bot of botsOf(draft.game)) found.push({ kind: "bot", bot });
  return found;
}

/**
 * @param {Table} table
 * @param {Offer} draft Changed in place.
 * @param {(row: number) => void} changed Given the row that keeps the keyboard's place.
 */
function seatRows(table, draft, changed) {
  const { seats } = draft;
  const rows = seats.map((holder, index) => {
    const fixed = isFixed(table, holder);
    const found = fixed ? [holder] : candidates(table, draft, holder);
    /** @type {[string, string][]} */
    const choices = found.map((one) => [keyOf(one), offeredName(table, one)]);
    const who = select(choices, keyOf(holder), (key) => {
      seats[index] = found.find((one) => keyOf(one) === key) ?? holder;
      changed(index);
    });
    who.disabled = fixed;
    const number = index + 1;
    const remove = iconButton("close", t("setup.remove", { number }), () => {
      seats.splice(index, 1);
      changed(index);
      screenChanged();
    });
    remove.hidden = fixed || seats.length === 2;
    const label = h("label", { class: "field" }, t("seat.player", { number }), who);
    return h("div", { class: "seat-row", hidden: holder.seat === table.you[0] }, label, remove);
  });
  const onclick = () => changed(seats.push({ kind: "bot", bot: usualBot(draft.game) }));
  const room = seats.length < config.games[draft.game].seats[1];
  const add = h(
    "button",
    { class: "button", type: "button", onclick },
    icon("plus"),
    t("setup.add"),
  );
  return [...rows, room && add];
}

/**
 * A choice of bots and rules is what the front page's Play gives next time.
 * @param {Offer} offer
 * @param {import("../../games/start.js").Help} help
 */
function remember({ game, rules, relaxed, seats }, help) {
  const computer = seats.flatMap(({ bot }) => (bot ? [{ bot, name: "" }] : []));
  if (computer.length !== seats.length - 1) return;
  const setup = loadSetup(game);
  setup.opponents.computer = computer;
  // The set-up always puts its player in seat 0.
  setup.help.computer = { ...help, handicap: seats[0]?.bot ? -help.handicap : help.handicap };
  saveSetup(game, { ...setup, rules, relaxed });
}

/**
 * @param {Table} table
 * @param {Partial<import("../../games/start.js").Help>} [newHelp] What to propose at first.
 */
export async function openNextMatch(table, newHelp) {
  await stylesLoaded();
  const included = staying(nextMatch(table)).includes(table.you[0] ?? -1);
  const first = nextMatch(included ? table : { ...table, offer: null });
  const needed = first.seats.filter((one) => isFixed(table, one)).length;
  const games = GAMES.filter((game) => config.games[game].seats[1] >= needed);
  /** @type {(game: Game) => Offer} */
  const draftOf = (game) => ({
    ...first,
    game,
    rules: game === first.game ? { ...first.rules } : loadSetup(game).rules,
    relaxed: first.relaxed,
    seats: seatsFor(table, first.seats, game),
  });
  // A step is worth one level in both races, so the help goes along from one to the other.
  const { even_out, lit_cards } = first;
  const help = { handicap: first.rules.handicap ?? 0, even_out, lit_cards };
  let draft = draftOf(first.game);
  const players = () => ({ names: draft.seats.map((seat) => offeredName(table, seat)), help });
  const newTerms = () => termsEditor(draft.game, draft.rules, players, () => {});
  let terms = newTerms();
  const lineUp = () => String(draft.seats.map(keyOf));
  let helpedLineUp = lineUp();
  const seats = h("div", { class: "setup-fields" });
  const rules = h("div", { class: "stack" });
  const extras = h("div");
  const go = h("button", { class: "button primary large" });
  const problem = h("p", { class: "problem", role: "alert" });
  const foot = h("div", { class: "stack terms-foot" });

  /** @param {number} [row] */
  const drawSeats = (row) => {
    // Help that was meant for two players does not pass to a third. It can be given again.
    if (lineUp() !== helpedLineUp) help.handicap = 0;
    helpedLineUp = lineUp();
    fill(seats, seatRows(table, draft, drawSeats));
    terms.update();
    const asking = staying(draft).some((seat) => !table.you.includes(seat));
    const inviting = draft.seats.some(({ kind }) => kind === "open");
    // Split has no clock unless people on other devices are waiting.
    const timed = isRace(draft) || asking || inviting;
    draft.relaxed &&= timed;
    const relax = (/** @type {boolean} */ on) => {
      draft.relaxed = on;
    };
    fill(extras, timed && relaxedSwitch(draft.game, asking || inviting, draft.relaxed, relax));
    extras.hidden = !timed;
    go.textContent = t(asking ? "rematch.propose" : inviting ? "rematch.open" : "setup.start");
    if (row === undefined) return;
    const selects = [...seats.querySelectorAll("select")];
    const chosen = selects[row]?.disabled === false ? selects[row] : null;
    (chosen ?? selects.filter((one) => !one.disabled).at(-1) ?? go).focus();
  };
  const draw = () => {
    drawSeats();
    fill(rules, terms.length, terms.printed?.element, terms.help, terms.house);
    fill(foot, problem, terms.warning, go);
  };
  /** @type {[Game, string][]} */
  const choices = games.map((game) => [game, t(`game.${game}`)]);
  const picker = segmented(t("rematch.game"), choices, draft.game, (game) => {
    draft = draftOf(game);
    terms = newTerms();
    draw();
    screenChanged();
  });
  draw();

  const onsubmit = attempt(async () => {
    const allowed = validHelp(draft.game, help);
    await backend.rematch(table.id, { ...draft, ...withHelp(draft.rules, allowed) });
    if (isAlone(table)) remember(draft, allowed);
    sheet.close();
  }, problem);
  const href = address(`play/${table.game}${table.you.length > 1 ? "?with=device" : ""}`);
  const afresh = isAlone(table) && h("a", { class: "button quiet", href }, t("notice.new_table"));
  const parts = [games.length > 1 && picker, seats, rules, extras, afresh, foot];
  const form = h("form", { class: "stack", novalidate: true, onsubmit }, parts);
  const sheet = dialog(t("rematch.title"), form);
  if (newHelp) terms.setHelp(newHelp);
}
