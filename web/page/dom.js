// Elements are built here, so a string is always text and never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/**
 * @typedef {{ [K in keyof HTMLElementEventMap as `on${K}`]?: (event: HTMLElementEventMap[K]) => unknown }
 *   & Record<string, unknown>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(dress(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(dress(element, attributes), ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function dress(element, attributes) {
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
 * Replaces all that is in `element`.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const all = document.createDocumentFragment();
  for (const child of children.flat(2)) {
    if (child instanceof Node) all.append(child);
    else if (child || child === 0) all.append(String(child));
  }
  element.replaceChildren(all);
  return element;
}

/**
 * A way to fill `element` that leaves it alone, and so keeps its focus, while its data is the same.
 * @template T
 * @param {Element} element
 * @param {(data: T) => Child} build
 * @returns {(data: T) => void}
 */
export function filler(element, build) {
  let shown = "";
  return (data) => {
    const key = JSON.stringify(data);
    if (key !== shown) keepingFocus(element, () => fill(element, build(data)));
    shown = key;
  };
}

/**
 * If `change` replaces the focused element, the one with the same `data-key` gets the focus.
 * @param {Element} parent
 * @param {() => unknown} change
 */
export function keepingFocus(parent, change) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) && focused.dataset.key;
  change();
  if (!key) return;
  const heir =
    parent.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? parent.closest("[tabindex]");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * A titled part of a screen.
 * @param {string} title
 * @param {string} kind
 * @param {Child[]} children
 */
export function panel(title, kind, ...children) {
  const attributes = { class: `panel ${kind}`, "aria-label": title };
  return h("section", attributes, h("h2", {}, title), ...children);
}

/**
 * Something that may be wider than its place, and can then be scrolled by keys too.
 * @param {string} label
 * @param {Child} content
 */
export function scroller(label, content) {
  return h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, content);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Whether a key is meant for a field or for the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return true;
  const takers = key === "Enter" || key === " " ? "button, a, summary, " : "";
  return target.matches(`${takers}input, textarea, select`);
}
