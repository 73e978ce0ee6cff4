// The screen for playing any game. Its panels depend only on what the game declares and shows.

/** @import { Catalogue, GameEvent, GameInfo, Picture, Report } from "#protocol" */
/** @import { ScreenContext } from "#main" */
/** @import { Submit } from "#play/moves" */
/** @import { World } from "#world/world" */
import { copyLink, isInProgress, restoreList, syncAddress } from "#play/address";
import { chart } from "#play/chart";
import { closeUp } from "#play/close-up";
import { ResponseArea, commandLine } from "#play/command-line";
import { DuelStacks, duelSimulator, splitDuel } from "#play/duels";
import { editor } from "#play/editor";
import { eventFeed } from "#play/feed";
import { keyPad } from "#play/keys";
import { MoveInput } from "#play/moves";
import { Clock, playButton, playbackControls } from "#play/playback";
import { openSettings } from "#play/settings";
import { Stage, drawParts } from "#scene/picture";
import { titleOf } from "#screens/games";
import { showCalls } from "#stepper/stepper";
import { explainEvent } from "#stepper/why";
import { capitalise, fill, h, renderOnChange } from "#ui/dom";
import { goTo, urlOf } from "#ui/navigation";
import { formatTrouble, showError, showMessages } from "#ui/notices";
import { button } from "#ui/widgets";
import { RequestError } from "#world/engine";
import { findEntry, linkToEntry, parseLink } from "#world/links";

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
  const entry = findEntry(catalogue.games, address);
  const link = entry ? linkToEntry(entry) : address;
  const name = entry?.name ?? (await world.query("gameOf", { link }));

  const games = (await world.query("games", {}))?.map(({ name }) => name);
  const inProgress = games?.find((candidate) =>
    name ? candidate === name : parseLink(candidate).game === game,
  );
  if (inProgress && world.view?.name !== inProgress)
    await world.order({ to: "show", game: inProgress });
  if (inProgress && name && (entry || isInProgress(world, link))) return undefined;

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
  const hasDuels = catalogue.games.find(({ name }) => name === parseLink(rest).game)?.duels;
  const [address, linkedStacks] = hasDuels ? splitDuel(rest) : [rest, undefined];
  const linkReport = await openGame(world, catalogue, address);
  const kind = catalogue.games.find(({ name }) => name === world.view?.game);
  if (!kind || signal.aborted) return null;

  const stacks = kind.duels && new DuelStacks(world, kind, linkedStacks);
  await restoreList(world);
  if (signal.aborted) return null;
  const writeAddress = syncAddress(world, stacks, `#play/${rest}`, signal);
  return drawScreen(world, kind, { stacks, writeAddress, linkReport }, signal);
}

/**
 * Creates the parts of the screen, and connects them to each other.
 * @param {World} world
 * @param {GameInfo} kind
 * @param {object} options
 * @param {DuelStacks | null} options.stacks
 * @param {() => void} options.writeAddress
 * @param {Report | undefined} options.linkReport Present if a link has just been followed.
 * @param {AbortSignal} signal
 */
async function drawScreen(world, kind, { stacks, writeAddress, linkReport }, signal) {
  /** @type {(line: string) => Promise<void>} */
  const play = (line) => moves.play(line);
  const clock = new Clock(world, signal);
  const stage = new Stage(play, signal);
  const response = new ResponseArea(play, changeSettings);
  const moves = new MoveInput(world, stage, submit, signal);
  world.observe(drawGame, signal);
  // A link to a later cycle opens paused.
  const isNewGame = linkReport?.troubles.length === 0 && linkReport.view?.cycle === 0;
  if (kind.isStepped && isNewGame) clock.autoplay();

  const keys = keyPad(world, moves, stage, changeSettings, signal);
  const gameArea = h(
    "div",
    { class: "panel game-area" },
    h("div", { class: "game-view" }, stage.element, keys),
    kind.isStepped && playbackControls(world, clock, signal),
    commandLine(world, moves, response, signal),
    response.element,
    summary(world, play, signal),
  );
  const events = eventFeed(world, { explain, jumpTo: kind.isStepped ? jumpTo : undefined }, signal);
  // On a narrow screen, the feed is far from the main button, and a running game scrolls it.
  if (kind.isStepped) events.prepend(playButton(clock, signal));
  const targets = closeUp(world, stage, play, signal);
  const duels = stacks && duelSimulator(world, kind, stacks, stepThroughDuel, signal);
  const actions = [
    button("New game…", () => changeSettings()),
    button("Copy link", () => copyLink(world, stacks)),
    button("Download save", () => world.download()),
  ];
  const isFromLink = Boolean(linkReport);
  const [mainColumn, sideColumn] = kind.reads
    ? [await editor(world, kind, { isFromLink, changeSettings }, signal), [gameArea, events]]
    : [gameArea, [kind.isStepped && chart(world, signal), events, targets]];
  return h(
    "div",
    { class: "play" },
    heading(world, kind, signal),
    h("div", { class: "main-column" }, mainColumn),
    h("div", { class: "row play-actions" }, actions),
    h("div", { class: "side-column" }, sideColumn),
    h("div", { class: "extra-panels" }, kind.reads && targets, stage.tables, duels),
  );

  function drawGame() {
    const { view } = world;
    // A typed `load` may switch to another game.
    if (view?.game !== kind.name)
      return location.replace(urlOf(view ? `#play/${view.name}` : "#games"));
    stage.show(moves.picture, clock.animationMs);
    stage.announce(view.summary);
  }

  /** @type {Submit} */
  async function submit(line, isTyped) {
    if (EXIT_WORDS.test(line)) return void goTo("#games");
    const report = await world.order({ to: "type", line });
    if (!report) return undefined;
    if (isTyped) response.show(report);
    else response.showForButton(line, report);
    if (report.trace) {
      clock.pause();
      showCalls(report.trace);
    }
    return report;
  }

  /** @param {number} cycle */
  function jumpTo(cycle) {
    clock.seek(cycle);
    // On a narrow screen, the feed is far below the game.
    if (stage.element.getBoundingClientRect().top < 0) stage.element.scrollIntoView();
  }

  /** @param {GameEvent} event */
  async function explain(event, showsCalls = false) {
    clock.pause();
    await explainEvent(world, event, signal, { showsCalls });
  }

  /** @param {string} line */
  async function stepThroughDuel(line) {
    clock.pause();
    await world.cancelQuestion();
    const result = (await submit(line, false))?.events.findLast(({ text }) => text !== null);
    if (result) await explain(result, true);
  }

  /**
   * @param {string} [focusedSetting]
   * @param {() => unknown} [onStart]
   */
  function changeSettings(focusedSetting, onStart) {
    /** @param {string} link */
    async function start(link) {
      clock.pause();
      writeAddress();
      const { report, troubles } = await world.startGame(link);
      if (!report) return troubles;
      writeAddress();
      showMessages(report);
      response.show({ ...report, remarks: [] });
      if (kind.isStepped) clock.run();
      onStart?.();
      return [];
    }
    const entry = findEntry([kind], world.view?.name);
    openSettings(kind, world.view?.link ?? (entry && linkToEntry(entry)), start, focusedSetting);
  }
}

/**
 * @param {World} world
 * @param {GameInfo} kind
 * @param {AbortSignal} signal
 */
function heading(world, kind, signal) {
  const [title, about, status] = [h("h1"), h("p", { class: "about" }), h("p", { class: "status" })];
  world.observeGame(() => {
    const entry = findEntry([kind], world.view?.name);
    if (!entry) return;
    fill(title, titleOf(entry).title);
    fill(about, titleOf(entry).about);
  }, signal);
  world.observe(() => fill(status, capitalise(world.view?.status ?? "")), signal);
  return h("div", { class: "play-heading" }, title, about, status);
}

/**
 * Creates the area for the results of a game that has ended.
 * @param {World} world
 * @param {(line: string) => unknown} choose
 * @param {AbortSignal} signal
 */
function summary(world, choose, signal) {
  const element = h("div", { class: "parts summary" });
  const show = renderOnChange(element, (/** @type {Picture} */ parts) => drawParts(parts, choose));
  world.observe(() => show(world.view?.summary ?? []), signal);
  return element;
}
