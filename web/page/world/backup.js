// Backups: one file that holds the games, saves, best scores, progress and editor texts.

/** @import { Changes, Document, StoredFile } from "#protocol" */
/** @import { Draft } from "#storage/drafts" */
/** @import { World } from "#world/world" */
import { mergeLines } from "#storage/game-store";
import { download } from "#ui/files";
import { showError, showInfo } from "#ui/notices";

/** @typedef {{ files: Record<string, StoredFile>, drafts: Record<string, Draft> }} Backup */

const FORMAT = "tiltyard-backup";
const VERSION = 1;

/** @param {World} world */
export async function downloadBackup(world) {
  const games = world.view && (await world.query("world", {}));
  const files = Object.fromEntries(Object.entries(world.data.files).filter(([, file]) => file));
  const drafts = await world.data.drafts.readAll();
  const backup = { format: FORMAT, version: VERSION, games, files, drafts };
  download(`${FORMAT}.json`, JSON.stringify(backup), "application/json");
}

/** @param {Document} file */
export function isBackup({ text }) {
  return text.slice(0, 100).includes(`"${FORMAT}"`);
}

/**
 * Adds a backup to the stored data, replacing nothing. Returns its games in progress as a save.
 * @param {World} world
 * @param {Document} file
 * @returns {Promise<Document | undefined>}
 */
export async function restoreBackup(world, file) {
  let backup;
  try {
    backup = parse(file.text);
  } catch (error) {
    return void showError(`${file.name}: cannot load: ${/** @type {Error} */ (error).message}`);
  }
  const files = newFiles(backup, world.data.files);
  world.data.storeFiles(files);
  await world.order({ to: "sync", files });
  for (const [key, draft] of Object.entries(backup.drafts)) {
    await world.data.drafts.read(key);
    await world.data.drafts.replace(key, draft);
  }
  if (await world.data.hasStored()) showInfo("Restored the backup.");
  return backup.games ? { name: "backup", text: backup.games } : undefined;
}

/**
 * Throws an error if `text` is not a valid backup.
 * @param {string} text
 * @returns {Backup & { games?: string }}
 */
function parse(text) {
  const backup = JSON.parse(text);
  if (backup.version !== VERSION) throw new Error("this backup is from a newer Tiltyard");
  /** @type {(entries: unknown, field: string) => boolean} */
  const areDocuments = (entries, field) =>
    entries instanceof Object &&
    Object.values(entries).every(
      (entry) => typeof entry?.text === "string" && typeof entry[field] === "string",
    );
  const isValid =
    typeof (backup.games ?? "") === "string" &&
    areDocuments(backup.files, "date") &&
    areDocuments(backup.drafts, "name") &&
    Object.values(backup.drafts).every(
      ({ earlier = [] }) => Array.isArray(earlier) && areDocuments(earlier, "name"),
    );
  if (!isValid) throw new Error("this backup is damaged");
  return backup;
}

/**
 * Returns the files of `backup` that must be added to `existing`. If a save's name is in use, the
 * save gets a numbered name. Any other file is merged with the existing one.
 * @param {Backup} backup
 * @param {Changes} existing
 */
function newFiles(backup, existing) {
  /** @type {Changes} */
  const added = {};
  for (const [name, file] of Object.entries(backup.files)) {
    if (!name.endsWith(".json")) {
      added[name] = { ...file, text: mergeLines(existing[name]?.text ?? "", file.text) };
      continue;
    }
    let freeName = name;
    const occupant = () => added[freeName] ?? existing[freeName];
    for (let number = 2; occupant() && occupant()?.text !== file.text; number++)
      freeName = name.replace(/json$/, `copy-${number}.json`);
    if (!occupant()) added[freeName] = file;
  }
  return added;
}
