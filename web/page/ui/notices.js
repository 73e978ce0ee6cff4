// Notices, which are shown on top of any screen: information, warnings, errors and progress.

/** @import { Progress, Report, Trouble } from "#protocol" */
import { fill, h } from "#ui/dom";
import { button, iconButton } from "#ui/widgets";

/** The message for a task that the user has stopped. */
export const STOPPED = "Stopped.";

const INFO_MS = 6000;
const MAX_NOTICES = 3;
const MAX_TEXT_LENGTH = 600;

const list = h("div", { "aria-live": "polite" });
const tray = h("aside", { class: "notices", "aria-label": "Messages" }, list);
document.body.append(tray);

/**
 * @param {string} text
 * @param {string} className
 * @param {HTMLElement} [action]
 */
function addNotice(text, className, action) {
  const shortened = text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
  const close = iconButton("close", "Dismiss", () => notice.remove());
  const notice = h("div", { class: `notice ${className}` }, h("p", {}, shortened), action, close);
  for (const old of list.children) if (old.firstChild?.textContent === shortened) old.remove();
  list.append(notice);
  if (list.children.length > MAX_NOTICES) list.firstElementChild?.remove();
  return notice;
}

/**
 * Shows a notice for a few seconds.
 * @param {string} text
 */
export function showInfo(text) {
  const notice = addNotice(text, "info");
  setTimeout(() => notice.remove(), INFO_MS);
}

/**
 * Shows a notice until the user dismisses it.
 * @param {string} text
 * @param {HTMLElement} [action]
 */
export function showWarning(text, action) {
  const notice = addNotice(text, "warning", action);
  notice.setAttribute("role", "alert");
  return notice;
}

/**
 * Shows why an action failed, until the user dismisses it or goes to another screen.
 * @param {string} text
 */
export function showError(text) {
  const notice = showWarning(text);
  addEventListener("hashchange", () => notice.remove(), { once: true });
}

/** @param {Trouble} trouble */
export function formatTrouble({ place, cause }) {
  return place ? `${place}: ${cause}` : cause;
}

/**
 * Shows the messages, warnings and errors in a report.
 * @param {Report} report
 */
export function showMessages({ remarks, troubles }) {
  if (remarks.length) showInfo(remarks.join("\n"));
  const show = troubles.every(({ isWarning }) => isWarning) ? showWarning : showError;
  if (troubles.length) show(troubles.map(formatTrouble).join("\n"));
}

/**
 * Shows a progress notice with a Stop button.
 * @param {string} description
 * @param {() => void} stop
 */
export function showProgress(description, stop) {
  // The bar is hidden until the total is known. Otherwise its animation would slow the engine.
  const bar = h("progress", { "aria-label": description, hidden: true });
  const count = h("span");
  const label = h("p", {}, description, count);
  const notice = h("div", { class: "notice" }, label, bar, button("Stop", stop));
  tray.append(notice);
  return {
    /** @param {Progress} progress */
    advance({ done, total }) {
      fill(count, done > 0 && ` ${done.toLocaleString("en")}`);
      if (total) Object.assign(bar, { max: total, value: done, hidden: false });
    },
    end: () => notice.remove(),
  };
}
