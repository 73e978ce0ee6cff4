// Plays each game up to the moment that its card shows. This uses an engine of its own, so that it
// cannot affect the user's games, and a plugin that fails only loses its picture.

/** @import { GameEntry, Kit, Picture } from "#protocol" */
import { Engine, EngineFailure } from "#world/engine";
import { linkToEntry } from "#world/links";

/** The pictures so far, by the name of their entry. @type {Map<string, Picture>} */
const pictures = new Map();

/**
 * Returns the map or the board of the game, or else the first part of its picture.
 * @param {Engine} engine
 * @param {GameEntry} entry
 */
async function play(engine, entry) {
  const link = entry.showcase ?? `${linkToEntry(entry)}&seed=1`;
  let report = await engine.order({ to: "follow", link });
  while (report.progress) report = await engine.order({ to: "goOn" });
  const parts = (report.troubles.length === 0 && report.view?.picture) || [];
  const main = parts.find(({ part }) => part === "map" || part === "grid") ?? parts[0];
  return main ? [main] : [];
}

/**
 * Yields the index and the picture of each entry, as soon as it is ready.
 * @param {Kit} kit
 * @param {GameEntry[]} entries
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<[number, Picture]>}
 */
export async function* showcasePictures(kit, entries, signal) {
  /** @type {Engine | undefined} */
  let engine;
  signal.addEventListener("abort", () => engine?.terminate());
  for (const [index, entry] of entries.entries()) {
    if (signal.aborted) return;
    try {
      const picture = pictures.get(entry.name) ?? (await play((engine ??= new Engine(kit)), entry));
      pictures.set(entry.name, picture);
      yield [index, picture];
    } catch (error) {
      if (!(error instanceof EngineFailure)) throw error;
      engine = undefined;
    }
  }
  engine?.terminate();
}
