// Elements that many screens use: buttons, panels, icons and the theme switch.

/** @import { Attributes, Child } from "#ui/dom" */
import { h, renderOnChange, svg, tryLocalStorage } from "#ui/dom";

/** The outline of each icon, in a square of 24 units. */
const ICON_PATHS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h3v16H6zM15 4h3v16h-3z",
  next: "M6 5l10 7-10 7zM19 5v14",
  previous: "M18 5L8 12l10 7zM5 5v14",
  up: "M12 20V5M5 11l7-7 7 7",
  down: "M12 4v15M5 13l7 7 7-7",
  left: "M20 12H5M11 5l-7 7 7 7",
  right: "M4 12h15M13 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M12 3a9 9 0 100 18 9 9 0 000-18zv18M12 8l4-4M12 13l7-7M12 18l9-9",
};

/** @typedef {keyof typeof ICON_PATHS} Icon */

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * Creates a form's main button, which Enter in a field presses too. The form is never submitted,
 * because a sandboxed frame blocks that without emitting "submit".
 * @param {string} label
 * @param {() => unknown} onSubmit
 * @param {Attributes} attributes
 */
export function submitButton(label, onSubmit, attributes = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return button(label, onclick, { type: "submit", ...attributes });
}

/**
 * Creates a row of buttons, of which at most one is selected. `show` updates it.
 * @param {(name: string, isSelected: boolean) => unknown} onChoose
 */
export function tabBar(onChoose) {
  const element = h("div", { class: "tabs" });
  /** @param {{ names: string[], selected?: string }} tabs */
  const draw = ({ names, selected }) =>
    names.map((name) => {
      const attributes = { "aria-pressed": String(name === selected), "data-key": name };
      return button(name, () => onChoose(name, name === selected), attributes);
    });
  return { element, show: renderOnChange(element, draw) };
}

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);
/** @param {Child} text */
export const hint = (text) => h("p", { class: "hint" }, text);
/** @param {Child} text */
export const errorText = (text) => h("p", { class: "error" }, text);

/**
 * Creates content that is hidden until the user opens it.
 * @param {string} summary
 * @param {Child} content
 */
export function collapsible(summary, content, open = false) {
  return h("details", { open }, h("summary", {}, summary), content);
}

/**
 * @param {Child[]} headings
 * @param {HTMLElement[][]} rows The cells of each row.
 */
export function table(headings, rows, className = "") {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map((cells) => h("tr", {}, cells));
  return h("table", { class: className }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** @param {Child} content */
export const cell = (content) => h("td", {}, content);

/**
 * Creates a list item that leads to a lesson, an exercise or a challenge.
 * @param {{ href: string, title: string, about: string, score: Child, isDone: boolean }} card
 */
export function linkCard({ href, title, about, score, isDone }) {
  const texts = [h("strong", {}, title), h("span", {}, about)];
  const link = h("a", { class: isDone ? "choice is-good" : "choice", href }, texts);
  if (score) link.append(h("span", { class: "score" }, score));
  return h("li", {}, link);
}

/**
 * Creates a section with a title.
 * @param {string} title
 * @param {string} className
 * @param {Child[]} children
 */
export function panel(title, className, ...children) {
  const attributes = { class: `panel ${className}`, "aria-label": title };
  return h("section", attributes, h("h2", {}, title), ...children);
}

/**
 * Wraps content that may overflow, so that it can be scrolled with the keyboard too.
 * @param {string} label
 * @param {Child} content
 */
export function scroller(label, content) {
  return h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, content);
}

/**
 * Creates one of the stepper's panes, with a title bar above its content.
 * @param {string} className
 * @param {Child} title
 * @param {Child} content
 */
export function pane(className, title, content) {
  return h("div", { class: `pane ${className}` }, h("div", { class: "title" }, title), content);
}

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICON_PATHS[name] }));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function iconButton(name, label, onclick, attributes = {}) {
  const named = { class: "square", "aria-label": label, title: label, ...attributes };
  return button(icon(name), onclick, named);
}

/**
 * Creates a screen that starts with a heading and an introduction.
 * @param {string} title
 * @param {string} lead
 * @param {string} className
 * @param {Child[]} children
 */
export function titledScreen(title, lead, className, ...children) {
  const heading = [h("h1", {}, title), h("p", { class: "lead" }, lead)];
  return h("div", { class: `screen ${className}` }, heading, ...children);
}

const THEME_KEY = "tiltyard theme";
const darkQuery = matchMedia("(prefers-color-scheme: dark)");

/** Emits "change" when the colours change. A canvas needs this, since CSS does not repaint it. */
export const theme = new EventTarget();
darkQuery.addEventListener("change", () => theme.dispatchEvent(new Event("change")));

/** Creates the button that overrides the system's choice of a light or dark theme. */
export function themeSwitch() {
  const root = document.documentElement;
  tryLocalStorage(() => root.style.setProperty("color-scheme", localStorage.getItem(THEME_KEY)));
  return iconButton("theme", "Switch between light and dark", () => {
    const isDark = root.style.colorScheme ? root.style.colorScheme === "dark" : darkQuery.matches;
    root.style.colorScheme = isDark ? "light" : "dark";
    tryLocalStorage(() => localStorage.setItem(THEME_KEY, root.style.colorScheme));
    theme.dispatchEvent(new Event("change"));
  });
}
