// The games in progress, as the screens see them. `World` queues their requests to the engine, and
// decides when to take a checkpoint and when to recover from a failure.

/** @import { Kit, Order, Queries } from "#protocol" */
/** @import { PlayerData } from "#storage/player-data" */
/** @import { OrderResult } from "#world/runner" */
import { throttle } from "#ui/dom";
import { download } from "#ui/files";
import { Checkpoints, recover, restoreAll, restoreGames } from "#world/checkpoints";
import { EngineFailure } from "#world/engine";
import { Runner } from "#world/runner";

/** These orders are followed by a checkpoint at once. Other orders only schedule one. */
const CHECKPOINTED_ORDERS = ["follow", "show", "type", "feed", "load", "upload"];

const OTHER_TAB_REDRAW_MS = 500;

const NOT_STORED = "This browser did not store that, so it lasts only while this tab is open.";

/** Emits "change" when the view has changed, and "recovery" when the engine has been restarted. */
export class World extends EventTarget {
  #runner;
  #checkpoints;
  /** @type {Promise<unknown>} */
  #queue;
  #isClosed = false;

  /**
   * @param {Kit} kit
   * @param {PlayerData} data
   */
  constructor(kit, data) {
    super();
    this.kit = kit;
    this.data = data;
    this.#runner = new Runner(kit, data, () => this.dispatchEvent(new Event("change")));
    this.#checkpoints = new Checkpoints(this.#runner);
    data.onFiles = (files) => this.order({ to: "sync", files });
    this.#queue = data.open().then(async (reached) => {
      await this.#runner.sendFiles();
      await restoreAll(this.#runner, reached);
    });
  }

  get view() {
    return this.#runner.view;
  }

  get log() {
    return this.#runner.log;
  }

  /**
   * Runs an order. Returns `undefined` if the engine failed, which the user has then been told.
   * @param {Order} order
   * @returns {Promise<OrderResult | undefined>}
   */
  order(order) {
    return this.#enqueue(async () => {
      const report = await this.#runner.runOrder(order);
      if (CHECKPOINTED_ORDERS.includes(order.to)) await this.#checkpoints.take();
      else this.#checkpoints.schedule(() => this.#enqueue(() => this.#checkpoints.take()));
      // The engine reports "Saved" before the browser has tried to store the file.
      if (Object.keys(report.files).length && !(await this.data.hasStored()))
        return { ...report, remarks: [NOT_STORED], kept: null };
      return report;
    });
  }

  /**
   * Returns `undefined` if the engine failed. Throws a `RequestError` if the query has no answer.
   * @template {keyof Queries} K
   * @param {K} name
   * @param {Queries[K][0]} details
   */
  query(name, details) {
    const ask = () => this.#runner.engine.query(name, details);
    return this.#enqueue(() => this.#runner.runTask("Working…", ask));
  }

  /**
   * Calls `update` now, and whenever the view changes.
   * @param {() => unknown} update
   * @param {AbortSignal} signal
   */
  observe(update, signal) {
    this.addEventListener("change", update, { signal });
    update();
  }

  /**
   * Calls `update` now, and whenever another game is started or loaded.
   * @param {() => unknown} update
   * @param {AbortSignal} signal
   */
  observeGame(update, signal) {
    let shown = "";
    this.observe(() => {
      const current = `${this.view?.name} ${this.view?.edition}`;
      if (current !== shown) update();
      shown = current;
    }, signal);
  }

  /**
   * Calls `redraw` when another tab has changed the games or the saves, while this one is visible.
   * @param {() => unknown} redraw
   * @param {AbortSignal} signal
   */
  followOtherTabs(redraw, signal) {
    const update = () => document.hidden || this.refresh().then(() => signal.aborted || redraw());
    const updateSoon = throttle(update, OTHER_TAB_REDRAW_MS, signal);
    this.data.addEventListener("changeInOtherTab", updateSoon, { signal });
    document.addEventListener("visibilitychange", updateSoon, { signal });
  }

  /**
   * Starts the game that `link` describes. Returns the report on success, and otherwise the errors.
   * @param {string} link
   */
  async startGame(link) {
    const report = await this.order({ to: "follow", link });
    const troubles = report?.troubles ?? [];
    return { report: troubles.length === 0 ? report : undefined, troubles };
  }

  /** Withdraws the game's question, so that the next line is not taken as its answer. */
  async cancelQuestion() {
    if (this.view?.question) await this.order({ to: "stop" });
  }

  /** Downloads the games in progress, as the same file that the terminal would save. */
  async download() {
    const text = await this.query("world", {});
    if (text) download("tiltyard.json", text, "application/json");
  }

  /** Reloads the games that another tab has played. */
  refresh() {
    return this.#enqueue(async () => {
      if (this.#checkpoints.isScheduled) await this.#checkpoints.take();
      const names = await this.data.readUpdatedGames();
      for (const name of names) delete this.#runner.logs[name];
      await restoreGames(this.#runner, names);
    });
  }

  close() {
    this.#isClosed = true;
    this.#runner.engine.terminate();
  }

  /**
   * Runs `work` after all earlier work. If the engine fails, recovers and returns `undefined`.
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T | undefined>}
   */
  #enqueue(work) {
    const done = this.#queue.then(work).catch(async (error) => {
      if (!(error instanceof EngineFailure)) throw error;
      if (this.#isClosed) return undefined;
      await recover(this.#runner, error);
      this.dispatchEvent(new Event("recovery"));
      return undefined;
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
