// Tells a player what has changed for them: by a toast, and while the tab is hidden by its title
// and a sound.

import { isRace, others } from "../../games/seats.js";
import { t } from "../../lib/i18n.js";
import { setTitle } from "../../shell/page.js";
import { cue, toast } from "../../ui/feedback.js";
import { isolate, seatName } from "../../ui/names.js";

/**
 * @typedef {import("../../backend/types.js").Table} Table
 * @typedef {import("../../backend/types.js").State} State
 */

/**
 * What the table needs from this player, if anything.
 * @param {Table} table
 * @param {State | null} state
 */
function wanted(table, state) {
  const [seat] = table.you;
  if (table.closed) return t("notice.title.closed");
  if (seat === undefined || !state || state.stand_ins?.includes(seat)) return "";
  const { status, ready, views } = state;
  if (status === "over") {
    const asked = others(table).some((other) => table.seats[other]?.rematch);
    return asked && !table.seats[seat]?.rematch ? t("alert.rematch") : "";
  }
  if (status === "waiting" || (status === "round_over" && !isRace(table))) {
    return ready?.includes(seat) ? "" : t("alert.ready");
  }
  if (status === "paused") return state.pause?.claim_ms === 0 ? t("notice.claim") : "";
  // A race between devices goes on although nobody looks.
  if (isRace(table)) return others(table).length ? t("alert.playing") : "";
  const [view] = views;
  return view?.game === "split" && table.you.includes(view.turn) ? t("alert.turn") : "";
}

/**
 * The first seat that another person has taken since `before`.
 * @param {Table} before
 * @param {Table} table
 */
function newcomer(before, table) {
  return others(table).find((seat) => before.seats[seat]?.kind === "open");
}

export class Alerts {
  /** The latest news that came while the tab was hidden. */
  #unread = "";
  #title = "";
  /** The match and seat of each bot whose stand-in has been announced. */
  #replaced = new Set();

  /**
   * @param {Table | null} before
   * @param {Table} table
   */
  tableChanged(before, table) {
    if (!before?.you.length || table.closed) return;
    const seat = newcomer(before, table);
    if (table.you.length === 0) this.#tell(t(table.removed ? "error.removed" : "lobby.unseated"));
    else if (table.host && !before.host) this.#tell(t("alert.host"));
    else if (seat !== undefined) {
      this.#unread = t("alert.sat_down", { name: isolate(seatName(table.seats, seat)) });
      if (!document.hidden) cue("turn");
    }
  }

  /**
   * Call when the table, the state or the tab's visibility has changed.
   * @param {Table} table
   * @param {State | null} state
   */
  update(table, state) {
    for (const seat of state?.status === "over" ? [] : (state?.stand_ins ?? [])) {
      const key = `${table.match} ${seat}`;
      if (!table.seats[seat]?.bot || this.#replaced.has(key)) continue;
      this.#replaced.add(key);
      toast(t("alert.bot_replaced", { name: isolate(seatName(table.seats, seat)) }));
    }
    if (!document.hidden) this.#unread = "";
    // Once the cards are dealt, the match matters more than who came.
    if (state && state.status !== "waiting" && wanted(table, state)) this.#unread = "";
    const call = document.hidden ? this.#unread || wanted(table, state) : "";
    const title = call ? t("alert.title", { call }) : t(`game.${table.game}`);
    if (title === this.#title) return;
    this.#title = title;
    setTitle(title);
    // Split's board has its own sound for a turn.
    if (call && call !== t("alert.turn")) cue("turn");
  }

  /** @param {string} text */
  #tell(text) {
    this.#unread = text;
    toast(text);
  }
}
