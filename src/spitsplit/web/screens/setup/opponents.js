// The part of the set-up that says who else sits at the table.

import { config } from "../../backend/config.js";
import { botNote, botsOf, usualBot } from "../../games/start.js";
import { fill, h } from "../../lib/dom.js";
import { number, t } from "../../lib/i18n.js";
import { screenChanged } from "../../lib/press.js";
import { botFace } from "../../ui/faces.js";
import { captioned, nameInput, segmented, select } from "../../ui/form.js";
import { icon, iconButton } from "../../ui/icons.js";
import {
  botLevel,
  botName,
  botTitle,
  isOwnBot,
  nameElement,
  siblingsBefore,
} from "../../ui/names.js";

/**
 * @typedef {import("../../backend/types.js").Game} Game
 * @typedef {import("../../games/start.js").Opponent} Opponent
 * @typedef {import("../../games/start.js").Mode} Mode
 */

/** The choice of a person who shares the host's device, at a table with invitations. */
const LOCAL = "local";

/**
 * @param {Game} game
 * @param {Opponent} opponent
 * @param {() => void} onchange
 */
function levelPicker(game, opponent, onchange) {
  const note = h("p", { class: "level-note", "aria-live": "polite" });
  const describe = () =>
    fill(
      note,
      botFace(opponent.bot),
      h("span", null, h("b", null, botTitle(opponent.bot)), " ", botNote(opponent.bot)),
    );
  /** @type {[string, import("../../lib/dom.js").Child][]} */
  const choices = botsOf(game).map((bot, level) => {
    if (isOwnBot(bot)) return [bot, [botFace(bot), nameElement(botTitle(bot))]];
    if (bot === "match_me") return [bot, [botFace(bot), botLevel(bot)]];
    const digit = h("span", { "aria-hidden": true }, number(level));
    return [bot, [botFace(bot), digit, h("span", { class: "sr-only" }, botTitle(bot))]];
  });
  const picker = segmented(t("setup.level"), choices, opponent.bot, (bot) => {
    opponent.bot = bot;
    describe();
    onchange();
  });
  picker.classList.add("levels");
  // The host's bots are in the same group of choices, so that the arrow keys reach them.
  const first = botsOf(game).findIndex(isOwnBot);
  picker.children[first]?.before(h("span", { class: "host-bots" }, t("setup.host_bots")));
  describe();
  return captioned(t("setup.level"), picker, note);
}

/**
 * @param {Opponent} opponent
 * @param {number} seat
 * @param {() => void} onchange
 */
function nameField(opponent, seat, onchange) {
  const input = nameInput(opponent.name, (name) => {
    opponent.name = name;
    onchange();
  });
  return h("label", { class: "field" }, t("setup.name_of", { number: seat + 1 }), input);
}

/**
 * Split's seats: each a person or a bot, and as many as the table takes.
 * @param {Game} game
 * @param {Mode} mode
 * @param {Opponent[]} opponents
 * @param {() => void} onchange
 */
function seatList(game, mode, opponents, onchange) {
  const element = h("div", { class: "setup-fields" });
  const most = botsOf(game).filter((bot) => !isOwnBot(bot)).length;
  /** @type {[string, string][]} */
  const choices = botsOf(game).map((bot, at) => [
    bot,
    isOwnBot(bot)
      ? botTitle(bot)
      : t("setup.bot_ranked", { name: botLevel(bot), rank: at + 1, most }),
  ]);
  if (mode === "friend") choices.unshift([LOCAL, t("setup.person.device")]);
  if (mode !== "computer") choices.unshift(["", t(`setup.person.${mode}`)]);

  /** @param {number} focus The row that keeps the keyboard's place. */
  const redraw = (focus) => {
    draw();
    element.querySelectorAll("select")[Math.min(focus, opponents.length - 1)]?.focus();
    onchange();
  };
  /** @type {(opponent: Opponent, index: number) => HTMLElement} */
  const row = (opponent, index) => {
    const label = t("seat.player", { number: index + 2 });
    const typed = !opponent.bot && (mode === "device" || opponent.local);
    const sibling = siblingsBefore(opponents, index);
    const about = () =>
      h("span", null, h("b", null, botName(opponent.bot, sibling)), " ", botNote(opponent.bot));
    const detail = h(
      "div",
      { class: "seat-detail" },
      opponent.bot && h("span", { class: "note" }, botFace(opponent.bot, sibling), about()),
      typed && nameField(opponent, index + 1, onchange),
    );
    const kind = select(choices, opponent.local ? LOCAL : opponent.bot, (choice) => {
      opponent.local = choice === LOCAL;
      opponent.bot = opponent.local ? "" : choice;
      // The bots in later rows may now have other names.
      redraw(index);
    });
    const hosted = [...kind.options].filter(({ value }) => isOwnBot(value));
    const chosen = kind.value;
    if (hosted.length > 0) kind.append(h("optgroup", { label: t("setup.host_bots") }, hosted));
    kind.value = chosen;
    const remove = iconButton("close", t("setup.remove", { number: index + 2 }), () => {
      opponents.splice(index, 1);
      redraw(index);
      screenChanged();
    });
    remove.hidden = opponents.length === 1;
    return h(
      "div",
      { class: "seat-row" },
      h("label", { class: "field" }, label, kind),
      remove,
      detail,
    );
  };
  const onclick = () => {
    const bot = mode === "computer" ? (opponents.at(-1)?.bot ?? usualBot(game)) : "";
    redraw(opponents.push({ bot, name: "" }));
  };
  const add = h(
    "button",
    { class: "button", type: "button", onclick },
    icon("plus"),
    t("setup.add"),
  );
  const draw = () =>
    fill(element, opponents.map(row), opponents.length + 1 < config.games[game].seats[1] && add);
  draw();
  return element;
}

/**
 * @param {Game} game
 * @param {Mode} mode
 * @param {Opponent[]} opponents Changed in place.
 * @param {() => void} onchange
 */
export function opponentFields(game, mode, opponents, onchange) {
  const [first] = opponents;
  if (game === "split" || !first) return seatList(game, mode, opponents, onchange);
  if (mode === "computer") return levelPicker(game, first, onchange);
  return mode === "device" ? nameField(first, 1, onchange) : null;
}
