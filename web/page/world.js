// A world of games in an engine. It sees each order through, lets the user stop one that is slow,
// and starts another engine from the latest checkpoint if this one ends.

/** @import { Cycle, Kit, Order, Queries, Report, View } from "#protocol" */
/** @import { Chronicle } from "#chronicle" */
/** @import { Keeper } from "#keeper" */
/** @import { Play } from "#store" */
import { blank, continued } from "#chronicle";
import { Engine, Failure, Halt, Refusal } from "#engine";
import { download } from "#files";
import { partsOf } from "#link";
import { STOPPED, complain, described, remark, showWork } from "#notices";
import { ALL_GAMES } from "#store";

/** Work that takes longer is shown. */
const PATIENCE_MS = 400;
/** An engine that has not heeded a stop by then is ended. */
const GRACE_MS = 1000;
/** A running game plays this long between checkpoints, or so many times as long as one takes. */
const CHECKPOINT_MS = 1000;
const PLAY_PER_CHECKPOINT = 40;

/** @type {Partial<Record<Order["to"], string>>} */
const DOING = {
  follow: "Playing up to the link's moment…",
  goBack: "Going back…",
  explain: "Finding the calls…",
  feed: "Running the file…",
  restore: "Loading…",
  load: "Loading…",
  upload: "Loading…",
};
/** After these a checkpoint is taken at once. */
const MOVES = ["follow", "show", "type", "feed", "load", "upload"];

const NOT_STORED = "This browser did not store that, so it lasts only while this tab is open.";

/** It sends "change" whenever its view has changed, and "recovery" once it has a new engine. */
export class World extends EventTarget {
  /** @type {View | null} */
  view = null;
  /** @type {Record<string, Chronicle>} */
  #chronicles = {};
  #engine;
  /** @type {Promise<unknown>} */
  #queue;
  #checkpoint = { timer: 0, cost: 0 };
  #isClosed = false;
  /** Screens must not see the games that are restored before the active one. */
  #isRestoring = false;

  /**
   * @param {Kit} kit
   * @param {Keeper} keeper
   */
  constructor(kit, keeper) {
    super();
    this.kit = kit;
    this.#engine = new Engine(kit);
    this.keeper = keeper;
    keeper.onFiles = (files) => this.order({ to: "sync", files });
    this.#queue = keeper.open().then((reached) => this.#restore(reached));
  }

  get chronicle() {
    return this.#chronicles[this.view?.name ?? ""] ?? blank();
  }

  /**
   * Gives all that came of `order`, or nothing if the engine ended, which has then been told.
   * @param {Order} order
   * @returns {Promise<Report | undefined>}
   */
  order(order) {
    return this.#inTurn(async () => {
      const report = await this.#seeThrough(order);
      if (MOVES.includes(order.to)) await this.#takeCheckpoint();
      else this.#planCheckpoint();
      // The engine reports "Saved" before the browser has tried to store the file.
      if (Object.keys(report.files).length && !(await this.keeper.hasStored()))
        return { ...report, remarks: [NOT_STORED], kept: null };
      return report;
    });
  }

  /**
   * Gives nothing if the engine ended. It throws a `Refusal` if there is no answer.
   * @template {keyof Queries} K
   * @param {K} name
   * @param {Queries[K][0]} details
   */
  query(name, details) {
    return this.#inTurn(() => this.#watched("Working…", () => this.#engine.query(name, details)));
  }

  /**
   * Calls `update` now, and whenever the view changes.
   * @param {() => unknown} update
   * @param {AbortSignal} signal
   */
  follow(update, signal) {
    this.addEventListener("change", update, { signal });
    update();
  }

  /**
   * Starts the game that `link` names. Gives the report if it has begun, and else what is wrong.
   * @param {string} link
   */
  async begin(link) {
    const report = await this.order({ to: "follow", link });
    const troubles = report?.troubles ?? [];
    return { report: troubles.length === 0 ? report : undefined, troubles };
  }

  /** Downloads the games in progress, as the file that the terminal would save. */
  async download() {
    const text = await this.query("world", {});
    if (text) download("tiltyard.json", text, "application/json");
  }

  /** Takes over the games that have been played in another tab. */
  refresh() {
    return this.#inTurn(async () => {
      if (this.#checkpoint.timer) await this.#takeCheckpoint();
      const names = await this.keeper.readNewPlays();
      for (const name of names) delete this.#chronicles[name];
      await this.#restoreGames(names);
    });
  }

  /** Brings the keeper up to date. */
  settle() {
    return this.#inTurn(() => this.#takeCheckpoint());
  }

  close() {
    this.#isClosed = true;
    this.#engine.halt();
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T | undefined>}
   */
  #inTurn(work) {
    const done = this.#queue.then(work).catch(async (error) => {
      if (!(error instanceof Failure)) throw error;
      if (!this.#isClosed) await this.#recover(error);
      return undefined;
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Does `work`, and shows it with a way to stop it if that takes a while.
   * @template T
   * @param {string} what
   * @param {(watch: { isStopped: boolean, shown?: ReturnType<showWork> }) => Promise<T>} work
   */
  async #watched(what, work) {
    /** @type {Parameters<typeof work>[0]} */
    const watch = { isStopped: false };
    const stop = () => {
      watch.isStopped = true;
      timers.push(setTimeout(() => this.#engine.halt(), GRACE_MS));
    };
    const timers = [setTimeout(() => (watch.shown = showWork(what, stop)), PATIENCE_MS)];
    try {
      return await work(watch);
    } finally {
      timers.forEach(clearTimeout);
      watch.shown?.end();
    }
  }

  /**
   * @param {Order} order
   * @returns {Promise<Report>}
   */
  #seeThrough(order) {
    return this.#watched(DOING[order.to] ?? "Working…", async (watch) => {
      let latest = await this.#engine.order(order);
      let all = latest;
      while (latest.progress) {
        // The engine works on while its report is drawn.
        const next = this.#engine.order({ to: watch.isStopped ? "stop" : "goOn" });
        watch.shown?.advance(latest.progress);
        this.#take(order, latest);
        latest = await next;
        all = joined(all, latest);
      }
      this.#take(order, latest);
      if (!watch.isStopped) return all;
      return { ...all, isStopped: true, remarks: [...all.remarks, STOPPED] };
    });
  }

  /**
   * @param {Order} order
   * @param {Report} report
   */
  #take(order, report) {
    const { view } = report;
    if (report.progress && !view) return;
    this.keeper.keepFiles(report.files);
    this.view = view;
    if (view) this.#chronicles[view.name] = continued(this.chronicle, order, report, view);
    if (!this.#isRestoring) this.dispatchEvent(new Event("change"));
  }

  #planCheckpoint() {
    const delay = Math.max(CHECKPOINT_MS, PLAY_PER_CHECKPOINT * this.#checkpoint.cost);
    this.#checkpoint.timer ||= setTimeout(() => this.settle(), delay);
  }

  async #takeCheckpoint() {
    clearTimeout(this.#checkpoint.timer);
    const began = performance.now();
    try {
      const all = await this.#watched("Saving…", () => this.#engine.query("checkpoints", {}));
      const plays = Object.entries(all).map(([name, checkpoint]) => {
        const chronicles = { [name]: this.#chronicles[name] ?? blank() };
        return /** @type {[string, Play]} */ ([name, { checkpoint, chronicles }]);
      });
      this.keeper.keepPlays(Object.fromEntries(plays), this.view?.name);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complain(`This game cannot be saved: ${error.message}`);
    } finally {
      this.#checkpoint = { timer: 0, cost: performance.now() - began };
    }
  }

  /** @param {Failure} failure */
  async #recover(failure) {
    const { view, keeper } = this;
    const kept = view && view.name === keeper.active && keeper.plays[view.name];
    const isKept = kept && view.edition === kept.chronicles[view.name]?.edition;
    this.#chronicles = isKept ? { [view.name]: { ...this.chronicle, edition: 0 } } : {};
    this.#engine = new Engine(this.kit);
    await this.#restore(isKept ? view.cycle : undefined);
    const where = this.view ? ` The game stands as it did before: ${this.view.status}.` : "";
    if (failure instanceof Halt) remark(STOPPED + where);
    else complain(`The engine failed, and has been started again.${where}\n${failure.message}`);
    this.dispatchEvent(new Event("recovery"));
  }

  /**
   * Gives a new engine all that is kept, and takes its game on to the cycle that it had `reached`.
   * @param {Cycle | undefined} reached
   * @returns {Promise<void>}
   */
  async #restore(reached) {
    await this.#engine.order({ to: "sync", files: this.keeper.files });
    this.view = null;
    this.#isRestoring = true;
    await this.#restoreGames(Object.keys(this.keeper.plays)).finally(
      () => (this.#isRestoring = false),
    );
    this.dispatchEvent(new Event("change"));
    try {
      await this.#catchUp(reached);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.#engine = new Engine(this.kit);
      await this.#restore(undefined);
    }
  }

  /**
   * Gives the engine these of the keeper's games. The active one comes last, and so stays active.
   * @param {string[]} names
   */
  async #restoreGames(names) {
    const { plays, active } = this.keeper;
    // Only a tab with the older page can have written this after the games were split up.
    if (names.includes(ALL_GAMES) && Object.keys(plays).length > 1)
      await this.#setAside(ALL_GAMES, "they were played in an older version of this page");
    for (const name of names.toSorted((a, b) => Number(a === active) - Number(b === active))) {
      const play = plays[name];
      if (!play) continue;
      let cause;
      try {
        const order = /** @type {const} */ ({ to: "restore", checkpoint: play.checkpoint });
        for (const [key, chronicle] of Object.entries(play.chronicles))
          this.#chronicles[key] ??= { ...chronicle, edition: 0 };
        const { troubles } = await this.#seeThrough(order);
        if (name === ALL_GAMES) await this.#renameChronicles(play);
        cause = troubles
          .filter(({ isWarning }) => !isWarning)
          .map(described)
          .join("; ");
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        this.#engine = new Engine(this.kit);
        await this.#engine.order({ to: "sync", files: this.keeper.files });
        await this.#setAside(name, error instanceof Halt ? "that was stopped" : error.message);
        return this.#restore(undefined);
      }
      if (cause) await this.#setAside(name, cause);
    }
  }

  /**
   * Version 1.1 of the page named each chronicle after the kind of its game.
   * @param {Play} play
   */
  async #renameChronicles({ chronicles }) {
    const names = (await this.#engine.query("games", {})).map(([name]) => name);
    /** @param {string} name */
    const chronicleOf = (name) => ({ ...(chronicles[partsOf(name).game] ?? blank()), edition: 0 });
    this.#chronicles = Object.fromEntries(names.map((name) => [name, chronicleOf(name)]));
  }

  /**
   * Moves a stored game that cannot be opened to the saves, where no checkpoint overwrites it.
   * @param {string} name
   * @param {string} cause
   */
  async #setAside(name, cause) {
    const file = { name: "unopened", text: this.keeper.plays[name]?.checkpoint.world ?? "" };
    const { kept } = await this.#seeThrough({ to: "keep", file });
    this.keeper.forget(name);
    complain(`Your last games did not open, and are kept under Saves as ${kept}: ${cause}`);
  }

  /** @param {Cycle | undefined} reached */
  async #catchUp(reached) {
    if (reached === undefined || !this.view) return;
    if (reached < this.view.cycle) await this.#seeThrough({ to: "goBack", cycle: reached });
    await this.#watched("Loading…", async (watch) => {
      while (this.view && this.view.cycle < reached && !this.view.isOver && !watch.isStopped) {
        const order = /** @type {const} */ ({ to: "run", cycles: reached - this.view.cycle });
        const before = this.view.cycle;
        this.#take(order, await this.#engine.order(order));
        if (this.view?.cycle === before) return;
      }
    });
  }
}

/**
 * @param {Report} first
 * @param {Report} next
 * @returns {Report}
 */
function joined(first, next) {
  return {
    ...next,
    remarks: first.remarks.concat(next.remarks),
    troubles: first.troubles.concat(next.troubles),
    files: { ...first.files, ...next.files },
    output: first.output.concat(next.output),
    picture: next.picture ?? first.picture,
  };
}
