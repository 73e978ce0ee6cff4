// The browser's own storage. Each copy of the page has a database, which its tabs share.

/** @import { Changes, Checkpoint, Cycle, Document } from "#protocol" */
/** @import { Chronicle } from "#chronicle" */
/** @typedef {{ checkpoint: Checkpoint, chronicles: Record<string, Chronicle> }} Play */
/** @typedef {Play & { tab: string, stamp: string }} Stamped */

const NAME = `tiltyard ${location.pathname.replace(/index\.html$/, "")}`;
const FILES = "files";
const STATE = "state";
const PLAY = "play";

const randomName = () => Math.random().toString(36).slice(2, 6);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Any of its promises fails if storage is full or refused. */
export class Store {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #tab = randomName();
  /** That of the play which this tab last read or wrote. */
  #stamp = "";
  #tabs = new BroadcastChannel(NAME);

  /**
   * @param {() => void} meetTab
   * @param {(files: Changes) => void} takeFiles
   */
  constructor(meetTab, takeFiles) {
    /** @param {MessageEvent<"hello" | "here" | Changes>} message */
    this.#tabs.onmessage = ({ data }) => {
      if (data === "hello") this.#tabs.postMessage("here");
      if (typeof data === "string") meetTab();
      else takeFiles(data);
    };
    this.#tabs.postMessage("hello");
  }

  read() {
    return this.#transact("readonly", async (files, state) => {
      const [names, all] = await Promise.all([files.getAllKeys(), files.getAll()].map(answerTo));
      /** @type {Stamped | undefined} */
      const play = await answerTo(state.get(PLAY));
      this.#stamp = play?.stamp ?? "";
      /** @type {Changes} */
      const found = Object.fromEntries(names?.map((name, index) => [name, all?.[index]]) ?? []);
      return { files: found, play, reached: this.#reached() };
    });
  }

  /**
   * Stores `changes`, and `play` if there is any. Should another tab have stored its play in the
   * meantime, that becomes a save, which is given back.
   * @param {Changes} changes
   * @param {Play | undefined} play
   */
  async write(changes, play) {
    const stamp = `${Date.now()} ${this.#tab} ${randomName()}`;
    const displaced = await this.#transact("readwrite", async (files, state) => {
      /** @type {Stamped | undefined} */
      const old = play && (await answerTo(state.get(PLAY)));
      /** @type {Changes} */
      const displaced = {};
      if (old && old.stamp !== this.#stamp) {
        const date = new Date().toISOString();
        displaced[`tab-${old.tab}.json`] = { text: old.checkpoint.world, date };
      }
      for (const [name, file] of Object.entries({ ...changes, ...displaced })) {
        if (file) files.put(file, name);
        else files.delete(name);
      }
      if (play) state.put({ ...play, tab: this.#tab, stamp }, PLAY);
      return displaced;
    });
    if (play) this.#stamp = stamp;
    const all = { ...changes, ...displaced };
    if (Object.keys(all).length) this.#tabs.postMessage(all);
    return displaced;
  }

  /**
   * @param {string} name
   * @returns {Promise<Document | undefined>}
   */
  readDraft(name) {
    return this.#transact("readonly", (_, state) => answerTo(state.get(`draft ${name}`)));
  }

  /**
   * @param {string} name
   * @param {Document} draft
   */
  writeDraft(name, draft) {
    return this.#transact("readwrite", (_, state) => answerTo(state.put(draft, `draft ${name}`)));
  }

  /**
   * A closing tab has no time to ask for a checkpoint, but can note how far past it the game ran.
   * @param {Cycle} cycle
   */
  noteReached(cycle) {
    try {
      localStorage.setItem(NAME, `${this.#stamp}@${cycle}`);
    } catch {
      // The checkpoint itself is a second or so old.
    }
  }

  #reached() {
    try {
      const [stamp, cycle] = localStorage.getItem(NAME)?.split("@") ?? [];
      return stamp === this.#stamp ? Number(cycle) : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore, state: IDBObjectStore) => Promise<T>} work
   */
  async #transact(mode, work) {
    this.#database ??= openDatabase();
    const transaction = (await this.#database).transaction([FILES, STATE], mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore(FILES), transaction.objectStore(STATE));
    const [result] = await Promise.all([working, committed]);
    return result;
  }
}

async function openDatabase() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    for (const name of [FILES, STATE]) request.result.createObjectStore(name);
  };
  return answerTo(request);
}
