// The page's end of one worker that runs Python. It notices each way in which that can fail.

import { config } from "../config.js";
import { ApiError } from "../errors.js";
import { Channel } from "./channel.js";

/** @typedef {"download_failed" | "no_webassembly" | "python_stopped"} Failure */

/** How many seconds a download may stand still, and Python may take to start. */
const START_PATIENCE = 45;

export class PythonWorker {
  /** Settles once Python has started. @type {Promise<void>} */
  started;
  #worker;
  #channel;
  #onFail;
  #patience = START_PATIENCE;
  #silence = 0;
  #downloading = true;
  #stopped = false;
  #timer = setInterval(() => this.#tick(), 1000);

  /**
   * @param {string} file
   * @param {number} patience How many seconds it may be silent while a call waits for it.
   * @param {import("./channel.js").Handlers} handlers What it may call.
   * @param {(code: Failure) => void} onFail
   */
  constructor(file, patience, handlers, onFail) {
    this.#onFail = onFail;
    this.#worker = new Worker(new URL(file, import.meta.url), { type: "module" });
    this.#worker.addEventListener("message", () => {
      this.#silence = 0;
    });
    // A worker whose own files can't be fetched sends a plain Event.
    this.#worker.onerror = (event) =>
      this.#fail(event.message ? "python_stopped" : "download_failed", event.message ?? file);
    /** @type {import("./pyodide.js").Progress} */
    const progress = (loaded, total) => {
      this.#downloading = loaded < total;
      handlers.progress?.(loaded, total);
    };
    this.#channel = new Channel(this.#worker, { ...handlers, progress });
    const { runtime, tempo, seed } = config;
    this.started = this.call("start", { runtime, base: document.baseURI, tempo, seed }).then(() => {
      this.#patience = patience;
    });
  }

  /**
   * Python answers its own errors, so a call that fails means that the worker is of no more use.
   * @param {string} name
   * @param {unknown[]} args
   */
  async call(name, ...args) {
    try {
      if (this.#stopped) throw new Error("the worker has stopped");
      return await this.#channel.call(name, ...args);
    } catch (/** @type {any} */ error) {
      const known = error.name === "download_failed" || error.name === "no_webassembly";
      const code = known ? error.name : "python_stopped";
      this.#fail(code, `${name}: ${error.message}`);
      throw new ApiError(code, error.message);
    }
  }

  /**
   * @param {string} name
   * @param {unknown[]} args
   */
  tell(name, ...args) {
    this.#channel.tell(name, ...args);
  }

  /** @param {Error} [error] For the calls that are still waiting. */
  stop(error = new Error("the worker was stopped")) {
    this.#stopped = true;
    clearInterval(this.#timer);
    this.#worker.terminate();
    this.#channel.close(error);
  }

  /** A browser that kills a worker tells nobody. Ticks are counted, as a clock runs on in sleep. */
  #tick() {
    this.#silence = this.#channel.busy && !document.hidden ? this.#silence + 1 : 0;
    if (this.#silence <= (this.#downloading ? START_PATIENCE : this.#patience)) return;
    const code = this.#downloading ? "download_failed" : "python_stopped";
    this.#fail(code, `no answer for ${this.#silence} s`);
  }

  /**
   * @param {Failure} code
   * @param {string} cause For whoever looks into it.
   */
  #fail(code, cause) {
    if (this.#stopped) return;
    console.warn(`${code}: ${cause}`);
    this.#onFail(code);
  }
}
