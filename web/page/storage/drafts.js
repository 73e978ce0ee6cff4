// Stores the texts in the editors. All tabs show the same texts. When typed text is replaced, it is
// kept as an earlier version.

/** @import { Document } from "#protocol" */
import { DATABASE_NAME, channelToTabs, entriesOf, resultOf, transact } from "#storage/indexed-db";
import { tryLocalStorage } from "#ui/dom";

/**
 * `isCopy` is set while the text is an unedited copy, such as that of a file, and need not be kept.
 * @typedef {Document & { isCopy?: boolean }} Version
 */
/** @typedef {Version & { earlier?: Document[] }} Draft */

const PREFIX = "draft ";
/** A browser may abort a write when the page closes, so unwritten texts then go to `localStorage`. */
const RESCUE_PREFIX = `${DATABASE_NAME} unwritten draft `;

/** Emits an event, named after a draft's key, when that draft changes in storage. */
export class Drafts extends EventTarget {
  /** @type {Map<string, Draft>} */
  #drafts = new Map();
  /** The keys whose latest text is not in storage. @type {Set<string>} */
  #unwritten = new Set();
  #tabs = channelToTabs(`${DATABASE_NAME} drafts`);
  #onFailure;
  #recovery;

  /** @param {(error: unknown) => void} onFailure */
  constructor(onFailure) {
    super();
    this.#onFailure = onFailure;
    this.#tabs?.addEventListener("message", async ({ data: key }) => {
      await this.read(key);
      this.dispatchEvent(new Event(key));
    });
    const rescue = () => {
      for (const key of this.#unwritten) {
        tryLocalStorage(() =>
          localStorage.setItem(RESCUE_PREFIX + key, JSON.stringify(this.get(key))),
        );
      }
    };
    // "beforeunload" always comes before a reload starts, but phones may skip it.
    for (const type of ["beforeunload", "pagehide"]) addEventListener(type, rescue);
    this.#recovery = this.#recover();
  }

  /** Stores the texts that were still unwritten when the page was last closed. */
  async #recover() {
    for (const [name, json] of tryLocalStorage(() => Object.entries(localStorage)) ?? []) {
      const draft = name.startsWith(RESCUE_PREFIX) && tryLocalStorage(() => JSON.parse(json));
      if (typeof draft?.text !== "string") continue;
      const key = name.slice(RESCUE_PREFIX.length);
      await this.#load(key);
      await this.replace(key, draft);
    }
  }

  /** @param {string} key */
  async read(key) {
    await this.#recovery;
    return this.#load(key);
  }

  /** @param {string} key */
  async #load(key) {
    const before = this.#drafts.get(key);
    const reading = transact("readonly", (_, state) => resultOf(state.get(PREFIX + key)));
    const stored = await reading.catch(() => undefined);
    if (stored && before === this.#drafts.get(key) && !this.#unwritten.has(key))
      this.#drafts.set(key, stored);
    return this.get(key);
  }

  /**
   * Returns the draft as this tab last read or wrote it.
   * @param {string} key
   */
  get(key) {
    return this.#drafts.get(key);
  }

  /** @returns {Promise<Record<string, Draft>>} */
  async readAll() {
    await this.#recovery;
    const range = IDBKeyRange.bound(PREFIX, `${PREFIX}\uffff`);
    const reading = transact("readonly", (_, state) => entriesOf(state, range));
    const stored = await reading.catch(() => []);
    const all = Object.fromEntries(stored.map(([key, draft]) => [key.slice(PREFIX.length), draft]));
    for (const key of this.#unwritten) all[key] = this.get(key);
    return all;
  }

  /**
   * Stores an edit of the current text.
   * @param {string} key
   * @param {Document} document
   */
  edit(key, { name, text }) {
    return this.#write(key, { name, text }, this.get(key)?.earlier ?? []);
  }

  /**
   * Stores a different text. The current one becomes an earlier version.
   * @param {string} key
   * @param {Draft} draft
   */
  replace(key, { earlier = [], ...version }) {
    return this.#write(key, version, [...earlier, ...versionsOf(this.get(key))]);
  }

  /**
   * @param {string} key
   * @param {Version} version
   * @param {Version[]} earlier
   */
  async #write(key, version, earlier) {
    const [before, draft] = [this.get(key), draftOf(version, earlier)];
    this.#drafts.set(key, draft);
    this.#unwritten.add(key);
    try {
      const merged = await transact("readwrite", async (_, state) => {
        /** @type {Draft | undefined} */
        const stored = await resultOf(state.get(PREFIX + key));
        // Another tab may have stored a text that this one has not seen.
        const others = stored?.text === before?.text ? (stored?.earlier ?? []) : versionsOf(stored);
        const merged = draftOf(version, [...others, ...earlier]);
        state.put(merged, PREFIX + key);
        return merged;
      });
      this.#tabs?.postMessage(key);
      if (this.get(key) !== draft) return;
      this.#drafts.set(key, merged);
      this.#unwritten.delete(key);
      tryLocalStorage(() => localStorage.removeItem(RESCUE_PREFIX + key));
      this.dispatchEvent(new Event(key));
    } catch (error) {
      this.#onFailure(error);
    }
  }
}

/**
 * Returns all versions of a draft, the newest last.
 * @param {Draft | undefined} draft
 * @returns {Version[]}
 */
function versionsOf(draft) {
  return draft ? [...(draft.earlier ?? []), draft] : [];
}

/**
 * Builds a draft. Earlier versions that are copies, empty or repeated are left out.
 * @param {Version} version
 * @param {Version[]} earlier
 * @returns {Draft}
 */
function draftOf(version, earlier) {
  const typed = earlier.filter(({ text, isCopy }) => !isCopy && text.trim());
  const byText = new Map(typed.map(({ name, text }) => [text, { name, text }]));
  // If a copy equals an earlier typed text, it replaces that entry, and so counts as typed.
  const isCopy = !byText.delete(version.text) && version.isCopy;
  return { ...version, isCopy, earlier: [...byText.values()] };
}
