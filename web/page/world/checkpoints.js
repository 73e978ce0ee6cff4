// Takes checkpoints of the games in progress, from which they can be restored later.

/** @import { StoredGame } from "#storage/game-store" */
/** @import { Runner } from "#world/runner" */
import { emptyLog } from "#storage/game-log";
import { showWarning } from "#ui/notices";
import { RequestError } from "#world/engine";

/** The minimum time between the checkpoints of a running game. */
const MIN_INTERVAL_MS = 1000;
/** The interval is also at least this many times the duration of the last checkpoint. */
const INTERVAL_FACTOR = 40;

export class Checkpoints {
  #runner;
  #timer = 0;
  #lastDurationMs = 0;

  /** @param {Runner} runner */
  constructor(runner) {
    this.#runner = runner;
  }

  get isScheduled() {
    return this.#timer !== 0;
  }

  /** @param {() => unknown} onDue Called when the next checkpoint should be taken. */
  schedule(onDue) {
    const delay = Math.max(MIN_INTERVAL_MS, INTERVAL_FACTOR * this.#lastDurationMs);
    this.#timer ||= setTimeout(onDue, delay);
  }

  /** Asks the engine for the state of every game, and stores it. */
  async take() {
    clearTimeout(this.#timer);
    const runner = this.#runner;
    const startTime = performance.now();
    try {
      const all = await runner.runTask("Saving…", () => runner.engine.query("checkpoints", {}));
      /** @type {Record<string, StoredGame>} */
      const games = {};
      for (const [name, checkpoint] of Object.entries(all))
        games[name] = { checkpoint, chronicles: { [name]: runner.logs[name] ?? emptyLog() } };
      runner.data.storeGames(games, runner.view?.name);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      showWarning(`This game cannot be saved: ${error.message}`);
    } finally {
      this.#timer = 0;
      this.#lastDurationMs = performance.now() - startTime;
    }
  }
}
