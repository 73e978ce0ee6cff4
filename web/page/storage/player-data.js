// The player's games and saves. They are held in memory, for restarting the engine, and are written
// to the browser's storage, for the next visit.

/** @import { Changes, Cycle } from "#protocol" */
/** @import { GameChanges, StoredGame } from "#storage/game-store" */
import { GameStore } from "#storage/game-store";
import { isFull } from "#storage/indexed-db";
import { Drafts } from "#storage/drafts";
import { showWarning } from "#ui/notices";
import { button } from "#ui/widgets";

const OTHER_TAB_WARNING =
  "Tiltyard is also open in another tab. If you play the same game in both tabs, the one played " +
  "last is resumed next time, and the other is kept under Saves.";

/** Emits "changeInOtherTab" when another tab has stored a game or a file. */
export class PlayerData extends EventTarget {
  /** @type {Changes} */
  files = {};
  /** The games in progress, by name. @type {Record<string, StoredGame>} */
  games = {};
  /** The name of the game that was played last. @type {string | undefined} */
  activeGame;
  /**
   * Called with files that another tab has changed.
   * @type {(files: Changes) => void}
   */
  onFiles = () => {};
  /** Called when the user asks for a backup, after storage has failed. */
  onBackup = () => {};

  #store;
  /** @type {Drafts | undefined} */
  #drafts;
  /** @type {{ files: Changes, games: GameChanges, active?: string }} */
  #unwritten = { files: {}, games: {} };
  #writing = Promise.resolve();
  #hasFailed = false;
  #hasAskedToPersist = false;

  /** If `isPersistent` is false, nothing is written to the browser's storage. */
  constructor({ isPersistent = true } = {}) {
    super();
    if (!isPersistent) return;
    const onOtherTab = () => showWarning(OTHER_TAB_WARNING);
    this.#store = new GameStore(onOtherTab, (files) => {
      this.#receiveFiles(files);
      this.dispatchEvent(new Event("changeInOtherTab"));
    });
  }

  get drafts() {
    return (this.#drafts ??= new Drafts((error) => this.#reportFailure(error)));
  }

  /** Loads the stored data. Returns the cycle that the active game had reached, if known. */
  async open() {
    const stored = await this.#store?.read().catch((error) => this.#reportFailure(error));
    if (!stored) return undefined;
    this.files = stored.files;
    this.games = stored.games;
    this.activeGame = stored.active;
    return stored.reached;
  }

  /** Reads the games that another tab has changed, and returns their names. */
  async readUpdatedGames() {
    await this.#writing;
    const isWanted = (/** @type {string} */ name) => !(name in this.#unwritten.games);
    const { games = {} } =
      (await this.#store?.readUpdatedGames(isWanted).catch(() => undefined)) ?? {};
    Object.assign(this.games, games);
    return Object.keys(games);
  }

  /** @param {Changes} files */
  storeFiles(files) {
    if (!Object.keys(files).length) return;
    Object.assign(this.files, files);
    Object.assign(this.#unwritten.files, files);
    this.#write();
  }

  /**
   * Stores only the games that have changed, so that one tab cannot undo another tab's moves.
   * @param {Record<string, StoredGame>} games
   * @param {string | undefined} active
   */
  storeGames(games, active) {
    for (const name of Object.keys({ ...this.games, ...games })) {
      if (!isUnchanged(this.games[name], games[name]))
        this.#unwritten.games[name] = games[name] ?? null;
    }
    if (active !== this.activeGame || Object.keys(this.#unwritten.games).length)
      this.#unwritten.active = active;
    this.games = games;
    this.activeGame = active;
    this.#write();
  }

  /** @param {string} name */
  removeGame(name) {
    delete this.games[name];
    this.#unwritten.games[name] = null;
    this.#write();
  }

  /**
   * Waits for pending writes. Returns whether the named file, or else every file, is stored.
   * @param {string} [name]
   */
  async hasStored(name) {
    await this.#writing;
    const { files } = this.#unwritten;
    return !this.#store || (name ? !(name in files) : Object.keys(files).length === 0);
  }

  /** @param {Cycle} cycle */
  storeReachedCycle(cycle) {
    // If the latest checkpoint is not written yet, the stored one may belong to another game.
    if (!this.#hasFailed && !this.#unwritten.active) this.#store?.storeReachedCycle(cycle);
  }

  #write() {
    this.#writing = this.#writing.then(async () => {
      const { files, games, active } = this.#unwritten;
      const hasFiles = Object.keys(files).length > 0;
      if (!this.#store || !(active || hasFiles || Object.keys(games).length)) return;
      this.#unwritten = { files: {}, games: {} };
      try {
        this.#receiveFiles(await this.#store.write(files, games, active));
        this.#hasFailed = false;
        this.#askToPersist();
      } catch (error) {
        // Try to write these changes again together with the next ones.
        this.#unwritten = {
          files: { ...files, ...this.#unwritten.files },
          games: { ...games, ...this.#unwritten.games },
          active: this.#unwritten.active ?? active,
        };
        this.#reportFailure(error);
      }
    });
  }

  /** Without this, a browser may delete the data when the disk is full, or after a week unused. */
  #askToPersist() {
    if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToPersist = true;
  }

  /** @param {Changes} files */
  #receiveFiles(files) {
    if (!Object.keys(files).length) return;
    Object.assign(this.files, files);
    this.onFiles(files);
  }

  /** @param {unknown} error */
  #reportFailure(error) {
    const cause = isFull(error) ? "This browser's storage is full" : "This browser blocks storage";
    const consequence =
      "so your games and your code last only while this tab is open. Download a backup to keep them.";
    const action = button("Download a backup", () => this.onBackup());
    if (!this.#hasFailed) showWarning(`${cause}, ${consequence}`, action);
    this.#hasFailed = true;
  }
}

/**
 * Returns whether a game is unchanged. Its identity can change without a move, so is ignored.
 * @param {StoredGame | undefined} before
 * @param {StoredGame | undefined} after
 */
function isUnchanged(before, after) {
  const [a, b] = [before?.checkpoint, after?.checkpoint];
  return a?.world === b?.world && JSON.stringify(a?.links) === JSON.stringify(b?.links);
}
