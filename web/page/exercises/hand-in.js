// Downloads the learner's answers as the zip archive that `cargo learn hand-in` writes.

/** @import { World } from "#world/world" */
import { copyFiles } from "#challenges/attempts";
import { codeLines, draftKey } from "#exercises/course";
import { download } from "#ui/files";
import { showError, showInfo } from "#ui/notices";

const ARCHIVE = "hand-in.zip";
const COMMENT = "Tiltyard hand-in";

/** @param {World} world */
export async function downloadHandIn({ kit, data }) {
  const drafts = await data.drafts.readAll();
  const fingerprint = (/** @type {string} */ source) =>
    codeLines(source).join("").replace(/\s/g, "");
  const changed = [...kit.course.exercises, ...kit.course.challenges].flatMap((task) => {
    const text = drafts[draftKey(task)]?.text ?? task.starter;
    const copies = "stages" in task ? copyFiles(data, task) : [];
    if (copies.length === 0 && fingerprint(text) === fingerprint(task.starter)) return [];
    return [{ name: task.name, files: [{ path: `${task.name}.rs`, text }, ...copies] }];
  });
  if (changed.length === 0)
    return showError("There is nothing to hand in: no exercise has been changed.");
  const files = changed
    .flatMap(({ files }) => files)
    .map(({ path, text }) => ({ path: `workbook/${path}`, text }));
  download(ARCHIVE, zip(files), "application/zip");
  showInfo(`${ARCHIVE} has ${changed.map(({ name }) => name).join(", ")}.`);
}

/**
 * Writes a zip archive without compression. Every file has the date 1980-01-01.
 * @param {{ path: string, text: string }[]} files
 */
function zip(files) {
  const encode = (/** @type {string} */ text) => [...new TextEncoder().encode(text)];
  const u16 = (/** @type {number} */ n) => [n & 0xff, (n >>> 8) & 0xff];
  const u32 = (/** @type {number} */ n) => [...u16(n), ...u16(n >>> 16)];
  /** @type {number[]} */
  let entries = [];
  /** @type {number[]} */
  let directory = [];
  for (const { path, text } of files) {
    const [name, content] = [encode(path), encode(text)];
    const [version, flags, method, time, date] = [10, 0, 0, 0, 0x21];
    const header = [
      ...[version, flags, method, time, date].flatMap(u16),
      ...[crc32(content), content.length, content.length].flatMap(u32),
      ...[name.length, 0].flatMap(u16),
    ];
    const [madeOnUnix, fileMode] = [0x300 | version, 0o100644 << 16];
    const noCommentDiskOrFlags = [0, 0, 0].flatMap(u16);
    directory = directory.concat(u32(0x02014b50), u16(madeOnUnix), header, noCommentDiskOrFlags);
    directory = directory.concat(u32(fileMode), u32(entries.length), name);
    entries = entries.concat(u32(0x04034b50), header, name, content);
  }
  const end = [
    ...u32(0x06054b50),
    ...[0, 0, files.length, files.length].flatMap(u16),
    ...[directory.length, entries.length].flatMap(u32),
    ...u16(COMMENT.length),
  ];
  return Uint8Array.from(entries.concat(directory, end, encode(COMMENT)));
}

/** @param {number[]} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}
