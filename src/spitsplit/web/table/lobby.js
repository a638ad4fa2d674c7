// A table with free seats: the invitation for those who sit, the offer of a seat for the rest.

import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { announce } from "../core/feedback.js";
import { attempt, ownNameField } from "../core/form.js";
import { rich, t } from "../core/i18n.js";
import { getPref } from "../core/prefs.js";
import { icon, iconButton, seatName } from "../core/ui.js";
import { rulesInForce } from "../rules/explain.js";
import { names } from "./seats.js";

/** @typedef {import("../core/types.js").Table} Table */

/** @type {Record<string, string>} */
const SEAT_ICONS = { person: "person", bot: "bot", open: "clock" };

/** @param {Table} table */
function seatRows(table) {
  return table.seats.map(({ kind, here }, seat) => {
    const onclick = async () => (await import("./seated.js")).chooseBot(table, seat);
    const name = seatName(table.seats, seat);
    const mine = table.you.includes(seat);
    const unseat = attempt(() => post(`api/tables/${table.id}/seat`, { seat, bot: null }));
    return h(
      "li",
      { class: kind },
      h("span", { class: "avatar" }, icon(SEAT_ICONS[kind] ?? "person")),
      h("bdi", null, name),
      mine && h("span", { class: "chip" }, t("seat.you")),
      kind === "person" && !mine && !here && h("span", { class: "chip" }, t("split.tag.away")),
      kind === "open" && table.host && h("button", { class: "button", onclick }, t("lobby.bot")),
      kind !== "open" &&
        table.host &&
        !mine &&
        iconButton("close", t("lobby.unseat", { name }), unseat),
    );
  });
}

export class Lobby {
  element = h("div", { class: "lobby", "data-test": "lobby" });
  #seats = h("ul", { class: "lobby-seats" });
  #absence = h("p", { class: "callout", role: "status" });
  #role = "";
  #seating = "";
  #reconnect;

  /** @param {() => void} reconnect Called after taking or leaving a seat, which needs a new socket. */
  constructor(reconnect) {
    this.#reconnect = reconnect;
  }

  /** @param {Table} table */
  async update(table) {
    const seating = JSON.stringify([table.seats, table.you]);
    if (seating !== this.#seating) {
      const free = table.seats.filter((seat) => seat.kind === "open").length;
      if (this.#seating) announce(t("lobby.free", { count: free }));
      this.#seating = seating;
      fill(this.#seats, seatRows(table));
      const host = table.seats.find((seat) => seat.kind === "person");
      this.#absence.textContent = host?.here === false ? t("lobby.host_away") : "";
    }
    // The rest is drawn once for each role, so that news never wipes a half-typed name.
    const role = table.you.length ? "seated" : "guest";
    if (role === this.#role) return;
    this.#role = role;
    const seated = role === "seated" && (await import("./seated.js"));
    if (role !== this.#role) return;
    const first = seated ? seated.inviting(table, this.#reconnect) : this.#joining(table);
    const seats = [h("h2", null, t("lobby.seats")), this.#seats];
    const rules = [h("h2", null, t("rules.house")), rulesInForce(table)];
    /** @type {(children: import("../core/dom.js").Child) => HTMLElement} */
    const panel = (children) => h("section", { class: "panel stack" }, children);
    fill(this.element, panel(first), panel([...seats, ...rules]));
  }

  /** @param {Table} table */
  #joining(table) {
    const game = t(`game.${table.game}`);
    const host = table.seats.findIndex((seat) => seat.kind === "person");
    const problem = h("p", { class: "problem", role: "alert" });
    const onsubmit = attempt(async () => {
      await post(`api/tables/${table.id}/join`, { name: getPref("name", "") });
      this.#reconnect();
    }, problem);
    const watch = h(
      "button",
      { class: "button quiet", type: "button" },
      icon("eye"),
      t("lobby.watch"),
    );
    watch.onclick = () => {
      const note = h("p", { class: "muted", tabindex: -1 }, t("lobby.watching"));
      watch.replaceWith(note);
      note.focus();
    };
    return [
      h(
        "h2",
        null,
        table.seats[host]?.name
          ? rich("lobby.invited_by", { name: names(table.seats, [host]), game })
          : t("lobby.invited", { game }),
      ),
      h("p", { class: "muted" }, t(`front.blurb.${table.game}`)),
      this.#absence,
      // What is unusual is read on the way to the button, which must not be far down.
      rulesInForce(table, true),
      h(
        "form",
        { class: "stack", onsubmit },
        ownNameField(),
        problem,
        h("button", { class: "button primary large" }, t("lobby.sit")),
        watch,
      ),
    ];
  }
}
