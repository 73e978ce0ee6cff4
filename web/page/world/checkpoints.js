// Takes checkpoints of the games in progress, and restores the games from them when the page opens
// and after the engine has failed.

/** @import { Cycle } from "#protocol" */
/** @import { StoredGame } from "#storage/game-store" */
/** @import { Runner } from "#world/runner" */
import { emptyLog } from "#storage/game-log";
import { ALL_GAMES } from "#storage/game-store";
import { STOPPED, formatTrouble, showInfo, showWarning } from "#ui/notices";
import { EngineFailure, EngineTerminated, RequestError } from "#world/engine";
import { parseLink } from "#world/links";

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

/**
 * Starts a new engine, returns the games to their state before the failure, and informs the user.
 * @param {Runner} runner
 * @param {EngineFailure} failure
 */
export async function recover(runner, failure) {
  const { view, data } = runner;
  const stored = view && view.name === data.activeGame && data.games[view.name];
  const isStored = stored && view.edition === stored.chronicles[view.name]?.edition;
  runner.logs = isStored ? { [view.name]: { ...runner.log, edition: 0 } } : {};
  await runner.restartEngine();
  await restoreAll(runner, isStored ? view.cycle : undefined);
  const state = runner.view ? ` The game is back where it was: ${runner.view.status}.` : "";
  if (failure instanceof EngineTerminated) showInfo(STOPPED + state);
  else showWarning(`The engine failed, and has been restarted.${state}\n${failure.message}`);
}

/**
 * Loads all stored games into a new engine, and moves the active one to the cycle it had `reached`.
 * @param {Runner} runner
 * @param {Cycle} [reached]
 * @returns {Promise<void>}
 */
export async function restoreAll(runner, reached) {
  runner.view = null;
  // The screens must not show the games that are restored before the active one.
  runner.isSilent = true;
  await restoreGames(runner, Object.keys(runner.data.games)).finally(
    () => (runner.isSilent = false),
  );
  runner.onChange();
  try {
    if (reached !== undefined) await moveToCycle(runner, restoredCycle(runner, reached));
  } catch (error) {
    if (!(error instanceof EngineFailure)) throw error;
    await runner.restartEngine();
    await restoreAll(runner);
  }
}

/**
 * Loads the named games into the engine. The active game is loaded last, so that it stays active.
 * @param {Runner} runner
 * @param {string[]} names
 */
export async function restoreGames(runner, names) {
  const { games, activeGame } = runner.data;
  // If both storage formats are present, a tab with the older page wrote the single record.
  if (names.includes(ALL_GAMES) && Object.keys(games).length > 1)
    await moveToSaves(runner, ALL_GAMES, "they were played in an older version of this page");
  const inOrder = names.toSorted((a, b) => Number(a === activeGame) - Number(b === activeGame));
  for (const name of inOrder) {
    const game = games[name];
    if (!game) continue;
    let errors;
    try {
      for (const [key, log] of Object.entries(game.chronicles))
        runner.logs[key] ??= { ...log, edition: 0 };
      const { troubles } = await runner.runOrder({ to: "restore", checkpoint: game.checkpoint });
      if (name === ALL_GAMES) await migrateLogs(runner, game);
      errors = troubles.filter(({ isWarning }) => !isWarning);
    } catch (error) {
      if (!(error instanceof EngineFailure)) throw error;
      await runner.restartEngine();
      const cause = error instanceof EngineTerminated ? "loading was stopped" : error.message;
      await moveToSaves(runner, name, cause);
      return restoreAll(runner);
    }
    if (errors.length > 0) await moveToSaves(runner, name, errors.map(formatTrouble).join("; "));
  }
}

/**
 * Renames the logs of version 1.1 of the page, which named each one after the kind of its game.
 * @param {Runner} runner
 * @param {StoredGame} stored
 */
async function migrateLogs(runner, { chronicles }) {
  const games = await runner.engine.query("games", {});
  runner.logs = {};
  for (const { name } of games)
    runner.logs[name] = { ...(chronicles[parseLink(name).game] ?? emptyLog()), edition: 0 };
}

/**
 * Turns a stored game that cannot be opened into a save, so that no checkpoint overwrites it.
 * @param {Runner} runner
 * @param {string} name
 * @param {string} cause
 */
async function moveToSaves(runner, name, cause) {
  const file = { name: "unopened", text: runner.data.games[name]?.checkpoint.world ?? "" };
  const { kept } = await runner.runOrder({ to: "keep", file });
  runner.data.removeGame(name);
  showWarning(`Your last games did not open, and are kept under Saves as ${kept}: ${cause}`);
}

/**
 * Returns the number that `cycle` has in the restored game. A game without a link counts its cycles
 * from the checkpoint.
 * @param {Runner} runner
 * @param {Cycle} cycle
 */
function restoredCycle({ view, data }, cycle) {
  if (!view?.isLoaded) return cycle;
  const checkpointCycle = data.games[view.name]?.chronicles[view.name]?.cycle ?? cycle;
  return Math.max(cycle - checkpointCycle, 0);
}

/**
 * @param {Runner} runner
 * @param {Cycle} cycle
 */
async function moveToCycle(runner, cycle) {
  if (!runner.view) return;
  if (cycle < runner.view.cycle) await runner.runOrder({ to: "goBack", cycle });
  await runner.runTask("Loading…", async (task) => {
    while (runner.view && runner.view.cycle < cycle && !runner.view.isOver && !task.isStopped) {
      const before = runner.view.cycle;
      const order = /** @type {const} */ ({ to: "run", cycles: cycle - before });
      runner.applyReport(order, await runner.engine.order(order));
      if (runner.view?.cycle === before) return;
    }
  });
}
