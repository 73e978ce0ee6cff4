// Changes the browser's address and history, also when the page is inside another site's frame.

/**
 * @typedef {object} EntryState What the page stores with an entry of the history.
 * @property {boolean} [isOwn] Whether the page wrote the address, as opposed to following a link.
 * @property {string} [dialog] Identifies the dialog that is open in this entry.
 * @property {boolean} [showsList] Whether the game shows its list of choices in this entry.
 * @property {string} [listKey] The key that opens and closes that list.
 * @property {number} [scroll] How far the screen was scrolled, for Back and for a reload.
 * @property {number[]} [predictions] The design that the reader chose for each change of a challenge.
 */

/** Emits "leave" before a new entry is added, while the current one can still be updated. */
export const entries = new EventTarget();

/** Browsers limit how often the history may change, so frequent updates wait for a pause. */
const PAUSE_MS = 150;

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
 * Keeps the current entry up to date with a screen, until `signal` is aborted. Call the result after
 * each change. `update` runs when the changes pause, and before the user goes to another screen.
 * @param {() => unknown} update
 * @param {AbortSignal} signal
 */
export function entryUpdater(update, signal) {
  entries.addEventListener("leave", update, { signal });
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || update(), PAUSE_MS);
  };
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
    // The address would not change, so a link to the current section must scroll to it here.
    if (urlOf(hash) === location.href) showTarget();
    goTo(hash);
  });
}

/**
 * Marks the element that the address names, such as a heading. It gets the focus.
 * @param {Element | null} element
 */
export function markAsTarget(element) {
  document.querySelector("[data-target]")?.removeAttribute("data-target");
  element?.setAttribute("data-target", "");
}

function showTarget() {
  const target = document.querySelector("[data-target]");
  if (!(target instanceof HTMLElement)) return;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: target.matches("input") ? "nearest" : "start" });
}

/**
 * Scrolls a new screen to where the reader left it, or else to its target. Then keeps the position
 * in the current entry, until `signal` is aborted.
 * @param {AbortSignal} signal
 */
export function keepPlace(signal) {
  const scroll = entryState()?.scroll;
  scrollTo(0, 0);
  showTarget();
  if (scroll !== undefined) scrollTo(0, scroll);
  const remember = () => updateEntry({ scroll: scrollY });
  addEventListener("scroll", entryUpdater(remember, signal), { signal });
}
