// The host's controls, which are the same on a phone and on the big screen.

import { errorText } from "../../backend/errors.js";
import * as parties from "../../backend/parties.js";
import { botsOf } from "../../games/start.js";
import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/i18n.js";
import { confirmDialog, dialog } from "../../ui/dialog.js";
import { toast } from "../../ui/feedback.js";
import { attempt, select, toggle } from "../../ui/form.js";
import { icon, iconButton } from "../../ui/icons.js";
import { botTitle, isOwnBot, isolate, nameElement } from "../../ui/names.js";
import { redraw } from "./redraw.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** @param {string} id */
async function endEarly(id) {
  const sure = await confirmDialog(t("party.end.title"), t("party.end.text"), t("party.end"));
  if (sure) await parties.order(id, "end");
}

/**
 * @param {string} id
 * @param {number} guest
 * @param {string} name
 */
async function removeGuest(id, guest, name) {
  const title = t("party.remove.title", { name: isolate(name) });
  const sure = await confirmDialog(title, t("party.remove.text"), t("party.remove"));
  if (sure) await parties.remove(id, guest);
  return sure;
}

/**
 * Start, Pause or Resume. A guest gets Start and Resume too once the host has been away for long.
 * @param {Scene} scene
 */
function mainButton({ party, you }) {
  const order = /** @type {Record<string, "start" | "pause" | "resume">} */ ({
    lobby: "start",
    running: "pause",
    paused: "resume",
  })[party.status];
  if (!order || !(you.host || (you.may_start && order !== "pause"))) return null;
  const attrs = {
    class: order === "pause" ? "button" : "button primary",
    "data-slot": "main",
    disabled: order === "start" && party.guests.length < 2,
    onclick: attempt(() => parties.order(party.id, order)),
  };
  const count = party.guests.length;
  const counted = order === "start" && count >= 2;
  const label = counted ? t("party.start_with", { count }) : t(`party.${order}`);
  return h("button", attrs, icon(order === "pause" ? "pause" : "play"), label);
}

/**
 * The guests by name, so that no row moves under the host's finger when the scores change.
 * @param {Scene} scene
 */
function guestRows({ party, you, nameOf }) {
  return party.guests
    .filter(({ id }) => id !== you.guest)
    .map(({ id }) => ({ id, name: nameOf(id) }))
    .sort((a, b) => a.name.localeCompare(b.name, language()))
    .map(({ id, name }) => {
      const remove = attempt(async () => {
        const sheet = button.closest("dialog");
        // The row is about to go, and would take the keyboard's focus with it.
        if (await removeGuest(party.id, id, name)) sheet?.querySelector("button")?.focus();
      });
      /** @type {HTMLElement} */
      const button = iconButton("close", t("party.remove.label", { name }), remove);
      button.dataset.slot = String(id);
      return h("li", null, nameElement(name), button);
    });
}

/**
 * The sheet with the bot, the names switch and the guests.
 * @param {Scene} scene
 * @returns {(scene: Scene) => void} Call it with each change.
 */
function openManaging(scene) {
  const { party } = scene;
  let saving = Promise.resolve();
  /** @param {Parameters<typeof parties.change>[1]} settings */
  const save = (settings) => {
    // Arrow keys make several choices in a row, and the server must get the last one last.
    saving = saving.then(async () => {
      try {
        await parties.change(party.id, settings);
      } catch (error) {
        sheet.close();
        toast(errorText(error));
      }
    });
  };
  /** @type {[string, string][]} */
  const bots = botsOf(party.game)
    .filter((bot) => bot !== "match_me" && !isOwnBot(bot))
    .map((bot) => [bot, botTitle(bot)]);
  const chooseBot = select([["", t("party.bot.none")], ...bots], party.bot ?? "", (bot) =>
    save({ bot: bot || null }),
  );
  const heading = h("h3");
  const list = h("ul", { class: "party-guests" });
  const sheet = dialog(
    t("party.manage"),
    h(
      "div",
      { class: "field", hidden: party.status === "over" },
      h("label", { class: "field" }, t("party.bot"), chooseBot),
      h("p", { class: "note" }, t(`party.bot.${party.format}`)),
    ),
    toggle(t("party.names"), t("party.names.note"), party.typed_names, (on) =>
      save({ typed_names: on }),
    ),
    heading,
    list,
  );
  /** @param {Scene} latest */
  const draw = (latest) => {
    if (!sheet.open) return;
    redraw(heading, t("party.players", { count: latest.party.guests.length }));
    redraw(list, guestRows(latest));
  };
  draw(scene);
  return draw;
}

export function createControls() {
  const element = h("div", { class: "actions party-controls", "data-test": "controls" });
  /** @type {Scene} */
  let scene;
  /** @type {((scene: Scene) => void) | undefined} */
  let drawSheet;
  const manage = () => {
    drawSheet = openManaging(scene);
  };
  const end = attempt(() => endEarly(scene.party.id));
  /** @type {(slot: string, glyph: string, onclick: (event: Event) => unknown) => HTMLElement} */
  const button = (slot, glyph, onclick) =>
    h("button", { class: "button", "data-slot": slot, onclick }, icon(glyph), t(`party.${slot}`));

  return {
    element,
    /** @param {Scene} latest */
    draw(latest) {
      scene = latest;
      const { party, you } = scene;
      redraw(
        element,
        mainButton(scene),
        // A name can be taken off the results afterwards too.
        you.host && button("manage", "people", manage),
        you.host && party.status !== "over" && button("end", "flag", end),
      );
      element.hidden = !element.firstChild;
      drawSheet?.(scene);
    },
  };
}
