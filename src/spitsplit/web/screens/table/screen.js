// A table: joins the connection to the lobby or the match, and to the frame around them.
// All that a match needs loads with this module, so it works with no connection and after an upgrade.

import { Connection } from "../../backend/connection.js";
import { ApiError } from "../../backend/errors.js";
import * as backend from "../../backend/index.js";
import { reloadIfUpgraded } from "../../backend/upgrade.js";
import { noteCards, noteCommitment } from "../../games/deal/witness.js";
import { isAlone, isRace } from "../../games/seats.js";
import { h, loadStyle } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { navigate } from "../../lib/router.js";
import { problemPage, showProblem } from "../../shell/problem.js";
import { attempt } from "../../ui/form.js";
import { Alerts } from "./alerts.js";
import { Attention } from "./attention.js";
import { Bar } from "./bar.js";
import { Commands } from "./commands.js";
import { Controls } from "./controls.js";
import { Emotes } from "./emotes.js";
import { isFaceToFace } from "./facing.js";
import { Leaving } from "./leaving.js";
import { Meanwhile } from "./meanwhile.js";
import { lateSeats, noticeFor } from "./notices.js";
import { Overlay } from "./overlay.js";
import { atParty, followOwnParty, sendingParty } from "./party.js";
import { followSeatLinks, openSeatHelp } from "./seat-link.js";
import { closeSheets, openMenu, openPings, openRules } from "./sheets.js";
import { Stage } from "./stage.js";
import { holdDevice } from "./wake-lock.js";

loadStyle(new URL("./table.css", import.meta.url));

/**
 * @typedef {import("../../backend/types.js").Table} Table
 * @typedef {import("../../backend/types.js").State} State
 */

/**
 * @param {HTMLElement} root
 * @param {{id: string}} params
 */
export async function mount(root, { id }) {
  const screen = new TableScreen(root, id);
  return () => screen.close();
}

class TableScreen {
  /** @type {import("../../backend/types.js").Pings | null} */
  #pings = null;
  #unsaved = false;
  /** Whether the connection has been lost, so that the server may be a newer release. */
  #mayBeUpgraded = false;
  #closing = new AbortController();
  #stage = new Stage(
    (command) => this.#connection.send(command),
    () => this.#reconnect(),
  );
  #overlay = new Overlay((act, event) => this.#act(act, event));
  #attention = new Attention(() => this.#refresh(), this.#closing.signal);
  #alerts = new Alerts();
  #leaving = new Leaving(this.#closing.signal);
  #emotes = new Emotes();
  #meanwhile = new Meanwhile(this.#closing.signal, (note) => this.#bar.setNote(note));
  #bar = new Bar({
    menu: () => openMenu(this.#table, this.#controls.resigner(), !!this.#stage.match?.underWay),
    pings: () => this.#table && this.#pings && openPings(this.#table, this.#pings),
    rules: attempt(async () => this.#table && openRules(this.#table)),
    pause: () => this.#controls.pause(),
    resume: () => this.#controls.send("resume"),
  });
  #element = h(
    "div",
    { class: "table-screen felt" },
    this.#bar.element,
    h("main", { class: "table-stage" }, this.#stage.element, this.#overlay.element),
  );
  #setPlaying = holdDevice(this.#element, this.#closing.signal);
  #root;
  #id;
  /** @type {Connection} */
  #connection;
  #commands;
  #controls;
  #followParty;

  /**
   * @param {HTMLElement} root
   * @param {string} id
   */
  constructor(root, id) {
    this.#root = root;
    this.#id = id;
    this.#bar.element.append(this.#emotes.element);
    root.append(this.#element);
    document.documentElement.classList.add("at-table");
    this.#connection = new Connection(
      id,
      (message) => this.#receive(message),
      () => this.#connectionChanged(),
    );
    this.#commands = new Commands(this.#connection, () => this.#refresh());
    this.#controls = new Controls(this.#stage, this.#connection, this.#commands);
    this.#followParty = followOwnParty(id, this.#closing.signal);
    followSeatLinks(id, () => this.#reconnect(true), this.#closing.signal);
    addEventListener("keydown", (event) => this.#controls.key(event, this.#element), {
      signal: this.#closing.signal,
    });
  }

  get #table() {
    return this.#stage.table;
  }

  close() {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    document.documentElement.classList.remove("at-table");
    this.#connection.close();
    this.#overlay.show(null);
    this.#stage.destroy();
  }

  /** @param {import("../../backend/types.js").Message} message */
  #receive(message) {
    if (message.type === "pings") {
      this.#pings = message;
      if (this.#table?.match) this.#bar.setPings(this.#table, message);
      return;
    }
    if (message.type === "emote") return this.#emotes.receive(message);
    if (message.type === "table") this.#setTable({ ...message, received: performance.now() });
    else if (message.type === "state") this.#setState(message);
    else if (message.type === "trouble") this.#unsaved = message.code === "storage";
    else if (message.type === "error" && typeof message.id === "number") {
      this.#commands.answered({ id: message.id, ok: false, code: message.code });
      this.#stage.match?.refuse(message.id, message.code);
    }
    this.#refresh();
  }

  /** @param {Table} table */
  #setTable(table) {
    const before = this.#table;
    if (table.commitment !== before?.commitment) this.#commands.forget();
    this.#alerts.tableChanged(before, table);
    this.#bar.setTable(table);
    this.#emotes.setTable(table);
    this.#meanwhile.setTable(table);
    this.#stage.show(table).then(
      () => this.#refresh(),
      (error) => this.#fail(error),
    );
  }

  /** @param {State} state */
  #setState(state) {
    const match = this.#stage.match;
    if (!this.#table || !match) return;
    const wasUnderWay = match.underWay;
    if (state.answer) this.#commands.answered(state.answer);
    match.receive(state);
    if (match.underWay && !wasUnderWay) noteCommitment(this.#table);
    // A sheet would hide the result, and might still ask whether to resign or to leave.
    if (wasUnderWay && state.status === "over") closeSheets();
    noteCards(this.#table, state);
  }

  /** Redraws the frame from the connection's status, the table and the latest state. */
  #refresh() {
    if (this.#closing.signal.aborted) return;
    const table = this.#table;
    const match = this.#stage.match;
    const state = match?.state ?? null;
    const { status: connection, synced } = this.#connection;
    const { sheetOpen, looking } = this.#attention;
    const notice = atParty(noticeFor(this.#connection, table, state, this.#unsaved), table);
    const playing = !!state && state.status !== "over";
    this.#stage.element.inert = notice !== null && !notice.passive;
    this.#overlay.show(notice, match?.since, !!table && isFaceToFace(table));
    this.#overlay.setCovered(sheetOpen);
    match?.setEnabled(synced && playing && !notice && !sheetOpen);
    this.#bar.setConnected(connection === "open");
    this.#bar.setPausable(playing && this.#controls.pausable, this.#controls.running);
    this.#bar.pauseOffer.show(table, synced ? state : null, match?.since ?? 0);
    if (table) this.#alerts.update(table, state);
    this.#setPlaying(playing && state.status !== "paused" && connection === "open");
    this.#leaving.update(table, match?.underWay && connection !== "elsewhere" ? state : null);
    this.#followParty(table, state);
    const shown = match?.loaded ? state : null;
    Object.assign(this.#element.dataset, {
      status: shown?.status ?? "",
      seq: shown?.seq ?? "",
      connection,
    });
    // The cards are dealt only while the player is looking. A race against bots pauses when they
    // look away.
    if (looking && shown?.status === "waiting") this.#controls.ready();
    if (table && !looking && isRace(table) && isAlone(table)) this.#controls.pause();
    if (table && connection === "open") this.#followUpgrade(table, state);
  }

  /**
   * Reloads the page if the server has been upgraded. During a race, the reload waits until the
   * match is over.
   * @param {Table} table
   * @param {State | null} state
   */
  #followUpgrade(table, state) {
    const racing = table.match && isRace(table) && state?.status !== "over";
    if (!this.#mayBeUpgraded || racing) return;
    this.#mayBeUpgraded = false;
    reloadIfUpgraded();
  }

  /** @param {boolean} [take] */
  #reconnect(take) {
    if (this.#closing.signal.aborted) return;
    this.#commands.forget();
    this.#connection.open(take);
  }

  async #connectionChanged() {
    const { status: connection } = this.#connection;
    // A party clears away a table that it calls off, and then leads its players back.
    if (connection === "gone" && sendingParty()) return;
    if (connection === "gone" && this.#table?.closed) return this.#refresh();
    if (connection === "gone") return this.#fail(new ApiError("not_found"));
    if (connection === "open") return; // The message that opened it follows at once.
    this.#commands.forget();
    this.#unsaved = false;
    this.#mayBeUpgraded = true;
    this.#refresh();
    if (this.#table || connection !== "refused") return;
    const table = await backend.table(this.#id).catch(() => null);
    if (table && !this.#table && !this.#closing.signal.aborted)
      this.#receive({ ...table, type: "table" });
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#closing.signal.aborted) return;
    this.close();
    if (error instanceof ApiError && error.code === "not_found") {
      const why = t(backend.reachesFriends ? "problem.table.text" : "problem.table.device");
      this.#root.replaceChildren(problemPage(t("problem.table.title"), why));
    } else showProblem(this.#root, error);
  }

  /**
   * @param {import("./notices.js").Act} act
   * @param {Event} event
   */
  #act(act, event) {
    if (act === "take") this.#reconnect(true);
    else if (act === "leave") attempt(() => this.#giveUpSeat())(event);
    else if (act === "unseat") attempt(() => this.#unseatAbsent())(event);
    else if (act === "find_seat") openSeatHelp();
    else if (act === "new_table") navigate(`play/${this.#table?.game}?with=friend`);
    else this.#controls.send(act);
  }

  async #giveUpSeat() {
    await backend.leaveTable(this.#id);
    this.#reconnect();
  }

  async #unseatAbsent() {
    const [table, state] = [this.#table, this.#stage.match?.state];
    if (!table || !state) return;
    for (const seat of lateSeats(table, state)) await backend.stopWaitingFor(this.#id, seat);
  }
}
