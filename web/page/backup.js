// One file with everything that the page stores: games, saves, best scores and the editors' texts.

/** @import { Changes, Document, StoredFile } from "#protocol" */
/** @import { Draft } from "#drafts" */
/** @import { World } from "#world" */
/** @typedef {{ files: Record<string, StoredFile>, drafts: Record<string, Draft> }} Backup */
import { download } from "#files";
import { refuse, remark } from "#notices";
import { mergedLines } from "#store";

const FORMAT = "tiltyard-backup";
const VERSION = 1;

/** @param {World} world */
export async function downloadBackup(world) {
  const games = world.view && (await world.query("world", {}));
  const files = Object.fromEntries(Object.entries(world.keeper.files).filter(([, file]) => file));
  const drafts = await world.keeper.drafts.readAll();
  const backup = { format: FORMAT, version: VERSION, games, files, drafts };
  download(`${FORMAT}.json`, JSON.stringify(backup), "application/json");
}

/** @param {Document} file */
export function isBackup({ text }) {
  return text.slice(0, 100).includes(`"${FORMAT}"`);
}

/**
 * Adds a backup to what is stored, and replaces nothing. Returns its games in progress as a save.
 * @param {World} world
 * @param {Document} file
 * @returns {Promise<Document | undefined>}
 */
export async function restoreBackup(world, file) {
  let backup;
  try {
    backup = parse(file.text);
  } catch (error) {
    return void refuse(`${file.name}: cannot load: ${/** @type {Error} */ (error).message}`);
  }
  const files = newFiles(backup, world.keeper.files);
  world.keeper.keepFiles(files);
  await world.order({ to: "sync", files });
  for (const [key, draft] of Object.entries(backup.drafts)) {
    await world.keeper.drafts.read(key);
    await world.keeper.drafts.replace(key, draft);
  }
  if (await world.keeper.hasStored()) remark("Restored the backup.");
  return backup.games ? { name: "backup", text: backup.games } : undefined;
}

/**
 * @param {string} text
 * @returns {Backup & { games?: string }}
 */
function parse(text) {
  const backup = JSON.parse(text);
  if (backup.version !== VERSION) throw new Error("this backup is from a newer Tiltyard");
  /** @type {(all: unknown, field: string) => boolean} */
  const allHave = (all, field) =>
    all instanceof Object &&
    Object.values(all).every((it) => typeof it?.text === "string" && typeof it[field] === "string");
  const isWhole =
    typeof (backup.games ?? "") === "string" &&
    allHave(backup.files, "date") &&
    allHave(backup.drafts, "name") &&
    Object.values(backup.drafts).every(
      ({ earlier = [] }) => Array.isArray(earlier) && allHave(earlier, "name"),
    );
  if (!isWhole) throw new Error("this backup is damaged");
  return backup;
}

/**
 * The files of `backup` that are not `present`. A save whose name is taken gets a number.
 * @param {Backup} backup
 * @param {Changes} present
 */
function newFiles(backup, present) {
  /** @type {Changes} */
  const added = {};
  for (const [name, file] of Object.entries(backup.files)) {
    if (!name.endsWith(".json")) {
      added[name] = { ...file, text: mergedLines(present[name]?.text ?? "", file.text) };
      continue;
    }
    let free = name;
    const taken = () => added[free] ?? present[free];
    for (let number = 2; taken() && taken()?.text !== file.text; number++)
      free = name.replace(/json$/, `copy-${number}.json`);
    if (!taken()) added[free] = file;
  }
  return added;
}
