// Who plays, in which style, to what target, and who starts.

import { config } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon, iconButton, seatName } from "../core/ui.js";
import { PLAYERS, seatsOf, TARGETS } from "./model.js";

/** @typedef {import("./model.js").Settings} Settings */

const BY_LOT = -1;

/**
 * @param {Settings | null} from
 * @param {boolean} underWay Rounds have been scored, so nobody can join or leave.
 * @param {(settings: Settings) => void} done
 */
export function setupForm(from, underWay, done) {
  const names = [...(from?.names ?? ["", "", ""])];
  let style = from?.style ?? "standard";
  const people = h("div", { class: "stack pad-people" });
  const first = h("select", { class: "field", name: "first" });
  const add = h(
    "button",
    { type: "button", class: "button", onclick: () => change(() => names.push("")) },
    icon("plus"),
    t("pad.add"),
  );
  const target = h("input", {
    type: "number",
    name: "target",
    inputmode: "numeric",
    required: true,
    min: TARGETS.least,
    max: TARGETS.most,
    value: from?.target ?? config.games.split.defaults.target,
  });
  const about = h("span", { class: "note" }, t(`rules.value.style_${style}`));

  /** @param {number} chosen */
  function drawFirst(chosen) {
    /** @type {(value: number, label: string) => HTMLElement} */
    const option = (value, label) => h("option", { value, selected: value === chosen }, label);
    const players = names.map((_, seat) => option(seat, seatName(seatsOf({ names }), seat)));
    fill(first, !underWay && option(BY_LOT, t("pad.by_lot")), players);
  }

  /** @param {number} seat */
  function person(seat) {
    const label = t("seat.player", { number: seat + 1 });
    const input = h("input", {
      class: "field",
      dir: "auto",
      value: names[seat],
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
      maxlength: config.name_length,
      oninput() {
        names[seat] = input.value.trim();
        drawFirst(Number(first.value));
      },
    });
    const remove = () => change(() => names.splice(seat, 1));
    const may = !underWay && names.length > PLAYERS.least;
    const button = may && iconButton("close", t("pad.remove", { number: seat + 1 }), remove);
    return h("div", { class: "pad-person" }, input, button);
  }

  function drawPeople() {
    fill(people, [...names.keys()].map(person));
    add.hidden = underWay || names.length === PLAYERS.most;
  }

  /** @param {() => void} edit */
  function change(edit) {
    const count = names.length;
    edit();
    drawPeople();
    drawFirst(BY_LOT);
    (names.length > count ? [...people.querySelectorAll("input")].at(-1) : add)?.focus();
  }

  const styles = /** @type {const} */ (["standard", "original"]).map((value) => {
    const onchange = () => {
      style = value;
      about.textContent = t(`rules.value.style_${value}`);
    };
    const radio = h("input", { type: "radio", name: "style", checked: value === style, onchange });
    return h("label", null, radio, t(`rules.choice.${value}`));
  });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const chosen = Number(first.value);
    const start = chosen === BY_LOT ? Math.floor(Math.random() * names.length) : chosen;
    done({ names, style, target: target.valueAsNumber, first: start });
  }

  drawPeople();
  drawFirst(underWay && from ? from.first : BY_LOT);
  return h(
    "form",
    { class: "pad-setup", onsubmit },
    h("fieldset", { class: "stack" }, h("legend", null, t("pad.names")), people, add),
    h(
      "fieldset",
      { class: "stack" },
      h("legend", null, t("rules.option.style")),
      h("div", { class: "segmented" }, styles),
      about,
    ),
    h(
      "div",
      { class: "pad-pair" },
      h("label", { class: "field" }, t("pad.target"), target),
      h("label", { class: "field" }, t("pad.first"), first),
    ),
    h("button", { class: "button primary large" }, t(underWay ? "pad.save" : "pad.start")),
  );
}
