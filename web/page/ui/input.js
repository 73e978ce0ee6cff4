// Rules for the keyboard and the pointer that hold on every screen.

/** The number of recently focused elements that are remembered. */
const FOCUS_HISTORY = 20;
const ACTIVATING_KEYS = ["Enter", " "];
const SLIDER_KEYS = /^(Arrow|Page|Home$|End$)/;

/**
 * Returns whether a key press belongs to a control or to the browser, and so is not a shortcut.
 * @param {KeyboardEvent} event
 */
export function isReservedKey({ target, key, ctrlKey, metaKey, altKey }) {
  // On many keyboards, a symbol such as `[` needs Option, or AltGr, which counts as Ctrl and Alt.
  const isSymbol = /^[^\p{L}\d ]$/u.test(key);
  if (metaKey || (altKey ? !isSymbol : ctrlKey) || !(target instanceof Element)) return true;
  if (target.matches("input[type=range]")) return SLIDER_KEYS.test(key);
  if (target.matches("button, a, summary")) return ACTIVATING_KEYS.includes(key);
  return isInField(target);
}

/** Returns whether `element` is one in which the user enters a value. */
export function isInField(element = document.activeElement) {
  return element?.matches("input, textarea, select") ?? false;
}

/**
 * When the element with the focus ring is removed, gives the focus back to the latest one that is
 * still shown. A browser would leave it nowhere.
 */
export function keepFocusVisible() {
  /** @type {HTMLElement[]} */
  let recent = [];
  let hasRing = false;
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    recent = [...recent.slice(-FOCUS_HISTORY), target];
    hasRing = target.matches(":focus-visible");
  });
  addEventListener("keydown", () => (hasRing = true));
  addEventListener("pointerdown", () => (hasRing = false));
  const restore = () => {
    if (!hasRing || recent.at(-1)?.isConnected || document.activeElement !== document.body) return;
    recent.findLast((element) => element.checkVisibility())?.focus({ preventScroll: true });
  };
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}

/** Ignores the second half of a double click if the first half has replaced the button. */
export function ignoreStrayDoubleClicks() {
  /** @type {HTMLElement | null} */
  let previous = null;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("button") : null;
    const isReplaced = previous && !previous.checkVisibility();
    const key = previous?.dataset.key;
    if (event.detail > 1 && isReplaced && !(key && key === pressed?.dataset.key)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      previous = pressed;
    }
  };
  addEventListener("click", check, { capture: true });
}
