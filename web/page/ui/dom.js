// Helpers for the DOM. Every element is built here, so a string is always text and never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/**
 * @typedef {{ [K in keyof HTMLElementEventMap as `on${K}`]?: (event: HTMLElementEventMap[K]) => unknown }
 *   & Record<string, unknown>} Attributes
 */

/**
 * Creates an HTML element. An attribute whose value is a function becomes an event listener.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(applyAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(applyAttributes(element, attributes), ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function applyAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), (event) => value(event));
    } else if (value !== false && value !== undefined && value !== null) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * Replaces the children of `element`, and returns it.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(2)) {
    if (child instanceof Node) fragment.append(child);
    else if (child || child === 0) fragment.append(String(child));
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * Returns a function that fills `element` from some data. It does nothing if the data is unchanged,
 * so the element keeps its focus.
 * @template T
 * @param {Element} element
 * @param {(data: T) => Child} build
 * @returns {(data: T) => void}
 */
export function renderOnChange(element, build) {
  let renderedKey = "";
  return (data) => {
    const key = JSON.stringify(data);
    if (key !== renderedKey) preserveFocus(element, () => fill(element, build(data)));
    renderedKey = key;
  };
}

/**
 * Runs `change`. If that replaces the focused element, focuses the one with the same `data-key`.
 * @param {Element} parent
 * @param {() => unknown} change
 */
export function preserveFocus(parent, change) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) && focused.dataset.key;
  change();
  if (!key) return;
  const replacement =
    parent.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? parent.closest("[tabindex]");
  if (replacement instanceof HTMLElement) replacement.focus({ preventScroll: true });
}

/**
 * Focuses the first element in `parent` that matches `selector`, if there is one.
 * @param {Element} parent
 * @param {string} selector
 */
export function focusFirst(parent, selector) {
  const element = parent.querySelector(selector);
  if (element instanceof HTMLElement) element.focus();
}

/**
 * Runs `action`, which uses `localStorage`. Returns `undefined` if storage is full or blocked.
 * @template T
 * @param {() => T} action
 */
export function tryLocalStorage(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Returns a number with its noun, such as "1 line" or "2 lines".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Calls `callback` whenever the size of `element` changes, until `signal` is aborted.
 * @param {Element} element
 * @param {() => void} callback
 * @param {AbortSignal} signal
 */
export function observeSize(element, callback, signal) {
  const observer = new ResizeObserver(callback);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Returns a function that schedules `work` to run after `milliseconds`. Further calls in that time
 * have no effect, and `work` does not run once `signal` is aborted.
 * @param {() => unknown} work
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export function throttle(work, milliseconds, signal) {
  let timer = 0;
  const perform = () => {
    timer = 0;
    if (!signal.aborted) work();
  };
  return () => void (timer ||= setTimeout(perform, milliseconds));
}
