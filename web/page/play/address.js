// Keeps the browser's address up to date, so that it is always a link to the game's current state.

/** @import { View } from "#protocol" */
/** @import { DuelStacks } from "#play/duels" */
/** @import { World } from "#world/world" */
import { throttle } from "#ui/dom";
import { addEntry, entries, entryState, updateEntry } from "#ui/navigation";
import { showError } from "#ui/notices";
import { copyAddress } from "#ui/share";
import { parseLink, withoutMoves } from "#world/links";

/** Mail and chat programs truncate longer links. */
const MAX_LINK_LENGTH = 30_000;
/** Browsers refuse to change the address much more often. */
const UPDATE_MS = 350;
const FILE_MOVES = ["line", "batch"];

/** Restores the history state, which is lost if the page reloads while its address is changing. */
export function markIfReloaded() {
  const [entry] = performance.getEntriesByType("navigation");
  if (entry instanceof PerformanceNavigationTiming && entry.type === "reload" && !entryState())
    updateEntry({ isOwn: true });
}

/** @param {World} world */
function addressOf({ view }) {
  return view?.link && view.link.length <= MAX_LINK_LENGTH ? `#play/${view.link}` : undefined;
}

/**
 * Returns the lines that the current game has run from a file, if there are any.
 * @param {World} world
 */
export function fileInLink({ view }) {
  const moves = [...parseLink(view?.link).moves];
  const lines = moves.filter(([move]) => FILE_MOVES.includes(move)).map(([, line]) => `${line}\n`);
  return lines.length > 0 ? { name: "linked.txt", text: lines.join("") } : undefined;
}

/**
 * Returns whether `link` refers to the game in progress, and so need not be replayed. A link that
 * the page wrote may be out of date, and must not undo later moves. It also must not replace a game
 * that has no address, since Forward could not return to that game.
 * @param {World} world
 * @param {string} link
 */
export function isInProgress(world, link) {
  const current = world.view?.link ?? "";
  if (!entryState()?.isOwn) return current === link;
  return !addressOf(world) || withoutMoves(current) === withoutMoves(link);
}

/** @param {View | null} view */
const showsList = (view) => view?.picture.some(({ part }) => part === "choice") ?? false;

/**
 * Returns the key that opens and closes a game's list of choices, such as the knight's puzzles.
 * That is the key whose command is the name of the game's variant. While the list is open, the key
 * has another command, so the current entry of the history remembers it.
 * @param {View | null} view
 */
function findListKey(view) {
  const [, variant] = view?.name.split("/") ?? [];
  return view?.keys.find(({ line, press }) => line === variant || press === entryState()?.listKey);
}

/**
 * Opens or closes the game's list of choices, to match the current entry of the history.
 * @param {World} world
 */
export async function restoreList(world) {
  const key = findListKey(world.view);
  if (key && entryState()?.showsList === !showsList(world.view))
    await world.order({ to: "type", line: key.line });
}

/**
 * Updates the address whenever the game changes. Returns a function that updates it immediately.
 * @param {World} world
 * @param {DuelStacks | null} stacks
 * @param {string} shown The address that opened this screen.
 * @param {AbortSignal} signal
 */
export function syncAddress(world, stacks, shown, signal) {
  const game = world.view?.game;
  let { name, edition } = world.view ?? {};
  let wasList = showsList(world.view);
  const write = () => {
    // Back and Forward change the address shortly before "hashchange" is emitted.
    if (location.hash !== shown || signal.aborted || !world.view || world.view.game !== game)
      return;
    const address = (addressOf(world) ?? `#play/${world.view.name}`) + (stacks?.linkPart ?? "");
    // A new game gets its own history entry, so that Back returns to the previous game.
    const isNewGame =
      world.view.name !== name ||
      (world.view.edition !== edition &&
        !isInProgress(world, location.hash.slice("#play/".length)));
    // So does opening or closing its list of choices, unless Back or Forward has done that.
    const [isList, listKey] = [showsList(world.view), findListKey(world.view)?.press];
    const isToggled = listKey && isList !== wasList && isList !== entryState()?.showsList;
    ({ name, edition } = world.view);
    wasList = isList;
    const state = { isOwn: true, showsList: isList, listKey };
    if (isNewGame || isToggled) addEntry(state, address);
    else if (location.hash !== address || !entryState()?.isOwn) updateEntry(state, address);
    shown = location.hash;
  };
  const writeSoon = throttle(write, UPDATE_MS, signal);
  // A new entry must be added before the change is drawn, or Back would skip the previous one.
  const isSameEntry = ({ view } = world) =>
    view?.name === name && view?.edition === edition && showsList(view) === wasList;
  world.addEventListener("change", () => (isSameEntry() ? writeSoon() : write()), { signal });
  // A game without a link has the same address in all its entries, so this screen stays open.
  addEventListener("popstate", () => location.hash === shown && restoreList(world), { signal });
  stacks?.addEventListener("change", writeSoon, { signal });
  entries.addEventListener("leave", write, { signal });
  write();
  return write;
}

/**
 * @param {World} world
 * @param {DuelStacks | null} stacks
 */
export async function copyLink(world, stacks) {
  const address = addressOf(world);
  if (!address) {
    const cause = "There is no link for a game that was loaded from a save or has too many moves.";
    return showError(`${cause} Download the save, and send that file instead.`);
  }
  await copyAddress(address + (stacks?.linkPart ?? ""), "Copied a link to this moment.");
}
