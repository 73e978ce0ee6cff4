// Messages that lie over any screen. Remarks go by themselves; complaints stay for longer.

/** @import { Progress, Report, Trouble } from "#protocol" */
import { button, fill, h } from "#dom";
import { iconButton } from "#icons";

/** What is said of work that the user has stopped. */
export const STOPPED = "Stopped.";

const REMARK_MS = 6000;
const MOST_NOTICES = 3;
const LONGEST = 600;

const list = h("div", { "aria-live": "polite" });
const tray = h("aside", { class: "notices", "aria-label": "Messages" }, list);
document.body.append(tray);

/**
 * @param {string} text
 * @param {string} kind
 * @param {HTMLElement} [action]
 */
function post(text, kind, action) {
  const words = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  const close = iconButton("close", "Dismiss", () => notice.remove());
  const notice = h("div", { class: `notice ${kind}` }, h("p", {}, words), action, close);
  for (const old of list.children) if (old.firstChild?.textContent === words) old.remove();
  list.append(notice);
  if (list.children.length > MOST_NOTICES) list.firstElementChild?.remove();
  return notice;
}

/** @param {string} text */
export function remark(text) {
  const notice = post(text, "remark");
  setTimeout(() => notice.remove(), REMARK_MS);
}

/**
 * It stays until it is dismissed.
 * @param {string} text
 * @param {HTMLElement} [action]
 */
export function complain(text, action) {
  const notice = post(text, "complaint", action);
  notice.setAttribute("role", "alert");
  return notice;
}

/**
 * Tells why something was not done. That matters only until the user goes to another screen.
 * @param {string} text
 */
export function refuse(text) {
  const notice = complain(text);
  addEventListener("hashchange", () => notice.remove(), { once: true });
}

/** @param {Trouble} trouble */
export function described({ place, cause }) {
  return place ? `${place}: ${cause}` : cause;
}

/**
 * Passes on all that the session has said.
 * @param {Report} report
 */
export function relay({ remarks, troubles }) {
  if (remarks.length) remark(remarks.join("\n"));
  const tell = troubles.every(({ isWarning }) => isWarning) ? complain : refuse;
  if (troubles.length) tell(troubles.map(described).join("\n"));
}

/**
 * Shows that work goes on, with a way to stop it.
 * @param {string} what
 * @param {() => void} stop
 */
export function showWork(what, stop) {
  // With no total it would be animated, at the engine's cost.
  const bar = h("progress", { "aria-label": what, hidden: true });
  const count = h("span");
  const label = h("p", {}, what, count);
  const notice = h("div", { class: "notice work" }, label, bar, button("Stop", stop));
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
