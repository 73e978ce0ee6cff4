// Files to and from the user's disk.

/** @import { Document } from "#protocol" */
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
 * @param {(file: Document) => unknown} take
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
 * @param {(file: Document) => unknown} take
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
 * @param {(file: Document) => unknown} take
 */
async function open(file, take) {
  if (!file) return;
  let text;
  try {
    if (file.size > LARGEST) throw new Error("it is larger than the page's limit of 256 MiB");
    text = decode(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return refuse(`${file.name}: cannot read: ${error instanceof Error ? error.message : error}`);
  }
  take({ name: file.name, text: text.replace(/\r\n?/g, "\n") });
}

/**
 * Reads UTF-8, UTF-16 or Windows-1252, as the terminal does.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const start = Array.from(bytes.slice(0, 4), (byte) =>
    byte === 0 ? "0" : byte === 0xfe ? "E" : byte === 0xff ? "F" : "x",
  ).join("");
  if (/^(FE00|00EF|x000|000x)/.test(start)) throw new Error("it is in UTF-32; save it as UTF-8");
  if (/^(FE|x0x0)/.test(start)) return new TextDecoder("utf-16le").decode(bytes);
  if (/^(EF|0x0x)/.test(start)) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
