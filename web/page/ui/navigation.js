// Changes the browser's address and history, also when the page is inside another site's frame.

/**
 * @typedef {object} EntryState What the page stores with an entry of the history.
 * @property {boolean} [isOwn] Whether the page wrote the address, as opposed to following a link.
 * @property {string} [dialog] Identifies the dialog that is open in this entry.
 */

/** Emits "leave" before a new entry is added, while the current one can still be updated. */
export const entries = new EventTarget();

/**
 * Returns `null` if the current entry has not been visited before.
 * @returns {EntryState | null}
 */
export function entryState() {
  return history.state;
}

/**
 * In a `srcdoc` frame, a bare `#…` would refer to the surrounding page.
 * @param {string} hash
 */
export function urlOf(hash) {
  return new URL(hash, location.href).href;
}

/**
 * Adds to the state of the current entry, and optionally changes its address.
 * @param {EntryState} state
 * @param {string} [hash]
 */
export function updateEntry(state, hash) {
  history.replaceState({ ...entryState(), ...state }, "", hash && urlOf(hash));
}

/**
 * Adds an entry without changing the screen.
 * @param {EntryState} state
 * @param {string} [hash]
 */
export function addEntry(state, hash) {
  history.pushState(state, "", hash && urlOf(hash));
}

/**
 * Goes to another screen.
 * @param {string} hash
 */
export function goTo(hash) {
  entries.dispatchEvent(new Event("leave"));
  location.hash = hash;
}

/** Makes every link to another screen use `goTo`, unless the user opens it in a new tab. */
export function handleLinks() {
  addEventListener("click", (event) => {
    const { target, ctrlKey, metaKey, shiftKey } = event;
    const hash = target instanceof Element && target.closest("a[href^='#']")?.getAttribute("href");
    if (!hash || ctrlKey || metaKey || shiftKey) return;
    event.preventDefault();
    goTo(hash);
  });
}
