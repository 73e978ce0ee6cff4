// Stores games and files in IndexedDB, so that no tab overwrites what another tab has stored.

/** @import { Changes, Checkpoint, Cycle, StoredFile } from "#protocol" */
/** @import { GameLog } from "#storage/game-log" */
import { DATABASE_NAME, channelToTabs, entriesOf, resultOf, transact } from "#storage/indexed-db";
import { tryLocalStorage } from "#ui/dom";

/**
 * `chronicles` is the stored name for the logs of games.
 * @typedef {{ checkpoint: Checkpoint, chronicles: Record<string, GameLog> }} StoredGame
 */
/** @typedef {Record<string, StoredGame | null>} GameChanges By name. `null` deletes the game. */
/**
 * @typedef {object} Version Identifies the stored state of a game.
 * @property {string} stamp Changes with every write.
 * @property {string} tab Stays the same for as long as the same tab plays the game.
 */
/** @typedef {{ active?: string, versions: Record<string, Version> }} Index */

const INDEX = "games";
/** Version 1.1 of the page stored all its games in one record. They are read under this name. */
export const ALL_GAMES = "";

/** @param {string} name */
const keyOf = (name) => `play ${name}`.trim();
const randomName = () => Math.random().toString(36).slice(2, 8);

/**
 * Appends the lines of `text` that `stored` lacks. Files other than saves only ever gain lines.
 * @param {string} stored
 * @param {string} text
 */
export function mergeLines(stored, text) {
  const lines = new Set(`${stored}\n${text}`.split("\n").filter(Boolean));
  return [...lines].map((line) => `${line}\n`).join("");
}

/** Its promises are rejected if storage is full or blocked. */
export class GameStore {
  /** What this tab last read or wrote. @type {Index} */
  #index = { versions: {} };
  /** @type {Changes} */
  #files = {};
  /** This tab's name for each game that it has written. @type {Record<string, string>} */
  #tabNames = {};
  #tabs = channelToTabs(DATABASE_NAME);

  /**
   * @param {() => void} onOtherTab
   * @param {(files: Changes) => void} onWrite Called when another tab has stored games or files.
   */
  constructor(onOtherTab, onWrite) {
    this.#tabs?.addEventListener("message", ({ data }) => {
      if (data === "hello") this.#tabs?.postMessage("here");
      if (typeof data === "string") return onOtherTab();
      Object.assign(this.#files, data);
      onWrite(data);
    });
    this.#tabs?.postMessage("hello");
  }

  async read() {
    const entries = await transact("readonly", (files) => entriesOf(files));
    this.#files = Object.fromEntries(entries);
    const { games, active } = await this.readUpdatedGames(() => true);
    this.#index.active = active;
    return { files: { ...this.#files }, games, active, reached: this.#readReachedCycle() };
  }

  /**
   * Reads the games that another tab has stored since this one last saw them.
   * @param {(name: string) => boolean} isWanted
   */
  async readUpdatedGames(isWanted) {
    const { index, games } = await transact("readonly", async (_, state) => {
      const index = await readIndex(state);
      /** @type {Record<string, StoredGame>} */
      const games = {};
      for (const name of Object.keys(index.versions)) {
        if (this.#isChangedElsewhere(name, index) && isWanted(name))
          games[name] = await resultOf(state.get(keyOf(name)));
      }
      return { index, games };
    });
    for (const [name, version] of Object.entries(index.versions)) {
      if (!games[name]) continue;
      this.#index.versions[name] = version;
      delete this.#tabNames[name];
    }
    return { games, active: index.active };
  }

  /**
   * Stores the changes. If that would overwrite what another tab has stored, keeps the other tab's
   * data too. Returns the files that were added or merged for this reason.
   * @param {Changes} changes
   * @param {GameChanges} games
   * @param {string | undefined} active
   */
  async write(changes, games, active) {
    const stamp = randomName();
    const { index, added } = await transact("readwrite", async (files, state) => {
      const index = await readIndex(state);
      const added = await this.#resolveConflicts(changes, files);
      for (const [name, game] of Object.entries(games)) {
        if (this.#isChangedElsewhere(name, index)) {
          /** @type {StoredGame} */
          const otherTabsGame = await resultOf(state.get(keyOf(name)));
          added[`tab-${index.versions[name]?.tab}.json`] = newFile(otherTabsGame.checkpoint.world);
        }
        if (game) {
          state.put(game, keyOf(name));
          index.versions[name] = { stamp, tab: (this.#tabNames[name] ??= randomName()) };
        } else {
          state.delete(keyOf(name));
          delete index.versions[name];
        }
      }
      for (const [name, file] of Object.entries({ ...changes, ...added })) {
        if (file) files.put(file, name);
        else files.delete(name);
      }
      state.put({ ...index, active: active ?? index.active }, INDEX);
      return { index, added };
    });
    for (const name of Object.keys(games)) {
      if (index.versions[name]) this.#index.versions[name] = index.versions[name];
    }
    this.#index.active = active ?? this.#index.active;
    const all = { ...changes, ...added };
    Object.assign(this.#files, all);
    if (Object.keys({ ...all, ...games }).length) this.#tabs?.postMessage(all);
    return added;
  }

  /**
   * Records the current cycle. A closing tab has time for this, but not for a new checkpoint.
   * @param {Cycle} cycle
   */
  storeReachedCycle(cycle) {
    // If this fails, little is lost, since the checkpoint is only about a second old.
    tryLocalStorage(() => localStorage.setItem(DATABASE_NAME, `${this.#activeStamp()}@${cycle}`));
  }

  #readReachedCycle() {
    const stored = tryLocalStorage(() => localStorage.getItem(DATABASE_NAME));
    const [stamp, cycle] = stored?.split("@") ?? [];
    return stamp === this.#activeStamp() ? Number(cycle) : undefined;
  }

  #activeStamp() {
    const { active = ALL_GAMES, versions } = this.#index;
    return `${versions[active]?.stamp}${active}`;
  }

  /**
   * @param {string} name
   * @param {Index} index
   */
  #isChangedElsewhere(name, { versions }) {
    return name in versions && versions[name]?.stamp !== this.#index.versions[name]?.stamp;
  }

  /**
   * Returns extra files that preserve data from other tabs which `changes` would overwrite.
   * @param {Changes} changes
   * @param {IDBObjectStore} files
   */
  async #resolveConflicts(changes, files) {
    /** @type {Changes} */
    const added = {};
    for (const [name, file] of Object.entries(changes)) {
      /** @type {StoredFile | undefined} */
      const stored = await resultOf(files.get(name));
      if (!stored || stored.text === this.#files[name]?.text || stored.text === file?.text)
        continue;
      if (name.endsWith(".json")) added[`tab-${randomName()}.json`] = stored;
      else added[name] = newFile(mergeLines(stored.text, file?.text ?? ""));
    }
    return added;
  }
}

/** @param {string} text */
function newFile(text) {
  return { text, date: new Date().toISOString() };
}

/**
 * @param {IDBObjectStore} state
 * @returns {Promise<Index>}
 */
async function readIndex(state) {
  const index = (await resultOf(state.get(INDEX))) ?? { versions: {} };
  const old = await resultOf(state.get(keyOf(ALL_GAMES)));
  if (old) index.versions[ALL_GAMES] = { stamp: old.stamp, tab: old.tab };
  return index;
}
