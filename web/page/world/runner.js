// Runs orders and queries on the engine, and holds the view and the logs that result from them.
// A slow task gets a progress notice with a Stop button.

/** @import { Kit, Order, Report, View } from "#protocol" */
/** @import { GameLog } from "#storage/game-log" */
/** @import { PlayerData } from "#storage/player-data" */
import { emptyLog, extendLog } from "#storage/game-log";
import { STOPPED, showProgress } from "#ui/notices";
import { Engine } from "#world/engine";

/** A task that takes longer than this gets a progress notice. */
const PROGRESS_DELAY_MS = 400;
/** If a task has not ended this long after the user pressed Stop, the engine is terminated. */
const STOP_TIMEOUT_MS = 1000;

/** @type {Partial<Record<Order["to"], string>>} */
const PROGRESS_LABELS = {
  follow: "Replaying the link's moves…",
  goBack: "Going back…",
  explain: "Finding the calls…",
  feed: "Running the file…",
  restore: "Loading…",
  load: "Loading…",
  upload: "Loading…",
};

/** @typedef {Report & { isStopped?: true }} OrderResult `isStopped` if the user stopped it. */
/** @typedef {{ isStopped: boolean, notice?: ReturnType<showProgress> }} Task */

export class Runner {
  /** @type {View | null} */
  view = null;
  /** The log of each game, by name. @type {Record<string, GameLog>} */
  logs = {};
  /** While this is set, `onChange` is not called. */
  isSilent = false;
  #kit;

  /**
   * @param {Kit} kit
   * @param {PlayerData} data
   * @param {() => void} onChange Called when the view has changed.
   */
  constructor(kit, data, onChange) {
    this.#kit = kit;
    this.engine = new Engine(kit);
    this.data = data;
    this.onChange = onChange;
  }

  /** The log of the current game. */
  get log() {
    return this.logs[this.view?.name ?? ""] ?? emptyLog();
  }

  /** Replaces a failed engine with a new one that has the player's files, but no games. */
  async restartEngine() {
    this.engine = new Engine(this.#kit);
    await this.sendFiles();
  }

  sendFiles() {
    return this.engine.order({ to: "sync", files: this.data.files });
  }

  /**
   * Runs `work`. If that is slow, shows a progress notice that lets the user stop it.
   * @template T
   * @param {string} label
   * @param {(task: Task) => Promise<T>} work
   */
  async runTask(label, work) {
    /** @type {Task} */
    const task = { isStopped: false };
    const stop = () => {
      task.isStopped = true;
      timers.push(setTimeout(() => this.engine.terminate(), STOP_TIMEOUT_MS));
    };
    const timers = [setTimeout(() => (task.notice = showProgress(label, stop)), PROGRESS_DELAY_MS)];
    try {
      return await work(task);
    } finally {
      timers.forEach(clearTimeout);
      task.notice?.end();
    }
  }

  /**
   * Runs an order to its end. The engine does long work in slices, whose reports are merged.
   * @param {Order} order
   * @returns {Promise<OrderResult>}
   */
  runOrder(order) {
    return this.runTask(PROGRESS_LABELS[order.to] ?? "Working…", async (task) => {
      let latest = await this.engine.order(order);
      let merged = latest;
      while (latest.progress) {
        // Start the next slice first, so that the engine works while this report is drawn.
        const next = this.engine.order({ to: task.isStopped ? "stop" : "goOn" });
        task.notice?.advance(latest.progress);
        this.applyReport(order, latest);
        latest = await next;
        merged = mergeReports(merged, latest);
      }
      this.applyReport(order, latest);
      if (!task.isStopped) return merged;
      return { ...merged, isStopped: true, remarks: [...merged.remarks, STOPPED] };
    });
  }

  /**
   * Updates the files, the view and the log from the engine's response to `order`.
   * @param {Order} order
   * @param {Report} report
   */
  applyReport(order, report) {
    const { view } = report;
    if (report.progress && !view) return;
    this.data.storeFiles(report.files);
    this.view = view;
    if (view) this.logs[view.name] = extendLog(this.log, order, report, view);
    if (!this.isSilent) this.onChange();
  }
}

/**
 * @param {Report} first
 * @param {Report} next
 * @returns {Report}
 */
function mergeReports(first, next) {
  return {
    ...next,
    remarks: first.remarks.concat(next.remarks),
    troubles: first.troubles.concat(next.troubles),
    files: { ...first.files, ...next.files },
    output: first.output.concat(next.output),
    picture: next.picture ?? first.picture,
    milestone: next.milestone ?? first.milestone,
  };
}
