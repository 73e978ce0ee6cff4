// Keeps the browser's address up to date, so that it is always a link to the game's current state.

/** @import { World } from "#world/world" */
import { h, throttle } from "#ui/dom";
import { showError, showInfo } from "#ui/notices";
import { openDialog, row } from "#ui/widgets";
import { parseLink, withoutMoves } from "#world/links";

/** Mail and chat programs truncate longer links. */
const MAX_LINK_LENGTH = 30_000;
/** Browsers refuse to change the address much more often. */
const UPDATE_MS = 350;
/** The state of a history entry that the page itself has written. */
const WRITTEN_BY_PAGE = "own";
const FILE_MOVES = ["line", "batch"];

/** Restores the history state, which is lost if the page reloads while its address is changing. */
export function markIfReloaded() {
  const [entry] = performance.getEntriesByType("navigation");
  if (entry instanceof PerformanceNavigationTiming && entry.type === "reload" && !history.state)
    history.replaceState(WRITTEN_BY_PAGE, "");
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
  if (history.state !== WRITTEN_BY_PAGE) return current === link;
  return !addressOf(world) || withoutMoves(current) === withoutMoves(link);
}

/**
 * Updates the address whenever the game changes. Returns a function that updates it immediately.
 * @param {World} world
 * @param {string} game
 * @param {string} shown The address that opened this screen.
 * @param {AbortSignal} signal
 */
export function syncAddress(world, game, shown, signal) {
  let { name, edition } = world.view ?? {};
  const write = () => {
    // Back and Forward change the address shortly before "hashchange" is emitted.
    if (location.hash !== shown || signal.aborted || world.view?.game !== game) return;
    const address = addressOf(world) ?? `#play/${world.view.name}`;
    // A new game gets its own history entry, so that Back returns to the previous game.
    const isNewGame =
      world.view.name !== name ||
      (world.view.edition !== edition &&
        !isInProgress(world, location.hash.slice("#play/".length)));
    ({ name, edition } = world.view);
    if (isNewGame) history.pushState(WRITTEN_BY_PAGE, "", address);
    else if (location.hash !== address || history.state !== WRITTEN_BY_PAGE)
      history.replaceState(WRITTEN_BY_PAGE, "", address);
    shown = location.hash;
  };
  const writeSoon = throttle(write, UPDATE_MS, signal);
  // A new game needs its entry before it is drawn, or Back would skip the previous game.
  const isSameGame = () => world.view?.name === name && world.view?.edition === edition;
  world.addEventListener("change", () => (isSameGame() ? writeSoon() : write()), { signal });
  write();
  return write;
}

/** @param {World} world */
export async function copyLink(world) {
  const address = addressOf(world);
  if (!address) {
    const cause = "There is no link for a game that was loaded from a save or has too many moves.";
    return showError(`${cause} Download the save, and send that file instead.`);
  }
  const { href } = new URL(address, location.href);
  try {
    await navigator.clipboard.writeText(href);
    showInfo("Copied a link to this moment.");
  } catch {
    const field = h("input", { value: href, readonly: true, "aria-label": "The link" });
    openDialog("Copy this link", "narrow", row(field));
    field.select();
  }
}
