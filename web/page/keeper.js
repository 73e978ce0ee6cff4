// Keeps the player's games and saves: in memory for a new engine, and in the browser for a new day.

/** @import { Changes, Cycle } from "#protocol" */
/** @import { Play, Plays } from "#store" */
import { isFull } from "#database";
import { button } from "#dom";
import { Drafts } from "#drafts";
import { complain } from "#notices";
import { Store } from "#store";

export class Keeper {
  /** @type {Changes} */
  files = {};
  /** The games in progress, by name. @type {Record<string, Play>} */
  plays = {};
  /** The name of the one that was played last. @type {string | undefined} */
  active;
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
  /** @type {{ files: Changes, plays: Plays, active?: string }} */
  #unwritten = { files: {}, plays: {} };
  #writing = Promise.resolve();
  #hasFailed = false;
  #hasAskedToPersist = false;

  /** One that is not `lasting` leaves nothing in the browser. */
  constructor({ isLasting = true } = {}) {
    const meetTab = () =>
      complain(
        "Tiltyard is open in another tab too. If you play the same game in both, the later " +
          "one is resumed next time, and the other is kept under Saves.",
      );
    this.#store = isLasting ? new Store(meetTab, (files) => this.#adopt(files)) : undefined;
  }

  get drafts() {
    return (this.#drafts ??= new Drafts((error) => this.#fail(error)));
  }

  /** Reads what is stored. Returns the cycle that the active game had reached, if that is known. */
  async open() {
    const { reached, ...stored } = (await this.#store?.read().catch((it) => this.#fail(it))) ?? {};
    Object.assign(this, stored);
    return reached;
  }

  /** Reads the games that another tab has played since, and returns their names. */
  async readNewPlays() {
    await this.#writing;
    const isWanted = (/** @type {string} */ name) => !(name in this.#unwritten.plays);
    const { plays = {} } = (await this.#store?.readNewPlays(isWanted).catch(() => undefined)) ?? {};
    Object.assign(this.plays, plays);
    return Object.keys(plays);
  }

  /** @param {Changes} files */
  keepFiles(files) {
    if (!Object.keys(files).length) return;
    Object.assign(this.files, files);
    Object.assign(this.#unwritten.files, files);
    this.#write();
  }

  /**
   * Stores only the games that have changed, so that one tab cannot undo another tab's moves.
   * @param {Record<string, Play>} plays
   * @param {string | undefined} active
   */
  keepPlays(plays, active) {
    for (const name of Object.keys({ ...this.plays, ...plays })) {
      if (!isSame(this.plays[name], plays[name])) this.#unwritten.plays[name] = plays[name] ?? null;
    }
    if (active !== this.active || Object.keys(this.#unwritten.plays).length)
      this.#unwritten.active = active;
    Object.assign(this, { plays, active });
    this.#write();
  }

  /** @param {string} name */
  forget(name) {
    delete this.plays[name];
    this.#unwritten.plays[name] = null;
    this.#write();
  }

  /**
   * Waits for the writes that are under way. Returns whether the file, or every file, is stored.
   * @param {string} [name]
   */
  async hasStored(name) {
    await this.#writing;
    const { files } = this.#unwritten;
    return !this.#store || (name ? !(name in files) : Object.keys(files).length === 0);
  }

  /** @param {Cycle} cycle */
  noteReached(cycle) {
    // The stored checkpoint may be another game's, if the latest is not written.
    if (!this.#hasFailed && !this.#unwritten.active) this.#store?.noteReached(cycle);
  }

  #write() {
    this.#writing = this.#writing.then(async () => {
      const { files, plays, active } = this.#unwritten;
      const hasFiles = Object.keys(files).length > 0;
      if (!this.#store || !(active || hasFiles || Object.keys(plays).length)) return;
      this.#unwritten = { files: {}, plays: {} };
      try {
        this.#adopt(await this.#store.write(files, plays, active));
        this.#hasFailed = false;
        this.#askToPersist();
      } catch (error) {
        // They are tried again with the next change.
        this.#unwritten = {
          files: { ...files, ...this.#unwritten.files },
          plays: { ...plays, ...this.#unwritten.plays },
          active: this.#unwritten.active ?? active,
        };
        this.#fail(error);
      }
    });
  }

  /** Otherwise a browser may delete the storage when its disk is full, or after a week's absence. */
  #askToPersist() {
    if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToPersist = true;
  }

  /** @param {Changes} files */
  #adopt(files) {
    if (!Object.keys(files).length) return;
    Object.assign(this.files, files);
    this.onFiles(files);
  }

  /** @param {unknown} error */
  #fail(error) {
    const cause = isFull(error) ? "This browser's storage is full" : "This browser refuses storage";
    const loss = "so your games last only while this tab is open. Download a backup to keep them.";
    const action = button("Download a backup", () => this.onBackup());
    if (!this.#hasFailed) complain(`${cause}, ${loss}`, action);
    this.#hasFailed = true;
    return undefined;
  }
}

/**
 * Whether nothing has happened in a game. Its identity may change without that.
 * @param {Play | undefined} before
 * @param {Play | undefined} after
 */
function isSame(before, after) {
  const [a, b] = [before?.checkpoint, after?.checkpoint];
  return a?.world === b?.world && JSON.stringify(a?.links) === JSON.stringify(b?.links);
}
