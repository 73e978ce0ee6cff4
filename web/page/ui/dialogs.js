// Modal dialogs. They close on Escape, and when the user goes to another screen.

/** @import { Child } from "#ui/dom" */
import { focusFirst, h } from "#ui/dom";
import { addEntry, entries, entryState } from "#ui/navigation";
import { button, iconButton, row } from "#ui/widgets";

/** @typedef {"narrow" | "medium" | "wide"} DialogSize */

/** The window emits this event when Back or Forward has opened a dialog again. */
export const DIALOG_REOPENED = "dialogReopened";

/** The latest dialog that has an entry in the history. @type {HTMLDialogElement | undefined} */
let latestInHistory;

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * @param {string} title
 * @param {DialogSize} size
 * @param {Child} content
 */
export function openDialog(title, size, content) {
  /** @type {HTMLElement} */
  const close = iconButton("close", "Close", () => dialog.close());
  const head = h("div", { class: "head" }, h("h2", {}, title), close);
  const dialog = h("dialog", { class: size, "aria-label": title }, head, content);
  dialog.addEventListener("close", () => dialog.open || dialog.remove());
  show(dialog);
  return dialog;
}

/**
 * Gives an open dialog its own entry in the history, so that Back closes it and Forward opens it.
 * @param {HTMLDialogElement} dialog
 */
export function addToHistory(dialog) {
  entries.dispatchEvent(new Event("leave"));
  dialog.id = `dialog-${Date.now()}`;
  latestInHistory = dialog;
  addEntry({ ...entryState(), dialog: dialog.id });
  dialog.addEventListener("close", () => {
    if (!dialog.open && entryState()?.dialog === dialog.id) history.back();
  });
  return dialog;
}

/**
 * Asks whether to do something that cannot be undone. A sandboxed frame blocks `confirm`.
 * @param {string} question
 * @param {string} action The label of the button that confirms.
 * @returns {Promise<boolean>}
 */
export function askToConfirm(question, action, title = "Are you sure?") {
  const yes = button(action, () => dialog.close(action), { class: "primary" });
  const no = button("Cancel", () => dialog.close(), { "data-autofocus": true });
  const dialog = openDialog(title, "narrow", [h("p", {}, question), row(yes, no)]);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === action));
  });
}

/** @param {HTMLDialogElement} dialog */
function show(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  // Browsers ignore the `autofocus` attribute in another site's frame.
  focusFirst(dialog, "[data-autofocus]");
}

/** Shows only the dialog that belongs to the current entry of the history, if there is one. */
function followHistory() {
  const wanted = latestInHistory?.id === entryState()?.dialog ? latestInHistory : undefined;
  for (const dialog of document.querySelectorAll("dialog")) if (dialog !== wanted) dialog.close();
  if (!wanted || wanted.open) return;
  show(wanted);
  dispatchEvent(new Event(DIALOG_REOPENED));
}

addEventListener("popstate", followHistory);
