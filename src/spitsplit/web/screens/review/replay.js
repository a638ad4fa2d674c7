// Turns a review's frames back into the states that a board is used to.

import { h } from "../../lib/dom.js";
import { rich, t } from "../../lib/i18n.js";
import { seatName } from "../../ui/names.js";

/** @import { State, Status, Table } from "../../backend/types.js" */
/** @import { Frame, Review } from "./types.js" */

/** @type {Record<string, Status>} By phase. */
const STATUS = { take: "taking", deal: "round_over", over: "over" };

export class Replay {
  /** @type {Record<string, any>[]} A spectator's view at each frame. */
  #public = [];

  /**
   * @param {Review} review It has at least one frame.
   * @param {number[]} you The seats that were played in this browser.
   */
  constructor(review, you) {
    this.review = review;
    this.you = you;
    const [seat = -1] = you;
    /**
     * The seat that is called "You". As at the table, that is a seat with no name, if this browser
     * played no other.
     */
    this.reader = you.length === 1 && review.players[seat]?.name === "" ? seat : undefined;
    this.last = review.frames.length - 1;
    /** @type {number[]} The frame of each deal. */
    this.deals = [];
    /** @type {Record<string, any>} */
    let view = { game: review.game };
    for (const [index, frame] of review.frames.entries()) {
      view = { ...view, ...frame.changed };
      for (const [key, item] of Object.entries(frame.grown ?? {})) view[key] = [...view[key], item];
      this.#public.push(view);
      if (frame.event.type === "deal") this.deals.push(index);
    }
  }

  /** @param {number} index */
  frame(index) {
    return /** @type {Frame} */ (this.review.frames[index]);
  }

  /**
   * @param {number} index
   * @param {number} [seat]
   * @returns {any}
   */
  view(index, seat = 0) {
    return { ...this.#public[index], ...this.frame(index).own[seat] };
  }

  /**
   * @param {number} index
   * @param {boolean} moving Whether the board shows the frame before, and may animate the change.
   * @returns {State}
   */
  state(index, moving) {
    const { players, rounds, resigned } = this.review;
    const frame = this.frame(index);
    return {
      status: STATUS[this.view(index).phase] ?? "playing",
      seq: index + 1,
      views: players.map((_, seat) => this.view(index, seat)),
      rounds: rounds.slice(0, frame.rounds),
      events: moving ? [frame.event] : [],
      resigned: index === this.last ? resigned : null,
      ...this.#automatic(index),
    };
  }

  /**
   * What was done for a player in this round so far, as a table's state tells it.
   * @param {number} index
   */
  #automatic(index) {
    const deal = this.deals.findLast((frame) => frame <= index);
    const round = this.review.frames.slice(deal, index + 1);
    const moves = round.filter(({ event }) => event.type === "draw" || event.type === "discard");
    return {
      auto_take: round.some(({ event, automatic }) => automatic && event.type === "take"),
      stand_in_moves: moves.flatMap(({ automatic }, move) => (automatic ? [move] : [])),
    };
  }

  /** @returns {Table} A table at which nobody sits but the seat that is called "You". */
  table() {
    const { game, rules, players } = this.review;
    const seats = players.map(({ name, bot = null }) => {
      const kind = bot ? /** @type {const} */ ("bot") : /** @type {const} */ ("person");
      return { kind, name, bot, adaptive: false, wins: 0, rematch: false };
    });
    const address = { id: "", code: "", link: "", match: null, commitment: null };
    const flags = {
      relaxed: false,
      guide: false,
      listed: false,
      host: false,
      host_seat: null,
      host_ms: null,
      started: true,
      closed: false,
      removed: false,
      offer: null,
      lit_cards: false,
      even_out: false,
      next_handicap: 0,
      evened_handicap: 0,
    };
    const numbers = { protocol: 1, watchers: 0, locks: [], lock_reset: 0, grace: 0 };
    const you = this.reader === undefined ? [] : [this.reader];
    return { type: "table", game, rules, seats, you, ...address, ...flags, ...numbers };
  }

  /** @param {number} seat */
  nameText(seat) {
    return seat === this.reader ? t("seat.you") : seatName(this.review.players, seat);
  }

  /** @param {number} seat */
  name(seat) {
    return h("bdi", null, this.nameText(seat));
  }

  /**
   * A sentence about a player. The text has `{name}`, and a second form that speaks to the reader.
   * @param {number} seat
   * @param {string} key
   * @param {Parameters<typeof rich>[1]} [params]
   */
  say(seat, key, params) {
    return rich(seat === this.reader ? `${key}.you` : key, { ...params, name: this.name(seat) });
  }

  /**
   * The time of a frame as minutes and seconds, without the pauses.
   * @param {number} index
   */
  clock(index) {
    const seconds = Math.floor(this.frame(index).ms / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
