// Files to and from the user's disk.

/** @import { Document } from "#protocol" */
/** @typedef {(document: Document, file: File) => unknown} Take */
import { h } from "#dom";
import { refuse } from "#notices";

/** A browser's longest string is not much longer. */
const LARGEST = 256 * 2 ** 20;

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that opens a file.
 * @param {string} label
 * @param {Take} take
 */
export function filePicker(label, take) {
  const input = h("input", { type: "file", class: "unseen" });
  input.addEventListener("change", async () => {
    await open(input.files?.[0], take);
    input.value = "";
  });
  return h("label", { class: "button" }, label, input);
}

/**
 * Lets a file be dropped on `target`.
 * @param {HTMLElement} target
 * @param {Take} take
 */
export function acceptDrops(target, take) {
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("awaits-drop");
  });
  target.addEventListener("dragleave", () => target.classList.remove("awaits-drop"));
  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    target.classList.remove("awaits-drop");
    void open(file, take);
  });
}

/**
 * @param {File | undefined} file
 * @param {Take} take
 */
async function open(file, take) {
  if (!file) return;
  let text;
  try {
    if (file.size > LARGEST) throw new Error("it is larger than the page's limit of 256 MiB");
    text = await readAsText(file);
  } catch (error) {
    return refuse(`${file.name}: cannot read: ${error instanceof Error ? error.message : error}`);
  }
  take({ name: file.name, text: text.replace(/\r\n?/g, "\n") }, file);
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
 * The number of the first line that was not valid text, or 0. The file may hold U+FFFD itself.
 * @param {Document} document
 * @param {File} file
 */
export async function firstInvalidLine({ text }, file) {
  const line = text.split("\n").findIndex((it) => it.includes("\ufffd") || it.includes("\0")) + 1;
  try {
    if (line) new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return text.includes("\0") ? line : 0;
  } catch {
    return line;
  }
}
