// The page's start, and the way from an address to its screen.

/** @import { Catalogue, Kit } from "#protocol" */
/**
 * @typedef {object} Visit What a screen is given.
 * @property {World} world
 * @property {Catalogue} catalogue
 * @property {string} rest The address after the screen's name.
 * @property {AbortSignal} signal Tells that the user has gone on.
 */
import { downloadBackup } from "#backup";
import { fill, h } from "#dom";
import { Refusal } from "#engine";
import { Keeper } from "#keeper";
import { markIfReloaded } from "#play/address";
import { games } from "#screens/games";
import { home } from "#screens/home";
import { lesson } from "#screens/lesson";
import { lessons } from "#screens/lessons";
import { play } from "#screens/play";
import { saves } from "#screens/saves";
import { themeSwitch } from "#theme";
import { World } from "#world";

/** Each screen, and the entry of the navigation under which it stands. */
const SCREENS = new Map([
  ["", { show: home, under: "" }],
  ["games", { show: games, under: "#games" }],
  ["play", { show: play, under: "#games" }],
  ["lessons", { show: lessons, under: "#lessons" }],
  ["lesson", { show: lesson, under: "#lessons" }],
  ["saves", { show: saves, under: "#saves" }],
]);

const main = document.querySelector("main") ?? document.body;
let leaving = new AbortController();
/** How far each address was scrolled, for Back and Forward. @type {Map<string, number>} */
const depths = new Map();

/**
 * @param {string} title
 * @param {string} cause
 */
function deadEnd(title, cause) {
  const onward = h("a", { href: "#" }, "Go to the first page");
  return h("div", { class: "sheet" }, h("h1", {}, title), h("p", {}, cause), h("p", {}, onward));
}

/**
 * @param {World} world
 * @param {Catalogue} catalogue
 */
async function route(world, catalogue) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name = "", ...rest] = location.hash.slice(1).split("/");
  const screen = SCREENS.get(name);
  // An entry of the history has a state once it has been visited.
  const depth = history.state ? depths.get(location.href) : 0;
  if (!history.state) history.replaceState("visited", "");
  let content;
  try {
    if (!screen) throw new Refusal(`There is no screen called '${name.slice(0, 40)}'.`);
    await world.refresh();
    if (signal.aborted) return;
    content = await screen.show({ world, catalogue, rest: rest.join("/"), signal });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    content = deadEnd("This link leads nowhere", error.message);
  }
  if (signal.aborted) return;

  fill(main, content);
  const title = name && main.querySelector("h1")?.textContent;
  document.title = title ? `${title} · Tiltyard` : "Tiltyard";
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === screen?.under ? "page" : null;
  }
  scrollTo(0, depth ?? 0);
  main.focus({ preventScroll: true });
}

/** @param {Kit} kit */
export async function start(kit) {
  document.querySelector(".masthead")?.append(themeSwitch());
  const world = new World(kit, new Keeper());
  world.keeper.onBackup = () => void downloadBackup(world);
  const catalogue = await world.query("catalogue", {});
  if (!catalogue) throw new Error("its engine has failed");
  markIfReloaded();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", ({ oldURL }) => {
    depths.set(oldURL, scrollY);
    void route(world, catalogue);
  });
  for (const moment of ["pagehide", "visibilitychange"]) {
    addEventListener(moment, () => world.view && world.keeper.noteReached(world.view.cycle));
  }
  await route(world, catalogue);
}
