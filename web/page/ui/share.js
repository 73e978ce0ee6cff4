// Copies a link to the clipboard, or shows it if that is not possible.

import { openDialog } from "#ui/dialogs";
import { h } from "#ui/dom";
import { urlOf } from "#ui/navigation";
import { showInfo } from "#ui/notices";
import { hint, row } from "#ui/widgets";

/**
 * @param {string} hash
 * @param {string} message Shown once the link has been copied.
 */
export async function copyAddress(hash, message) {
  if (location.protocol === "about:") {
    const advice =
      "This page is embedded, and has no address. Add this to the address of any copy.";
    return showLink(hash, advice);
  }
  // A file's path is of no use to anyone else, and it usually contains the user's name.
  const isFile = location.protocol === "file:";
  const link = isFile ? hash : urlOf(hash);
  const advice = isFile ? "Add it to the address of any copy of this page." : "";
  try {
    await navigator.clipboard.writeText(link);
    showInfo(`${message} ${advice}`.trim());
  } catch {
    showLink(link, advice);
  }
}

/**
 * @param {string} link
 * @param {string} [advice]
 */
function showLink(link, advice) {
  const field = h("input", { value: link, readonly: true, "aria-label": "The link" });
  openDialog("Copy this link", "narrow", [advice && hint(advice), row(field)]);
  field.select();
}
