// Logs: stored files that only gain lines, so that tabs and backups are merged without losing any.
// A line is a JSON array that starts with the time.

/** @import { PlayerData } from "#storage/player-data" */

/**
 * Returns the entries of a log, oldest first.
 * @param {PlayerData} data
 * @param {string} file
 * @returns {[time: number, ...fields: any[]][]}
 */
export function readLog(data, file) {
  const entries = (data.files[file]?.text ?? "").split("\n").flatMap((line) => {
    try {
      const entry = JSON.parse(line);
      return Array.isArray(entry) ? [/** @type {[number]} */ (entry)] : [];
    } catch {
      return [];
    }
  });
  return entries.sort(([a], [b]) => a - b);
}

/**
 * @param {PlayerData} data
 * @param {string} file
 * @param {unknown[]} fields
 */
export function appendToLog(data, file, ...fields) {
  // The order must hold even if the clock has been set back.
  const time = Math.max(Date.now(), (readLog(data, file).at(-1)?.[0] || 0) + 1);
  const text = `${data.files[file]?.text ?? ""}${JSON.stringify([time, ...fields])}\n`;
  data.storeFiles({ [file]: { text, date: new Date().toISOString() } });
}
