// The words for how a match came out. The server works the result out; the page only tells it.

import { rich, t } from "../lib/i18n.js";
import { names } from "./names.js";

/**
 * @typedef {import("./names.js").Seats} Seats
 * @typedef {(string | Node)[]} Sentence
 * @typedef {import("../backend/types.js").Outcome} Outcome
 * @typedef {import("../backend/types.js").MatchResult} MatchResult
 */

/**
 * @param {MatchResult} result
 * @param {Outcome} wanted
 */
export function seatsWith({ outcomes }, wanted) {
  return outcomes.flatMap((outcome, seat) => (outcome === wanted ? [seat] : []));
}

/**
 * Whether `seat` won with no stand-in's help.
 * @param {MatchResult} result
 * @param {number} seat
 */
export function isOwnWin({ outcomes, stand_ins }, seat) {
  return outcomes[seat] === "win" && !stand_ins.includes(seat);
}

/** @type {(you: number[], seat: number) => boolean} */
const isOnly = (you, seat) => you.length === 1 && you[0] === seat;

/**
 * Who won, such as "You win!", "Bo wins" or "It's a draw".
 * @param {MatchResult} result
 * @param {Seats} seats
 * @param {number[]} you The reader's seats. Someone with exactly one is spoken to as "you".
 * @returns {Sentence}
 */
export function resultTitle(result, seats, you = []) {
  const [winner] = seatsWith(result, "win");
  if (winner === undefined) {
    const tied = seatsWith(result, "draw");
    if (tied.length === seats.length) return [t("result.draw")];
    return rich("result.tie", { names: names(seats, tied) });
  }
  const own = isOwnWin(result, winner);
  if (isOnly(you, winner)) return [t(own ? "result.you_win" : "result.your_stand_in_wins")];
  return rich(own ? "result.winner" : "result.stand_in_wins", { name: names(seats, [winner]) });
}

/**
 * What else the reader should know: who resigned or was away too long, and for whom a bot played.
 * @param {MatchResult} result
 * @param {Seats} seats
 * @param {number[]} you
 * @returns {Sentence[]} None for a match that its own players played to the end.
 */
export function resultNotes(result, seats, you = []) {
  /** @type {(what: string, about: number[]) => Sentence[]} */
  const say = (what, about) => {
    const others = about.filter((seat) => !isOnly(you, seat));
    const notes = others.length < about.length ? [rich(`result.you.${what}`, {})] : [];
    if (others.length) notes.push(rich(`result.other.${what}`, { name: names(seats, others) }));
    return notes;
  };
  const quit = result.ending === "played" ? [] : seatsWith(result, "loss");
  return [
    ...say(result.ending === "away" ? "stayed_away" : "resigned", quit),
    ...say(
      "stand_in",
      result.stand_ins.filter((seat) => !seats[seat]?.bot),
    ),
    ...say(
      "failed",
      result.stand_ins.filter((seat) => seats[seat]?.bot),
    ),
  ];
}
