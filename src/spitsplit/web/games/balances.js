// The help at which "Even us out" last left two players, so that their next table can start there.
// This browser keeps it, and knows people only by their names.

import { getPref, setPref } from "../lib/prefs.js";
import { outlastsHelp, quickRules } from "./rules/lengths.js";
import { loadSetup, saveSetup, validHelp } from "./start.js";

/**
 * @import { Game, Table } from "../backend/types.js"
 * @import { Help, Mode, Setup } from "./start.js"
 * @typedef {{mode: Mode, sides: [string, string]}} Pair The second side is a bot or a person's name.
 *   The first is this browser's player, who is not named against a bot.
 * @typedef {Pair & {help: Help}} Balance A positive handicap helps the first side.
 */

const MOST_KEPT = 30;

/** @type {(a: string, b: string) => boolean} */
const sameName = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

/**
 * The balances of one game, the latest first.
 * @param {Game} game
 * @returns {Balance[]}
 */
export function balances(game) {
  /** @type {Balance[]} */
  const saved = getPref(`balances.${game}`, []);
  return (Array.isArray(saved) ? saved : [])
    .filter((one) => typeof one?.sides?.[0] === "string" && typeof one.sides[1] === "string")
    .map((one) => ({ ...one, help: validHelp(game, one.help) }));
}

/**
 * The balance's help as `pair` would have it, whichever way round they sit. Null if it is not theirs.
 * Two people have one balance, on one device or two, unless the other has no name to be known by.
 * @param {Balance} balance
 * @param {Pair} pair
 */
export function helpFor({ mode, sides: [first, second], help }, pair) {
  const [own, other] = pair.sides;
  const people = mode !== "computer" && pair.mode !== "computer";
  if (mode !== pair.mode && !(people && other)) return null;
  // This browser's player may have taken a name since.
  if (sameName(second, other) && (!first || sameName(first, own))) return help;
  const swapped = sameName(first, other) && sameName(second, own);
  return swapped ? { ...help, handicap: -help.handicap } : null;
}

/**
 * @param {Game} game
 * @param {Pair} pair
 */
export function balanceOf(game, pair) {
  return balances(game).flatMap((balance) => helpFor(balance, pair) ?? [])[0];
}

/**
 * Who would play with this set-up. Null for an invitation, which anyone may take.
 * @param {Setup} setup
 * @param {Mode} mode
 * @returns {Pair | null}
 */
export function pairOf({ opponents }, mode) {
  const [other] = opponents[mode];
  if (!other || mode === "friend") return null;
  return { mode, sides: other.bot ? ["", other.bot] : [getPref("name", ""), other.name] };
}

/**
 * @param {Table} table
 * @returns {Balance | null}
 */
function balanceAt({ seats, you, aliases, next_handicap: steps, lit_cards }) {
  const [near = 0] = you;
  const [own, other] = [seats[near], seats[1 - near]];
  // A stranger has another name at each table.
  if (!own || !other || other.kind === "open" || you.length === 0 || aliases) return null;
  const help = { handicap: near === 0 ? steps : -steps, even_out: true, lit_cards };
  if (other.bot)
    return { mode: "computer", sides: ["", other.adaptive ? "match_me" : other.bot], help };
  const mode = you.length > 1 ? "device" : "friend";
  return { mode, sides: [own.name ?? "", other.name ?? ""], help };
}

/**
 * Keeps the next help of a table that evens out. If the set-up is for the same players, it follows.
 * @param {Table} table
 */
export function keepBalance(table) {
  const { game } = table;
  const balance = balanceAt(table);
  if (!balance) return;
  const others = balances(game).filter((one) => !helpFor(one, balance));
  setPref(`balances.${game}`, [balance, ...others].slice(0, MOST_KEPT));
  const setup = loadSetup(game);
  const mode = balance.mode === "computer" ? "computer" : "device";
  const pair = pairOf(setup, mode);
  const help = pair && helpFor(balance, pair);
  if (!help) return;
  setup.help[mode] = help;
  // The balance was found at this length, and would not hold in a longer match.
  if (outlastsHelp(game, setup.rules) && !outlastsHelp(game, table.rules))
    Object.assign(setup.rules, quickRules(game));
  saveSetup(game, setup);
}
