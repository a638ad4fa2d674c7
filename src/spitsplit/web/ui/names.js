// What to call players and bots, on every screen.

import { h } from "../lib/dom.js";
import { hasText, language, t } from "../lib/i18n.js";

/** @typedef {Parameters<typeof seatName>[0]} Seats */

/** @param {string} bot A name in the protocol, such as `level3`, `greedy` or `random@600`. */
export const botKind = (bot) => bot.replace(/@.*/, "");

/** @param {string} bot Whether it is one that a user wrote, such as `my_bot:Runner`. */
export const isOwnBot = (bot) => bot.includes(":");

/**
 * How well a bot plays: "Level 3", "Greedy". An own bot has only its module's name.
 * @param {string} bot
 */
export function botLevel(bot) {
  const kind = botKind(bot);
  const level = kind.match(/^level(\d+)$/);
  if (level) return t("bot.level", { level: Number(level[1]) });
  return hasText(`bot.name.${kind}`) ? t(`bot.name.${kind}`) : bot.replace(/:.*/, "");
}

/**
 * A bot's own name: "Bramble". It is one word, so it can't be taken for a person's generated name.
 * @param {string} bot
 * @param {number} [sibling] How many of the same bot sit before it. Split's have a name for each.
 */
export function botName(bot, sibling = 0) {
  const key = `bot.character.${botKind(bot)}`;
  const family = hasText(key) ? t(key).split(", ") : [];
  return family[sibling] ?? family[0] ?? bot.replace(/.*:/, "");
}

/**
 * Both, for wherever a bot is chosen: "Bramble (Level 3)".
 * @param {string} bot
 * @param {number} [sibling]
 */
export const botTitle = (bot, sibling = 0) => withLevel(botName(bot, sibling), bot);

/**
 * @param {string} name
 * @param {string} bot
 */
function withLevel(name, bot) {
  const level = botLevel(bot);
  // A line may break before "(Level 3)", but not inside it.
  return level === name ? name : t("bot.title", { name, level: level.replaceAll(" ", "\u00a0") });
}

/**
 * How many earlier seats hold the same bot as this one.
 * @param {Seats} seats
 * @param {number} seat
 */
export const siblingsBefore = (seats, seat) =>
  seats.slice(0, seat).filter(({ bot }) => bot === seats[seat]?.bot).length;

/**
 * A person's name. A generated one, such as "Brave Otter", is put into the reader's language.
 * @param {string} name
 */
export function personName(name) {
  const words = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/.exec(name) ?? [];
  const [, first, second] = words.map((word) => word.toLowerCase());
  const [quality, animal] = [`alias.quality.${first}`, `alias.animal.${second}`];
  if (!hasText(quality) || !hasText(animal)) return tidyName(name);
  return t("alias.name", { quality: t(quality), animal: t(animal) });
}

/**
 * A name inside a sentence, kept from reordering the words around it.
 * @param {string} name
 */
export const isolate = (name) => `\u2068${name}\u2069`;

/**
 * A stored name as it is shown: with single spaces, and on one letter no more than three accents,
 * or eight marks in all, which is what the server takes of a new name.
 * @param {string} name
 */
function tidyName(name) {
  const tidy = name
    .normalize("NFC")
    .replace(/[\s\u2800]+/gu, " ")
    .replace(/((?:\p{Cf}*\p{M}){8})(?:\p{Cf}*\p{M})+/gu, "$1")
    .replace(/((?:\p{Cf}*[\u0300-\u036f]){3})(?:\p{Cf}*[\u0300-\u036f])+/gu, "$1")
    .trim();
  return looksOf(tidy) ? tidy : "";
}

/**
 * Two names that look alike on screen give the same string.
 * @param {string} name
 */
function looksOf(name) {
  const visible = name.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return visible.normalize("NFKC").replace(/\s+/gu, " ").trim();
}

/**
 * A name as an element that keeps to one line, and that page translation leaves alone.
 * @param {string} name
 */
export function nameElement(name) {
  return h("bdi", { class: "player-name", translate: "no" }, tidyName(name));
}

/**
 * What to call a seat, on every screen. Namesakes at a table, people or bots, are numbered.
 * @param {{name?: string | null, bot?: string | null, kind?: string}[]} seats
 * @param {number} seat
 */
export function seatName(seats, seat) {
  if (seats[seat]?.kind === "open") return t("seat.free");
  return seatNames(seats)[seat] ?? t("seat.player", { number: seat + 1 });
}

/**
 * A seat's name, and a bot's level with it, for lists that show no faces.
 * @param {Seats} seats
 * @param {number} seat
 */
export function seatTitle(seats, seat) {
  const bot = seats[seat]?.bot;
  return bot ? withLevel(seatName(seats, seat), bot) : seatName(seats, seat);
}

/**
 * The names of all seats at once. A free seat's is empty.
 * @param {Seats} seats
 */
export function seatNames(seats) {
  const names = seats.map(({ name, bot, kind }, index) => {
    if (kind === "open") return "";
    const unnamed = bot
      ? botName(bot, siblingsBefore(seats, index))
      : t("seat.player", { number: index + 1 });
    return personName(name ?? "") || unnamed;
  });
  return numberNamesakes(names);
}

/**
 * Gives each name that looks like another, or like the reader's own "You", the first free number.
 * @param {string[]} names
 */
function numberNamesakes(names) {
  const taken = [...names, t("seat.you")].map(looksOf);
  return names.map((name, index) => {
    if (!name || taken.filter((other) => other === taken[index]).length === 1) return name;
    for (let number = 1; ; number++) {
      const numbered = t("seat.numbered", { name, number });
      if (taken.includes(looksOf(numbered))) continue;
      taken.push(looksOf(numbered));
      return numbered;
    }
  });
}

/**
 * "Ada and Bo", each name isolated so that its script can't reorder the sentence around it.
 * @param {Seats} seats
 * @param {number[]} which
 */
export function names(seats, which, nameOf = seatName) {
  const parts = new Intl.ListFormat(language()).formatToParts(
    which.map((seat) => nameOf(seats, seat)),
  );
  return h(
    "span",
    null,
    parts.map(({ type, value }) =>
      type === "element" ? h("bdi", { translate: "no" }, value) : value,
    ),
  );
}
