// Starts the page, and routes each address to its screen.

/** @import { Catalogue, Kit } from "#protocol" */
import { markIfReloaded } from "#play/address";
import { challengeListScreen, challengeScreen } from "#screens/challenges";
import { exerciseListScreen, exerciseScreen } from "#screens/exercises";
import { gamesScreen } from "#screens/games";
import { homeScreen } from "#screens/home";
import { lessonListScreen, lessonScreen, manualScreen } from "#screens/lessons";
import { playScreen } from "#screens/play";
import { savesScreen } from "#screens/saves";
import { searchScreen } from "#screens/search";
import { PlayerData } from "#storage/player-data";
import { fill, h } from "#ui/dom";
import { refuseOtherDrops } from "#ui/files";
import { ignoreStrayDoubleClicks, keepFocusVisible } from "#ui/input";
import { entryState, handleLinks, keepPlace, updateEntry } from "#ui/navigation";
import { themeSwitch } from "#ui/widgets";
import { downloadBackup } from "#world/backup";
import { RequestError } from "#world/engine";
import { World } from "#world/world";

/**
 * @typedef {object} ScreenContext The argument of every screen function.
 * @property {World} world
 * @property {Catalogue} catalogue
 * @property {string} rest The part of the address after the screen's name.
 * @property {AbortSignal} signal Aborted when the user leaves the screen.
 */

/** Each screen by name, with the navigation link that is highlighted while it is shown. */
const SCREENS = new Map([
  ["", { show: homeScreen, navLink: "" }],
  ["games", { show: gamesScreen, navLink: "#games" }],
  ["play", { show: playScreen, navLink: "#games" }],
  ["lessons", { show: lessonListScreen, navLink: "#lessons" }],
  ["lesson", { show: lessonScreen, navLink: "#lessons" }],
  ["exercises", { show: exerciseListScreen, navLink: "#exercises" }],
  ["exercise", { show: exerciseScreen, navLink: "#exercises" }],
  ["challenges", { show: challengeListScreen, navLink: "#exercises" }],
  ["challenge", { show: challengeScreen, navLink: "#exercises" }],
  ["manual", { show: manualScreen, navLink: "#manual" }],
  ["search", { show: searchScreen, navLink: "#lessons" }],
  ["saves", { show: savesScreen, navLink: "#saves" }],
]);

const main = document.querySelector("main") ?? document.body;
let currentScreen = new AbortController();

/**
 * @param {string} title
 * @param {string} cause
 */
function errorScreen(title, cause) {
  const homeLink = h("a", { href: "#" }, "Go to the home page");
  return h("div", { class: "screen" }, h("h1", {}, title), h("p", {}, cause), h("p", {}, homeLink));
}

/**
 * @param {World} world
 * @param {Catalogue} catalogue
 */
async function route(world, catalogue) {
  currentScreen.abort();
  const { signal } = (currentScreen = new AbortController());
  const [name = "", ...rest] = location.hash.slice(1).split("/");
  const screen = SCREENS.get(name);
  if (!entryState()) updateEntry({});
  let content;
  try {
    if (!screen) throw new RequestError(`There is no screen called '${name.slice(0, 40)}'.`);
    await world.refresh();
    if (signal.aborted) return;
    content = await screen.show({ world, catalogue, rest: rest.join("/"), signal });
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    content = errorScreen("This link cannot be opened", error.message);
  }
  if (signal.aborted) return;

  fill(main, content);
  const title = name && main.querySelector("h1")?.textContent;
  document.title = title ? `${title} · Tiltyard` : "Tiltyard";
  for (const link of document.querySelectorAll(".site-header nav a")) {
    link.ariaCurrent = link.getAttribute("href") === screen?.navLink ? "page" : null;
  }
  main.focus({ preventScroll: true });
  keepPlace(signal);
}

/** @param {Kit} kit */
export async function start(kit) {
  document.querySelector(".site-header")?.append(themeSwitch());
  handleLinks();
  keepFocusVisible();
  ignoreStrayDoubleClicks();
  refuseOtherDrops();
  const world = new World(kit, new PlayerData());
  world.data.onBackup = () => void downloadBackup(world);
  const catalogue = await world.query("catalogue", {});
  if (!catalogue) throw new Error("its engine has failed");
  markIfReloaded();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => void route(world, catalogue));
  for (const eventName of ["pagehide", "visibilitychange"]) {
    addEventListener(eventName, () => world.view && world.data.storeReachedCycle(world.view.cycle));
  }
  await route(world, catalogue);
}
