// A table: joins the connection to the lobby or the match, and to the frame around them.

import { ApiError, errorText, get, post } from "../core/api.js";
import { h, loadStyle } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { attempt } from "../core/form.js";
import { t } from "../core/i18n.js";
import { problemPage, showProblem } from "../core/problem.js";
import { setTitle } from "../core/ui.js";
import { Bar } from "./bar.js";
import { Connection } from "./connection.js";
import { entropyFor, noteCommitment } from "./deal.js";
import { holdDevice } from "./device.js";
import { Match } from "./match.js";
import { lineNotice, tableNotice } from "./notices.js";
import { Overlay } from "./overlay.js";
import { isAlone, isRace } from "./seats.js";

/**
 * @typedef {import("../core/types.js").Table} Table
 * @typedef {import("../core/types.js").State} State
 */

/**
 * @param {HTMLElement} root
 * @param {{id: string}} params
 */
export async function mount(root, { id }) {
  await loadStyle(new URL("./table.css", import.meta.url));
  const screen = new TableScreen(root, id);
  return () => screen.close();
}

/**
 * A handler that opens one of the sheets, which load on demand.
 * @param {(sheets: typeof import("./sheets.js")) => unknown} open
 */
function withSheets(open) {
  return attempt(async () => open(await import("./sheets.js")));
}

class TableScreen {
  /** @type {Table | null} */
  #table = null;
  /** @type {Match | null} */
  #match = null;
  /** @type {import("./lobby.js").Lobby | null} */
  #lobby = null;
  /** @type {import("../core/types.js").Pings | null} */
  #pings = null;
  #unsaved = false;
  /** The `ready` that awaits its answer. @type {number | null} */
  #readyId = null;
  #closing = new AbortController();
  #content = h("div", { class: "table-content" });
  #overlay = new Overlay((act, event) => this.#act(act, event));
  #sheets = new MutationObserver(() => this.#sheetsChanged());
  #bar = new Bar({
    menu: withSheets(({ openMenu }) => openMenu(this.#table, this.#resigner())),
    line: withSheets(
      ({ openLine }) => this.#table && this.#pings && openLine(this.#table, this.#pings),
    ),
    rules: withSheets(({ openRules }) => this.#table && openRules(this.#table)),
    pause: () => this.#pause(),
  });
  #element = h(
    "div",
    { class: "table-screen felt" },
    this.#bar.element,
    h("main", { class: "table-stage" }, this.#content, this.#overlay.element),
  );
  #setPlaying = holdDevice(this.#element, this.#closing.signal);
  #root;
  #path;
  #connection;

  /**
   * @param {HTMLElement} root
   * @param {string} id
   */
  constructor(root, id) {
    this.#root = root;
    this.#path = `api/tables/${id}`;
    root.append(this.#element);
    this.#connection = new Connection(
      id,
      (message) => this.#receive(message),
      () => this.#lineChanged(),
    );
    const { signal } = this.#closing;
    document.addEventListener("visibilitychange", () => this.#visibilityChanged(), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    this.#sheets.observe(document.body, { childList: true });
  }

  close() {
    this.#closing.abort();
    this.#connection.close();
    this.#sheets.disconnect();
    this.#overlay.show(null);
    this.#match?.destroy();
    this.#match = null;
  }

  /** @param {import("../core/types.js").Message} message */
  #receive(message) {
    if (message.type === "pings") {
      this.#pings = message;
      if (this.#table?.match) this.#bar.setPings(this.#table, message);
      return;
    }
    if (message.type === "table") this.#setTable(message);
    else if (message.type === "state") this.#setState(message);
    else if (message.type === "trouble") this.#unsaved = message.code === "storage";
    else if (message.type === "error" && typeof message.id === "number") {
      if (message.id === this.#readyId) this.#readyAgainSoon();
      this.#match?.refuse(message.id, message.code);
    }
    this.#refresh();
  }

  /** @param {Table} table */
  #setTable(table) {
    const reseated = String(table.you) !== String(this.#table?.you);
    if (table.commitment !== this.#table?.commitment) this.#readyId = null;
    this.#table = table;
    setTitle(t(`game.${table.game}`));
    this.#bar.setTable(table);
    if (this.#match?.id === table.match && !reseated) return this.#match.tableChanged();
    this.#match?.destroy();
    this.#match = null;
    (table.match ? this.#showMatch(table) : this.#showLobby()).catch((error) => this.#fail(error));
  }

  /** @param {Table} table */
  async #showMatch(table) {
    const latest = () => this.#table ?? table;
    this.#lobby = null;
    /** @type {import("../core/types.js").BoardContext} */
    const context = {
      get table() {
        return latest();
      },
      send: (command) => this.#connection.send(command),
      live: true,
    };
    this.#match = new Match(context, (error) => this.#fail(error));
    this.#content.replaceChildren(this.#match.element);
    await this.#match.load();
    this.#refresh();
  }

  async #showLobby() {
    const { Lobby } = await import("./lobby.js");
    if (!this.#table || this.#table.match || this.#closing.signal.aborted) return;
    if (!this.#lobby) {
      this.#lobby = new Lobby(() => this.#reconnect());
      this.#content.replaceChildren(this.#lobby.element);
    }
    await this.#lobby.update(this.#table);
  }

  /** @param {State} state */
  #setState(state) {
    if (!this.#table || !this.#match) return;
    const first = !this.#match.state || this.#match.state.status === "waiting";
    if (first && state.status !== "waiting" && state.status !== "over") noteCommitment(this.#table);
    if (state.answer?.id === this.#readyId) {
      if (state.answer.ok) this.#readyId = null;
      else this.#readyAgainSoon();
    }
    this.#match.receive(state);
  }

  /** Brings the frame into line with all that is known. */
  #refresh() {
    if (this.#closing.signal.aborted) return;
    const table = this.#table;
    const match = this.#match;
    const state = match?.state;
    const { line, synced } = this.#connection;
    // A guest may take a seat even when there is no room to watch.
    const choosing = line === "refused" && table?.match === null && table.you.length === 0;
    const notice =
      (choosing ? null : lineNotice(this.#connection, table)) ??
      (table && state ? tableNotice(table, state, this.#unsaved) : null);
    const covered = document.querySelector("dialog.covering") !== null;
    const playing = !!state && state.status !== "over";
    // The focus must be able to go back to the board as the notice leaves.
    if (!notice) this.#content.inert = false;
    this.#overlay.show(notice, match?.since);
    this.#content.inert = notice !== null;
    match?.setEnabled(synced && playing && !notice && !covered);
    this.#bar.setCutOff(line === "down");
    this.#bar.setPausable(playing && !!table && isAlone(table), this.#running);
    this.#setPlaying(playing && state.status !== "paused" && line === "open");
    const shown = match?.loaded ? state : null;
    Object.assign(this.#element.dataset, {
      status: shown?.status ?? "",
      seq: shown?.seq ?? "",
      line,
    });
    if (table && shown?.status === "waiting" && !covered) this.#offerReady(table, shown);
  }

  /**
   * Asks for the deal, but only when the person is looking.
   * @param {Table} table
   * @param {State} state
   */
  #offerReady(table, state) {
    const [seat] = table.you;
    if (seat === undefined || state.ready?.includes(seat) || document.hidden) return;
    this.#readyId ??= this.#connection.send({ type: "ready", seat, entropy: entropyFor(table) });
  }

  #readyAgainSoon() {
    setTimeout(() => {
      this.#readyId = null;
      this.#refresh();
    }, 1000);
  }

  /** @param {boolean} [take] */
  #reconnect(take) {
    if (this.#closing.signal.aborted) return;
    this.#readyId = null;
    this.#connection.open(take);
  }

  async #lineChanged() {
    const { line } = this.#connection;
    if (line === "gone") return this.#fail(new ApiError("not_found"));
    if (line === "open") return; // Its first message follows at once.
    this.#readyId = null;
    this.#unsaved = false;
    this.#refresh();
    if (this.#table || line !== "refused") return;
    const table = await get(this.#path).catch(() => null);
    if (table && !this.#table && !this.#closing.signal.aborted)
      this.#receive({ ...table, type: "table" });
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#closing.signal.aborted) return;
    this.close();
    if (error instanceof ApiError && error.code === "not_found") {
      this.#root.replaceChildren(problemPage(t("problem.table.title"), t("problem.table.text")));
    } else showProblem(this.#root, error);
  }

  /**
   * @param {string} type
   * @param {number} [seat]
   */
  #command(type, seat = this.#table?.you[0]) {
    if (seat !== undefined && this.#connection.send({ type, seat }) === null) {
      toast(errorText(new ApiError("offline")));
    }
  }

  /**
   * @param {import("./notices.js").Act} act
   * @param {Event} event
   */
  #act(act, event) {
    if (act === "take") this.#reconnect(true);
    else if (act === "leave") attempt(() => this.#leave())(event);
    else if (act === "unseat") attempt(() => this.#unseatAbsent())(event);
    else this.#command(act);
  }

  async #leave() {
    await post(`${this.#path}/leave`);
    this.#reconnect();
  }

  async #unseatAbsent() {
    for (const seat of this.#match?.state?.away ?? []) {
      await post(`${this.#path}/seat`, { seat, bot: null });
    }
  }

  /** Whether cards are dealt and the match is not over. */
  get #underWay() {
    const status = this.#match?.state?.status ?? "waiting";
    return status !== "waiting" && status !== "over";
  }

  get #running() {
    return this.#underWay && this.#connection.synced && this.#match?.state?.status !== "paused";
  }

  #resigner() {
    if (!this.#underWay || this.#table?.seats.length !== 2 || this.#table.guide) return null;
    return (/** @type {number} */ seat) => this.#command("resign", seat);
  }

  #pause() {
    if (this.#running && this.#table && isAlone(this.#table)) this.#command("pause");
  }

  /** A race against bots must not run on while the player can't see it. Turns simply wait. */
  #lookAway() {
    if (this.#table && isRace(this.#table)) this.#pause();
  }

  #sheetsChanged() {
    if (document.querySelector("dialog.covering")) this.#lookAway();
    this.#refresh();
  }

  #visibilityChanged() {
    // A reload hides the page too, but never runs the timer: it resumes by itself.
    if (document.hidden) setTimeout(() => this.#lookAway(), 50);
    this.#refresh();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key !== "Escape" && event.key !== "Pause") return;
    if (event.defaultPrevented || event.repeat || document.querySelector("dialog[open]")) return;
    if (this.#match?.state?.pause?.reason === "asked" && this.#match.state.status === "paused") {
      this.#command("resume");
    } else this.#pause();
  }
}
