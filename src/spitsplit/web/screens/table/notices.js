// Decides what, if anything, stands between the player and the cards. overlay.js draws it.

import { config } from "../../backend/config.js";
import { ApiError, errorText } from "../../backend/errors.js";
import { reachesFriends } from "../../backend/index.js";
import { isAlone, isRace, others } from "../../games/seats.js";
import { rich, t } from "../../lib/i18n.js";
import { names } from "../../ui/names.js";
import { handoverText } from "./host.js";

/**
 * @typedef {import("../../backend/types.js").Table} Table
 * @typedef {import("../../backend/types.js").State} State
 * @typedef {"take" | "resume" | "claim" | "leave" | "unseat" | "find_seat" | "new_table"} Act
 * @typedef {object} Notice
 * @property {string} kind
 * @property {string} icon
 * @property {import("../../lib/dom.js").Child} title
 * @property {string} [text]
 * @property {[act: Act, label: string][]} [actions] The first is the main one.
 * @property {"cover" | "dim" | "strip"} look `cover` hides the cards, so a pause gains nothing.
 * @property {boolean} [passive] What lies under it can still be used.
 * @property {boolean} [home] It may last, so it offers the way to the front page.
 * @property {number | null} [claimMs] Time until the win may be claimed.
 * @property {number} [resumeMs] Time until play goes on.
 * @property {() => string} [clock] Any other words that count down.
 */

/**
 * @param {import("../../backend/connection.js").Connection} connection
 * @param {Table | null} table
 * @param {State | null} state
 * @param {boolean} unsaved Whether the server has reported that it can't save.
 * @returns {Notice | null}
 */
export function noticeFor({ status, reason }, table, state, unsaved) {
  const look = table?.match && isRace(table) ? "cover" : "dim";
  if (table?.closed) {
    // A result stays readable, and says so itself.
    if (state?.status === "over") return null;
    /** @type {Notice["actions"]} */
    const actions = [["new_table", t("notice.new_table")]];
    return { ...plain("closed", "lock"), look: "cover", actions, home: true };
  }
  // A problem with the connection matters more than the table's last state.
  if (status === "elsewhere") {
    /** @type {Notice["actions"]} */
    const actions = [["take", t("notice.elsewhere.take")]];
    return { ...plain("elsewhere", "device"), look: "cover", actions, home: true };
  }
  // A guest may take a seat even when there is no room to watch.
  const choosing = table?.match === null && table.you.length === 0;
  if (status === "refused" && !choosing) {
    const refused = { kind: "refused", text: errorText(new ApiError(reason)), home: true };
    // A server is short of room. A device can't use its storage.
    if (reachesFriends)
      return { ...refused, look, icon: "clock", title: t("notice.title.refused") };
    return { ...refused, look, icon: "warning", title: t("notice.title.unopened") };
  }
  if (status === "down") {
    if (!table) return { ...plain("unreached", "offline"), look, home: true };
    const cutOff = { kind: "cut_off", icon: "offline", title: t("notice.title.cut_off") };
    // A result stays readable.
    if (state?.status === "over") return { ...cutOff, look: "strip", passive: true };
    return { ...cutOff, text: cutOffText(table, state), look, home: true };
  }
  return table && state && state.status !== "over" ? tableNotice(table, state, unsaved) : null;
}

/**
 * What a lost connection means for this player.
 * @param {Table} table
 * @param {State | null} state
 */
function cutOffText(table, state) {
  const playing = table.you.length > 0 && state && state.status !== "waiting";
  if (!playing) return t("notice.text.cut_off.plain");
  if (isAlone(table)) return t("notice.text.cut_off");
  return isRace(table) ? t("notice.text.cut_off.race") : t("notice.text.cut_off.split");
}

/**
 * @param {Table} table
 * @param {State} state
 * @param {boolean} unsaved
 * @returns {Notice | null}
 */
function tableNotice(table, state, unsaved) {
  const look = isRace(table) ? "cover" : "dim";
  if (unsaved || state.pause?.reason === "storage") {
    const text = t(config.home === "device" ? "notice.text.storage_device" : "notice.text.storage");
    return { ...plain("storage", "warning"), text, look, home: true };
  }
  if (state.status === "waiting") return waiting(table, state);
  if (state.status === "paused") return { ...paused(table, state), look };
  if (state.countdown?.reason === "resume") {
    const title = t("notice.title.resume");
    const claimMs = table.you.length > 0 && state.pause?.claim_ms === 0 ? 0 : null;
    const resumeMs = state.countdown.ms;
    return { kind: "resume", icon: "play", look: "strip", title, resumeMs, claimMs };
  }
  if (table.you.some((seat) => state.stand_ins?.includes(seat))) {
    /** @type {Notice["actions"]} */
    const actions = [["resume", t("notice.stand_in.back")]];
    return { ...plain("stand_in", "bot"), look: "dim", actions };
  }
  return null;
}

/**
 * @param {string} kind
 * @param {string} icon
 */
function plain(kind, icon) {
  return { kind, icon, title: t(`notice.title.${kind}`), text: t(`notice.text.${kind}`) };
}

/**
 * The seats of the other people for whom the deal is waiting.
 * @param {Table} table
 * @param {State} state
 */
export function lateSeats(table, { ready, away }) {
  return others(table).filter((seat) => !ready?.includes(seat) || away?.includes(seat));
}

/**
 * A watcher may be the missing player, in another browser.
 * @returns {[Act, string]}
 */
function findSeat() {
  return ["find_seat", t("move.help.title")];
}

/**
 * @param {Table} table
 * @param {State} state
 * @returns {Notice | null}
 */
function waiting(table, state) {
  const late = lateSeats(table, state);
  const loading = table.seats.flatMap(({ bot }, seat) =>
    bot && !state.ready?.includes(seat) ? [seat] : [],
  );
  const awaited = late.length > 0 ? late : loading;
  if (awaited.length === 0) return null;
  const title = rich("notice.title.waiting", { names: names(table.seats, awaited) });
  const waits = { kind: "waiting", icon: "clock", title, home: true };
  if (late.length === 0) return { ...waits, look: "cover", text: t("notice.text.bot_loading") };
  /** @type {Notice["actions"]} */
  const actions = [];
  if (table.host) actions.push(["unseat", t("notice.unseat")]);
  else actions.push(table.you.length > 0 ? ["leave", t("lobby.leave")] : findSeat());
  return {
    ...waits,
    look: "cover",
    text: t("notice.text.waiting"),
    clock: () => handoverText(table),
    actions,
  };
}

/**
 * @param {Table} table
 * @param {State} state
 * @returns {Omit<Notice, "look">}
 */
function paused(table, { pause, away }) {
  const seated = table.you.length > 0;
  if (pause?.reason === "away") {
    const missing = others(table).filter((seat) => away?.includes(seat));
    if (missing.length === 0) return plain("asked", "pause");
    const title = rich("notice.title.waiting", { names: names(table.seats, missing) });
    const claimMs = seated ? pause.claim_ms : null;
    const ways = { claimMs, actions: seated ? [] : [findSeat()], home: !seated };
    return { kind: "away", icon: "offline", title, text: t("notice.text.away"), ...ways };
  }
  const asleep = pause?.reason === "asleep";
  const agreed = !asleep && !isAlone(table);
  return {
    ...(asleep ? plain("asleep", "moon") : plain("asked", "pause")),
    ...(agreed && { text: t("pause.text") }),
    home: !seated,
    actions: seated ? [["resume", t("notice.resume")]] : [],
  };
}
