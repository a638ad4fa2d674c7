// The set-up that this browser remembers for each game, and the making of a table from it.

import { config } from "../backend/config.js";
import * as backend from "../backend/index.js";
import { hasText, t } from "../lib/i18n.js";
import { getPref, setPref } from "../lib/prefs.js";
import { currentPath, holdReload, navigate, preloadScreen } from "../lib/router.js";
import { isOwnBot } from "../ui/names.js";
import { loadBoard } from "./registry.js";
import { quickRules } from "./rules/lengths.js";
import { validRules } from "./rules/options.js";

/**
 * @typedef {import("../backend/types.js").Game} Game
 * @typedef {"computer" | "friend" | "device"} Mode
 * @typedef {{bot: string, name: string, local?: boolean}} Opponent A person if `bot` is empty. At a
 *   table with invitations, a `local` one shares the host's device.
 * @typedef {{handicap: number, even_out: boolean, lit_cards: boolean}} Help As in the protocol.
 * @typedef {object} Setup
 * @property {import("../backend/types.js").Rules} rules
 * @property {Record<Mode, Opponent[]>} opponents
 * @property {Record<Mode, Help>} help One for each way to play, since the opponents differ.
 * @property {boolean} relaxed
 * @property {boolean} relaxedWithFriends Kept apart, so that practice never changes an invitation.
 * @property {boolean} listed
 */

/** The ways to play that this home offers. @type {Mode[]} */
export const MODES = backend.reachesFriends
  ? ["computer", "friend", "device"]
  : ["computer", "device"];

/**
 * The bots to offer: the ladder, weakest first, and then the host's own.
 * @param {Game} game
 */
export function botsOf(game) {
  const { bots } = config.games[game];
  return game === "split"
    ? bots
    : ["match_me", ...bots.filter((bot) => bot.startsWith("level") || isOwnBot(bot))];
}

/**
 * What a bot is like to play against.
 * @param {string} bot
 */
export function botNote(bot) {
  if (isOwnBot(bot)) return t("bot.note.hosted");
  return hasText(`bot.note.${bot}`) ? t(`bot.note.${bot}`) : "";
}

/** What listing a table means on this server. */
export function listingNote() {
  return config.typed_names ? t("setup.note.listed") : t("setup.note.listed_aliases");
}

/**
 * The bot that a newcomer meets.
 * @param {Game} game
 */
export function usualBot(game) {
  const bots = botsOf(game);
  return bots.find((bot) => bot === "greedy") ?? bots[0] ?? "random";
}

/**
 * The given help as far as `game` allows it, and else none.
 * @param {Game} game
 * @param {Partial<Help> | null} [help]
 * @returns {Help}
 */
export function validHelp(game, help) {
  const most = config.games[game].handicap_cards.length;
  const steps = help?.handicap ?? 0;
  return {
    handicap: Number.isInteger(steps) && Math.abs(steps) <= most ? steps : 0,
    even_out: most > 0 && help?.even_out === true,
    lit_cards: most > 0 && help?.lit_cards === true,
  };
}

/**
 * The fields of a request for a table or a rematch with these rules and this help.
 * @param {import("../backend/types.js").Rules} rules
 * @param {Help} help
 */
export function withHelp({ handicap: _, ...rules }, { handicap, ...switches }) {
  return { rules: handicap ? { ...rules, handicap } : rules, ...switches };
}

/**
 * The remembered set-up. Any choice that is no longer allowed is replaced by its default.
 * @param {Game} game
 * @returns {Setup}
 */
export function loadSetup(game) {
  /** @type {Partial<Setup>} */
  const saved = getPref(`setup.${game}`, {});
  const most = config.games[game].seats[1] - 1;
  /** @type {(mode: Mode, bots: string[]) => Opponent[]} */
  const opponents = (mode, bots) => {
    const list = saved.opponents?.[mode];
    const allowed = mode === "computer" ? botsOf(game) : ["", ...botsOf(game)];
    const valid = (/** @type {Opponent} */ one) =>
      allowed.includes(one?.bot) && typeof one.name === "string";
    if (Array.isArray(list) && list.length > 0 && list.length <= most && list.every(valid))
      return list;
    return bots.slice(0, most).map((bot) => ({ bot, name: "" }));
  };
  return {
    // A full Spit can take twenty minutes, which is too long for a first match.
    rules: validRules(game, saved.rules ?? quickRules(game)),
    opponents: {
      computer: opponents("computer", [usualBot(game), usualBot(game)]),
      friend: opponents("friend", [""]),
      device: opponents("device", [""]),
    },
    help: {
      computer: validHelp(game, saved.help?.computer),
      // Anyone may take an invitation, so it never starts with the help that the last guest had.
      friend: validHelp(game),
      device: validHelp(game, saved.help?.device),
    },
    relaxed: saved.relaxed === true,
    relaxedWithFriends: saved.relaxedWithFriends === true,
    listed: saved.listed === true,
  };
}

/**
 * @param {Game} game
 * @param {Setup} setup
 */
export function saveSetup(game, setup) {
  setPref(`setup.${game}`, setup);
}

function me() {
  return { kind: "me", name: getPref("name", "") };
}

let creating = false;

/**
 * Creates a table and opens it. A press on another game meanwhile does nothing.
 * @param {{game: Game, [key: string]: unknown}} body As docs/protocol.md describes it.
 */
export async function startTable(body) {
  if (creating) return;
  creating = true;
  const from = currentPath();
  // After an upgrade the imports below would reload the page before the table's id has come.
  const endHold = holdReload();
  const answer = backend.createTable(body);
  // The table's modules are fetched while the request is out. The table screen reports any failure.
  Promise.allSettled([preloadScreen("t/:id"), loadBoard(body.game)]);
  try {
    const { id } = await answer;
    if (currentPath() === from) await navigate(`t/${id}`);
    // The player has opened another screen meanwhile, and will never see this table.
    else backend.discardTable(id).catch(() => {});
  } finally {
    creating = false;
    endHold();
  }
}

/**
 * @param {Game} game
 * @param {Mode} [mode]
 * @param {Setup} [setup]
 */
export function quickStart(game, mode = "computer", setup = loadSetup(game)) {
  const seats = setup.opponents[mode].map(({ bot, name, local }) => {
    if (bot) return { kind: "bot", bot };
    return mode === "device" || local ? { kind: "me", name } : { kind: "open" };
  });
  const open = seats.some((seat) => seat.kind === "open");
  return startTable({
    game,
    ...withHelp(setup.rules, setup.help[mode]),
    seats: [me(), ...seats],
    relaxed: mode === "friend" ? setup.relaxedWithFriends : setup.relaxed && game !== "split",
    listed: setup.listed && open,
  });
}

/**
 * The guided round. The server picks its rules and its bot.
 * @param {Game} game
 */
export function startGuide(game) {
  return startTable({ game, guide: true, seats: [me(), { kind: "bot", bot: "random" }] });
}

/**
 * A try at the deal of `day`, or the one that is under way. The server picks its rules and its bot.
 * @param {Game} game
 * @param {string} day
 */
export function startDaily(game, day) {
  return startTable({ game, daily: day, seats: [me()] });
}
