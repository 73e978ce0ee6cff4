// Stores games and files in the browser. No tab overwrites what another has stored.

/** @import { Changes, Checkpoint, Cycle, StoredFile } from "#protocol" */
/** @import { Chronicle } from "#chronicle" */
/** @typedef {{ checkpoint: Checkpoint, chronicles: Record<string, Chronicle> }} Play */
/** @typedef {Record<string, Play | null>} Plays By the game's name. One that is gone is `null`. */
/**
 * @typedef {object} Version Which state of a game is stored.
 * @property {string} stamp It differs for every write.
 * @property {string} tab It stays the same while one tab goes on with the game.
 */
/** @typedef {{ active?: string, versions: Record<string, Version> }} Index */
import { NAME, channelToTabs, entriesOf, resultOf, transact } from "#database";

const INDEX = "games";
/** Version 1.1 of the page stored all its games in one record. They are read under this name. */
export const ALL_GAMES = "";

/** @param {string} name */
const keyOf = (name) => `play ${name}`.trim();
export const randomName = () => Math.random().toString(36).slice(2, 8);

/**
 * Adds to `stored` the lines of `text` that it lacks. A file that is not a save only ever grows.
 * @param {string} stored
 * @param {string} text
 */
export function mergedLines(stored, text) {
  const lines = new Set(`${stored}\n${text}`.split("\n").filter(Boolean));
  return [...lines].map((line) => `${line}\n`).join("");
}

/** Any of its promises fails if storage is full or refused. */
export class Store {
  /** What this tab last read or wrote. @type {Index} */
  #index = { versions: {} };
  /** @type {Changes} */
  #files = {};
  /** This tab's name for each game that it has written. @type {Record<string, string>} */
  #names = {};
  #tabs = channelToTabs(NAME);

  /**
   * @param {() => void} meetTab
   * @param {(files: Changes) => void} takeFiles
   */
  constructor(meetTab, takeFiles) {
    this.#tabs?.addEventListener("message", ({ data }) => {
      if (data === "hello") this.#tabs?.postMessage("here");
      if (typeof data === "string") return meetTab();
      Object.assign(this.#files, data);
      takeFiles(data);
    });
    this.#tabs?.postMessage("hello");
  }

  async read() {
    const entries = await transact("readonly", (files) => entriesOf(files));
    this.#files = Object.fromEntries(entries);
    const { plays, active } = await this.readNewPlays(() => true);
    this.#index.active = active;
    return { files: { ...this.#files }, plays, active, reached: this.#reached() };
  }

  /**
   * Reads the games that another tab has stored since this one last saw them.
   * @param {(name: string) => boolean} isWanted
   */
  async readNewPlays(isWanted) {
    const { index, plays } = await transact("readonly", async (_, state) => {
      const index = await readIndex(state);
      /** @type {Record<string, Play>} */
      const plays = {};
      for (const name of Object.keys(index.versions)) {
        if (this.#isForeign(name, index) && isWanted(name))
          plays[name] = await resultOf(state.get(keyOf(name)));
      }
      return { index, plays };
    });
    for (const [name, version] of Object.entries(index.versions)) {
      if (!plays[name]) continue;
      this.#index.versions[name] = version;
      delete this.#names[name];
    }
    return { plays, active: index.active };
  }

  /**
   * Stores the changes. What another tab has stored in their place in the meantime becomes a save.
   * Returns the files that differ from `changes` as a result.
   * @param {Changes} changes
   * @param {Plays} plays
   * @param {string | undefined} active
   */
  async write(changes, plays, active) {
    const stamp = randomName();
    const { index, added } = await transact("readwrite", async (files, state) => {
      const index = await readIndex(state);
      const added = await this.#conflictsOf(changes, files);
      for (const [name, play] of Object.entries(plays)) {
        if (this.#isForeign(name, index)) {
          /** @type {Play} */
          const theirs = await resultOf(state.get(keyOf(name)));
          added[`tab-${index.versions[name]?.tab}.json`] = dated(theirs.checkpoint.world);
        }
        if (play) {
          state.put(play, keyOf(name));
          index.versions[name] = { stamp, tab: (this.#names[name] ??= randomName()) };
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
    for (const name of Object.keys(plays)) {
      if (index.versions[name]) this.#index.versions[name] = index.versions[name];
    }
    this.#index.active = active ?? this.#index.active;
    const all = { ...changes, ...added };
    Object.assign(this.#files, all);
    if (Object.keys(all).length) this.#tabs?.postMessage(all);
    return added;
  }

  /**
   * A closing tab has no time to ask for a checkpoint, but can note how far past it the game ran.
   * @param {Cycle} cycle
   */
  noteReached(cycle) {
    try {
      localStorage.setItem(NAME, `${this.#activeStamp()}@${cycle}`);
    } catch {
      // The checkpoint itself is a second or so old.
    }
  }

  #reached() {
    try {
      const [stamp, cycle] = localStorage.getItem(NAME)?.split("@") ?? [];
      return stamp === this.#activeStamp() ? Number(cycle) : undefined;
    } catch {
      return undefined;
    }
  }

  #activeStamp() {
    const { active = ALL_GAMES, versions } = this.#index;
    return `${versions[active]?.stamp}${active}`;
  }

  /**
   * @param {string} name
   * @param {Index} index
   */
  #isForeign(name, { versions }) {
    return name in versions && versions[name]?.stamp !== this.#index.versions[name]?.stamp;
  }

  /**
   * The extra files that keep `changes` from destroying what this tab has not seen.
   * @param {Changes} changes
   * @param {IDBObjectStore} files
   */
  async #conflictsOf(changes, files) {
    /** @type {Changes} */
    const added = {};
    for (const [name, file] of Object.entries(changes)) {
      /** @type {StoredFile | undefined} */
      const stored = await resultOf(files.get(name));
      if (!stored || stored.text === this.#files[name]?.text || stored.text === file?.text)
        continue;
      if (name.endsWith(".json")) added[`tab-${randomName()}.json`] = stored;
      else added[name] = dated(mergedLines(stored.text, file?.text ?? ""));
    }
    return added;
  }
}

/** @param {string} text */
function dated(text) {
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
