// The sheets that open from the bar.

import { h } from "../core/dom.js";
import { attempt } from "../core/form.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { confirmDialog, dialog, icon, isolate, seatName } from "../core/ui.js";
import { quickStart } from "../front/start.js";
import { pastCap, pingText } from "./bar.js";
import { invitation } from "./invite.js";
import { isRace, others } from "./seats.js";

/** @typedef {import("../core/types.js").Table} Table */

/** Makes the sheet that was opened last one under which the board takes no input. */
function cover() {
  document.querySelector("body > dialog:last-of-type")?.classList.add("covering");
}

/**
 * @param {string} title
 * @param {import("../core/dom.js").Child[]} children
 */
function covering(title, ...children) {
  const sheet = dialog(title, ...children);
  cover();
  return sheet;
}

async function openKeys() {
  await (await import("../race/keys-dialog.js")).openKeySettings();
  cover();
}

/** @param {Table} table */
export async function openRules(table) {
  const { howToPlay, rulesInForce } = await import("../rules/explain.js");
  const sheet = covering(
    t("rules.of_game", { game: t(`game.${table.game}`) }),
    h("h3", null, t("rules.in_force")),
    rulesInForce(table),
    await howToPlay(table.game, table.rules, "h3"),
  );
  return sheet;
}

/**
 * @param {Table} table
 * @param {import("../core/types.js").Pings} pings
 */
export function openLine(table, pings) {
  const slow = pastCap(pings);
  const rows = table.seats.flatMap((_, seat) => [
    h("dt", null, h("bdi", null, seatName(table.seats, seat))),
    h("dd", null, slow.includes(seat) && icon("warning"), " ", pingText(pings.ms[seat])),
  ]);
  covering(
    t("line.title"),
    h("dl", { class: "line-trips" }, rows),
    h("p", null, t("line.explained")),
    h("p", { class: slow.length ? "problem" : "muted" }, t("line.cap", { cap: pings.cap })),
  );
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {(seat: number) => void} resign
 */
async function confirmResign(table, seat, resign) {
  const text = t("menu.resign.text", { name: isolate(seatName(table.seats, 1 - seat)) });
  const answer = confirmDialog(t("menu.resign.title"), text, t("menu.resign"));
  cover();
  if (await answer) resign(seat);
}

async function confirmLeave() {
  const answer = confirmDialog(t("menu.leave.title"), t("menu.leave.text"), t("menu.leave"));
  cover();
  if (await answer) navigate("");
}

/**
 * @param {Table | null} table
 * @param {((seat: number) => void) | null} resign Given while resigning is possible.
 */
export function openMenu(table, resign) {
  /** @type {(name: string, label: string, work: () => unknown) => HTMLElement} */
  const item = (name, label, work) => {
    const onclick = attempt(async () => {
      await work();
      sheet.close();
    });
    return h("button", { class: "button quiet", onclick }, icon(name), label);
  };
  const items = [];
  if (table?.guide) items.push(item("play", t("guide_exit.play"), () => quickStart(table.game)));
  if (table) items.push(item("rules", t("table.rules"), () => openRules(table)));
  items.push(
    item("settings", t("settings.title"), async () =>
      (await import("../core/settings.js")).openSettings(),
    ),
  );
  if (table?.you.length && isRace(table)) items.push(item("keys", t("settings.keys"), openKeys));
  if (table?.match && !table.guide) {
    items.push(item("eye", t("menu.invite"), () => covering(t("menu.invite"), invitation(table))));
  }
  if (table && resign) {
    for (const seat of table.you) {
      const name = isolate(seatName(table.seats, seat));
      const label = table.you.length > 1 ? t("menu.resign.as", { name }) : t("menu.resign");
      items.push(item("flag", label, () => void confirmResign(table, seat, resign)));
    }
  }
  // Walking away from a race against a person starts the clock to their claim.
  const atStake = table && resign && isRace(table) && table.you.length && others(table).length;
  const home = atStake
    ? item("home", t("app.home"), () => void confirmLeave())
    : h("a", { class: "button quiet", href: "./" }, icon("home"), t("app.home"));
  const sheet = covering(t("table.menu"), h("div", { class: "menu" }, items, home));
}
