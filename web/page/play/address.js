// The address of a game in play. It follows the game, so that it is always a link to this moment.

/** @import { World } from "#world" */
import { h } from "#dom";
import { openDialog } from "#dialog";
import { partsOf, startOf } from "#link";
import { refuse, remark } from "#notices";
import { throttled } from "#throttled";

/** Mail and chat programs cut longer ones. */
const LONGEST = 30_000;
/** Browsers refuse to change the address much more often. */
const UPDATE_MS = 350;
/** Marks an entry of the history that the page itself has written. */
const OWN = "own";
const FROM_A_FILE = ["line", "batch"];

/** A reload loses an entry's mark if the address was rewritten at that very moment. */
export function markIfReloaded() {
  const [entry] = performance.getEntriesByType("navigation");
  if (entry instanceof PerformanceNavigationTiming && entry.type === "reload" && !history.state)
    history.replaceState(OWN, "");
}

/** @param {World} world */
function addressOf({ view }) {
  return view?.link && view.link.length <= LONGEST ? `#play/${view.link}` : undefined;
}

/**
 * The lines of a file that the game in progress has played, if there are any.
 * @param {World} world
 */
export function fileOf({ view }) {
  const moves = [...partsOf(view?.link).moves];
  const lines = moves.filter(([move]) => FROM_A_FILE.includes(move)).map(([, line]) => `${line}\n`);
  return lines.length > 0 ? { name: "linked.txt", text: lines.join("") } : undefined;
}

/**
 * Whether `link` stands for the game that is in progress. One that the page has written may have
 * fallen behind, and must not take back what was played since. Nor may it replace a game that has
 * no address, since Forward could not lead back to that.
 * @param {World} world
 * @param {string} link
 */
export function isInProgress(world, link) {
  const present = world.view?.link ?? "";
  if (history.state !== OWN) return present === link;
  return !addressOf(world) || startOf(present) === startOf(link);
}

/**
 * @param {World} world
 * @param {string} game
 * @param {string} shown The address that has led to this screen.
 * @param {AbortSignal} signal
 */
export function followGame(world, game, shown, signal) {
  let { name, edition } = world.view ?? {};
  const write = () => {
    // Back and Forward change the address a moment before they say so.
    if (location.hash !== shown || signal.aborted || world.view?.game !== game) return;
    const address = addressOf(world) ?? `#play/${world.view.name}`;
    // Another game gets an entry of its own, so that Back leads to the one before.
    const isAnother =
      world.view.name !== name ||
      (world.view.edition !== edition &&
        !isInProgress(world, location.hash.slice("#play/".length)));
    ({ name, edition } = world.view);
    if (isAnother) history.pushState(OWN, "", address);
    else if (location.hash !== address || history.state !== OWN)
      history.replaceState(OWN, "", address);
    shown = location.hash;
  };
  const writeSoon = throttled(write, UPDATE_MS, signal);
  // Another game must have its entry before it is drawn, or Back would skip the one before.
  const isSameGame = () => world.view?.name === name && world.view?.edition === edition;
  world.addEventListener("change", () => (isSameGame() ? writeSoon() : write()), { signal });
  write();
  return write;
}

/** @param {World} world */
export async function copyLink(world) {
  const address = addressOf(world);
  if (!address) {
    const cause = "A link cannot hold a game that was loaded from a save, or one of so many moves.";
    return refuse(`${cause} Download it, and send the file.`);
  }
  const { href } = new URL(address, location.href);
  try {
    await navigator.clipboard.writeText(href);
    remark("Copied a link to this moment.");
  } catch {
    const field = h("input", { value: href, readonly: true, "aria-label": "The link" });
    openDialog("Copy this link", "narrow", h("div", { class: "row" }, field));
    field.select();
  }
}
