// Opens and downloads files on the user's disk.

/** @import { Document } from "#protocol" */
import { h } from "#ui/dom";
import { showError, showInfo } from "#ui/notices";

/** @typedef {(document: Document, file: File) => unknown} FileHandler */

/** This is close to the maximum length of a string in a browser. */
const MAX_FILE_BYTES = 256 * 2 ** 20;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Creates a button that opens a file.
 * @param {string} label
 * @param {FileHandler} onFile
 */
export function filePicker(label, onFile) {
  const input = h("input", { type: "file", class: "visually-hidden" });
  input.addEventListener("change", async () => {
    await readFile(input.files?.[0], onFile);
    input.value = "";
  });
  return h("label", { class: "button" }, label, input);
}

/**
 * Calls `onFile` when a file is dropped on `target`.
 * @param {HTMLElement} target
 * @param {FileHandler} onFile
 */
export function acceptDrops(target, onFile) {
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("drop-target");
  });
  target.addEventListener("dragleave", () => target.classList.remove("drop-target"));
  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    target.classList.remove("drop-target");
    void readFile(file, onFile);
  });
}

/** Stops the browser from leaving the page to show a file that is dropped anywhere else. */
export function refuseOtherDrops() {
  for (const eventName of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(eventName, (event) => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (eventName === "drop")
        showInfo("Drop a file on an editor, or a save on the Saves screen.");
    });
  }
}

/**
 * @param {File | undefined} file
 * @param {FileHandler} onFile
 */
async function readFile(file, onFile) {
  if (!file) return;
  let text;
  try {
    if (file.size > MAX_FILE_BYTES)
      throw new Error("it is larger than the page's limit of 256 MiB");
    text = await readAsText(file);
  } catch (error) {
    return showError(
      `${file.name}: cannot read: ${error instanceof Error ? error.message : error}`,
    );
  }
  onFile({ name: file.name, text: text.replace(/\r\n?/g, "\n") }, file);
}

/**
 * Reads UTF-8, or UTF-16 with a byte-order mark, as the terminal does. Invalid bytes become U+FFFD.
 * @param {File} file
 * @returns {Promise<string>}
 */
function readAsText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, "utf-8");
  });
}

/**
 * Returns the number of the first line that was not valid text, or 0. The bytes are decoded again,
 * because a valid file may contain U+FFFD too.
 * @param {Document} document
 * @param {File} file
 */
export async function firstInvalidLine({ text }, file) {
  const isSuspect = (/** @type {string} */ line) => line.includes("\ufffd") || line.includes("\0");
  const line = text.split("\n").findIndex(isSuspect) + 1;
  try {
    if (line) new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return text.includes("\0") ? line : 0;
  } catch {
    return line;
  }
}
