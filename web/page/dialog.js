// A dialog over the screen. Escape closes it, and so does going to another screen.

import { h } from "#dom";
import { iconButton } from "#icons";

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * @param {string} title
 * @param {"narrow" | "wide"} size
 * @param {import("#dom").Child} content
 */
export function openDialog(title, size, content) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const head = h("div", { class: "head" }, h("h2", {}, title), iconButton("close", "Close", close));
  const dialog = h("dialog", { class: size, "aria-label": title }, head, content);
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  });
  addEventListener("hashchange", close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
