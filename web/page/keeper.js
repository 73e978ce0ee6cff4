// Keeps the player's games and saves: in memory for a new engine, and in the browser for a new day.

/** @import { Changes, Cycle, Document } from "#protocol" */
/** @import { Play } from "#store" */
import { button } from "#dom";
import { download } from "#files";
import { complain } from "#notices";
import { Store } from "#store";

export class Keeper {
  /** @type {Changes} */
  files = {};
  /** @type {Play | undefined} */
  play;
  /**
   * Called with files that another tab has changed.
   * @type {(files: Changes) => void}
   */
  onFiles = () => {};

  #store;
  /** @type {{ files: Changes, play?: Play }} */
  #unwritten = { files: {} };
  #writing = Promise.resolve();
  #hasFailed = false;
  /** @type {Map<string, Document>} */
  #drafts = new Map();

  /** One that is not `lasting` leaves nothing in the browser. */
  constructor({ isLasting = true } = {}) {
    const meetTab = () =>
      complain(
        "Tiltyard is open in another tab too. The one in which you play last is resumed next " +
          "time, and the other's games are kept under Saves.",
      );
    this.#store = isLasting ? new Store(meetTab, (files) => this.#adopt(files)) : undefined;
  }

  /** Reads what is stored. Gives the cycle that the game had reached, if that is known. */
  async open() {
    const stored = await this.#store?.read().catch((error) => this.#fail(error));
    if (stored) Object.assign(this, { files: stored.files, play: stored.play });
    return stored?.reached;
  }

  /** @param {Changes} files */
  keepFiles(files) {
    if (!Object.keys(files).length) return;
    Object.assign(this.files, files);
    Object.assign(this.#unwritten.files, files);
    this.#write();
  }

  /** @param {Play} play */
  keepPlay(play) {
    const [old, fresh] = [this.play?.checkpoint, play.checkpoint];
    this.play = play;
    // A tab in which nothing happens must not displace another.
    const links = [old?.links, fresh.links].map((it) => JSON.stringify(it));
    if (old?.world === fresh.world && links[0] === links[1] && !this.#hasFailed) return;
    this.#unwritten.play = play;
    this.#write();
  }

  /** @param {Cycle} cycle */
  noteReached(cycle) {
    // The stored checkpoint may be another game's, if the latest is not written.
    if (!this.#hasFailed && !this.#unwritten.play) this.#store?.noteReached(cycle);
  }

  /** @param {string} name */
  async draft(name) {
    return this.#drafts.get(name) ?? this.#store?.readDraft(name).catch(() => undefined);
  }

  /**
   * @param {string} name
   * @param {Document} draft
   */
  keepDraft(name, draft) {
    this.#drafts.set(name, draft);
    this.#store?.writeDraft(name, draft).catch((error) => this.#fail(error));
  }

  /** Gives the user the games as they stand, as the file that the terminal would save. */
  download() {
    if (this.play) download("tiltyard.json", this.play.checkpoint.world, "application/json");
  }

  #write() {
    this.#writing = this.#writing.then(async () => {
      const { files, play } = this.#unwritten;
      if (!this.#store || !(play || Object.keys(files).length)) return;
      this.#unwritten = { files: {} };
      try {
        this.#adopt(await this.#store.write(files, play));
        this.#hasFailed = false;
      } catch (error) {
        // They are tried again with the next change.
        this.#unwritten = {
          play,
          ...this.#unwritten,
          files: { ...files, ...this.#unwritten.files },
        };
        this.#fail(error);
      }
    });
  }

  /** @param {Changes} files */
  #adopt(files) {
    if (!Object.keys(files).length) return;
    Object.assign(this.files, files);
    this.onFiles(files);
  }

  /** @param {unknown} error */
  #fail(error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "This browser's storage is full" : "This browser refuses storage";
    const loss = "so your games last only while this tab is open. Download them to keep them.";
    const action = button("Download", () => this.download());
    if (!this.#hasFailed) complain(`${cause}, ${loss}`, action);
    this.#hasFailed = true;
    return undefined;
  }
}
