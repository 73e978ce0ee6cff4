// Icons, as outlines on a square of 24.

import { button, svg } from "#dom";

const PATHS = {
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

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {import("#dom").Attributes} attributes
 */
export function iconButton(name, label, onclick, attributes = {}) {
  const named = { class: "square", "aria-label": label, title: label, ...attributes };
  return button(icon(name), onclick, named);
}
