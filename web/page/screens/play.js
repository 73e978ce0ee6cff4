// The screen for playing any game. Its panels depend only on what the game declares and shows.

/** @import { Catalogue, GameEvent, Report } from "#protocol" */
/** @import { ScreenContext } from "#main" */
/** @import { Child } from "#ui/dom" */
/** @import { World } from "#world/world" */
import { copyLink, isInProgress, syncAddress } from "#play/address";
import { chart } from "#play/chart";
import { closeUp } from "#play/close-up";
import { ResponseArea, commandLine } from "#play/command-line";
import { duelSimulator } from "#play/duels";
import { editor } from "#play/editor";
import { eventFeed } from "#play/feed";
import { MoveInput, moveKeys } from "#play/moves";
import { Clock, playbackControls } from "#play/playback";
import { openSettings } from "#play/settings";
import { Stage } from "#scene/picture";
import { titleOf } from "#screens/games";
import { explainEvent, showCalls } from "#stepper/stepper";
import { MAX_EVENTS } from "#storage/game-log";
import { capitalise, h } from "#ui/dom";
import { formatTrouble, showError, showMessages } from "#ui/notices";
import { button, row } from "#ui/widgets";
import { RequestError } from "#world/engine";
import { linkToVariant, parseLink } from "#world/links";

/** These commands leave the game, as they do in the terminal. */
const EXIT_WORDS = /^(menu|quit)$/i;

/**
 * Opens the game at `address`, which is a link or a game's name. If the link is invalid, the game
 * in progress stays open. Returns the engine's report if a link was followed.
 * @param {World} world
 * @param {Catalogue} catalogue
 * @param {string} address
 */
async function openGame(world, catalogue, address) {
  const { game } = parseLink(address);
  const kind = catalogue.games.find(({ name }) => name === game);
  const variant = kind?.variants.find(({ name }) => address === `${game}/${name}`);
  const link = kind && variant ? linkToVariant(kind, variant) : address;
  const isName = address === game || variant;
  const name = isName ? address : await world.query("gameOf", { link });

  const games = (await world.query("games", {}))?.map(([name]) => name);
  const inProgress = games?.find((candidate) =>
    name ? candidate === name : parseLink(candidate).game === game,
  );
  if (inProgress && world.view?.name !== inProgress)
    await world.order({ to: "show", game: inProgress });
  if (inProgress && name && (isName || isInProgress(world, link))) return undefined;

  const report = await world.order({ to: "follow", link });
  const cause = report?.troubles.map(formatTrouble).join("\n") ?? "It could not be played.";
  if (world.view?.game !== game) throw new RequestError(cause);
  if (report?.troubles.length)
    showError(`This link cannot be followed, so your current game continues.\n${cause}`);
  else if (report) showMessages(report);
  return report;
}

/** @param {ScreenContext} context */
export async function playScreen({ world, catalogue, rest, signal }) {
  const linkReport = await openGame(world, catalogue, rest);
  const kind = catalogue.games.find(({ name }) => name === world.view?.game);
  if (!kind || signal.aborted) return null;

  const clock = new Clock(world, signal);
  const stage = new Stage((line) => moves.play(line), signal);
  const response = new ResponseArea((line) => moves.play(line));
  const status = h("p", { class: "status" });
  const writeAddress = syncAddress(world, kind.name, `#play/${rest}`, signal);

  /** @param {string} line */
  async function submit(line) {
    if (EXIT_WORDS.test(line)) return void (location.hash = "games");
    const report = await world.order({ to: "type", line });
    if (report) response.show(report);
    if (report?.trace) {
      clock.pause();
      showCalls(report.trace);
    }
    return report;
  }
  /** @type {MoveInput} */
  const moves = new MoveInput(world, stage, submit);

  /** @param {GameEvent | undefined} event */
  function why(event) {
    clock.pause();
    return event && explainEvent(world, event);
  }

  /** @param {string} link */
  async function start(link) {
    clock.pause();
    writeAddress();
    const { report, troubles } = await world.startGame(link);
    if (!report) return troubles;
    writeAddress();
    showMessages(report);
    response.show({ ...report, remarks: [] });
    if (kind?.isStepped) clock.run();
    return [];
  }

  const update = () => {
    const { view } = world;
    // A typed `load` may switch to another game.
    if (view?.game !== kind.name) return location.replace(view ? `#play/${view.name}` : "#games");
    status.textContent = capitalise(view.status);
    stage.show(view.picture, clock.animationMs);
  };
  world.observe(update, signal);
  clock.onSummary = (picture) => response.showPicture(picture);
  response.showPicture(linkReport?.picture ?? null);
  if (kind.isStepped && isNewGame(linkReport)) clock.autoplay();

  const actions = row(
    button("New game…", () => openSettings(kind, world.view?.link, start)),
    button("Copy link", () => copyLink(world)),
    button("Download save", () => world.download()),
  );
  const gameArea = h(
    "div",
    { class: "panel game-area" },
    stage.element,
    kind.isStepped && playbackControls(world, clock, signal),
    moveKeys(world, moves, signal),
    response.element,
    commandLine(world, moves, response, signal),
  );
  const events = eventFeed(world, clock, why, MAX_EVENTS, signal);
  const targets = closeUp(world, stage, (line) => moves.play(line), signal);
  const stepThrough = async (/** @type {string} */ line) => {
    clock.pause();
    if ((await submit(line))?.events.length) await why(world.log.events.at(-1));
  };
  const figures = [stage.tables, kind.duels && duelSimulator(world, kind, kind.duels, stepThrough)];
  /** @type {Child} */
  let mainColumn = gameArea;
  let sideColumn;
  if (kind.reads) {
    const [name, text] = kind.reads;
    mainColumn = await editor(world, kind.name, { name, text }, Boolean(linkReport), signal);
    sideColumn = [gameArea, events];
  } else {
    sideColumn = [kind.isStepped && chart(world, signal), targets, events];
  }

  const { title, about } = titleOf(kind);
  const heading = h("div", {}, h("h1", {}, title), h("p", {}, about), status);
  return h(
    "div",
    { class: "play" },
    h("div", { class: "head" }, heading, actions),
    h("div", { class: "main-column" }, mainColumn),
    h("div", { class: "side-column" }, sideColumn),
    h("div", { class: "extra-panels" }, kind.reads && targets, figures),
  );
}

/**
 * Returns whether a link has just started a game at cycle 0. A link to a later cycle opens paused.
 * @param {Report | undefined} linkReport
 */
function isNewGame(linkReport) {
  return linkReport?.troubles.length === 0 && linkReport.view?.cycle === 0;
}
