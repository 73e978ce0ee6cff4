// The screen for playing any game. Its panels depend only on what the game declares and shows.

/** @import { Catalogue, GameEvent, GameInfo, Picture, Report } from "#protocol" */
/** @import { ScreenContext } from "#main" */
/** @import { World } from "#world/world" */
import { copyLink, isInProgress, syncAddress } from "#play/address";
import { chart } from "#play/chart";
import { closeUp } from "#play/close-up";
import { ResponseArea, commandLine } from "#play/command-line";
import { DuelStacks, splitDuel } from "#play/duel-stacks";
import { duelSimulator } from "#play/duels";
import { editor } from "#play/editor";
import { eventFeed } from "#play/feed";
import { KeyPad } from "#play/keys";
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
  const hasDuels = catalogue.games.some(
    ({ name, duels }) => duels && name === parseLink(rest).game,
  );
  const [address, linkedStacks] = hasDuels ? splitDuel(rest) : [rest, undefined];
  const linkReport = await openGame(world, catalogue, address);
  const kind = catalogue.games.find(({ name }) => name === world.view?.game);
  if (!kind || signal.aborted) return null;

  const screen = new PlayScreen(world, kind, `#play/${rest}`, linkedStacks, signal);
  if (kind.isStepped && isNewGame(linkReport)) screen.clock.autoplay();
  return screen.draw(Boolean(linkReport));
}

/**
 * Returns whether a link has just started a game at cycle 0. A link to a later cycle opens paused.
 * @param {Report | undefined} linkReport
 */
function isNewGame(linkReport) {
  return linkReport?.troubles.length === 0 && linkReport.view?.cycle === 0;
}

/** Connects the parts of the screen to each other. */
class PlayScreen {
  #world;
  #kind;
  #signal;
  #stage;
  #response;
  #moves;
  #stacks;
  #writeAddress;

  /**
   * @param {World} world
   * @param {GameInfo} kind
   * @param {string} address The address that opened this screen.
   * @param {[string[], string[]] | undefined} linkedStacks
   * @param {AbortSignal} signal
   */
  constructor(world, kind, address, linkedStacks, signal) {
    this.#world = world;
    this.#kind = kind;
    this.#signal = signal;
    this.clock = new Clock(world, signal);
    this.#stage = new Stage(this.#play, signal);
    this.#response = new ResponseArea(this.#play, (name) => this.#openSettings(name));
    this.#moves = new MoveInput(
      world,
      this.#stage,
      (line, isTyped) => this.#submit(line, isTyped),
      signal,
    );
    this.#stacks = kind.duels && new DuelStacks(world, kind, linkedStacks);
    this.#writeAddress = syncAddress(world, this.#stacks, address, signal);
    world.observe(() => this.#drawGame(), signal);
  }

  /** @param {boolean} isFromLink Whether a link has just started the game. */
  async draw(isFromLink) {
    const [world, kind, signal] = [this.#world, this.#kind, this.#signal];
    const gameArea = this.#gameArea();
    const jumpTo = kind.isStepped
      ? (/** @type {number} */ cycle) => this.#jumpTo(cycle)
      : undefined;
    const events = eventFeed(world, { explain: (event) => this.#explain(event), jumpTo }, signal);
    // On a narrow screen, the feed is far from the main button, and a running game scrolls it.
    if (kind.isStepped) events.prepend(playButton(this.clock, signal));
    const targets = closeUp(world, this.#stage, this.#play, signal);
    const duels =
      this.#stacks &&
      duelSimulator(world, kind, this.#stacks, (line) => this.#stepThroughDuel(line), signal);
    const [mainColumn, sideColumn] = kind.reads
      ? [await this.#editor(kind.reads, isFromLink), [gameArea, events]]
      : [gameArea, [kind.isStepped && chart(world, signal), events, targets]];
    return h(
      "div",
      { class: "play" },
      this.#heading(),
      h("div", { class: "main-column" }, mainColumn),
      this.#actions(),
      h("div", { class: "side-column" }, sideColumn),
      h("div", { class: "extra-panels" }, kind.reads && targets, this.#stage.tables, duels),
    );
  }

  #heading() {
    const [title, about, status] = [
      h("h1"),
      h("p", { class: "about" }),
      h("p", { class: "status" }),
    ];
    const showTitle = () => {
      const entry = findEntry([this.#kind], this.#world.view?.name);
      if (!entry) return;
      fill(title, titleOf(entry).title);
      fill(about, titleOf(entry).about);
    };
    this.#world.observeGame(showTitle, this.#signal);
    this.#world.observe(
      () => fill(status, capitalise(this.#world.view?.status ?? "")),
      this.#signal,
    );
    return h("div", { class: "play-heading" }, title, about, status);
  }

  #actions() {
    return h(
      "div",
      { class: "row play-actions" },
      button("New game…", () => this.#openSettings()),
      button("Copy link", () => copyLink(this.#world, this.#stacks)),
      button("Download save", () => this.#world.download()),
    );
  }

  #gameArea() {
    const [world, signal] = [this.#world, this.#signal];
    const keyPad = new KeyPad(world, this.#moves, this.#stage, () => this.#openSettings(), signal);
    const summary = h("div", { class: "parts summary" });
    const showSummary = renderOnChange(summary, (/** @type {Picture | null} */ picture) =>
      drawParts(picture ?? [], this.#play),
    );
    world.observe(() => showSummary(world.view?.summary ?? null), signal);
    return h(
      "div",
      { class: "panel game-area" },
      h("div", { class: "game-view" }, this.#stage.element, keyPad.element),
      this.#kind.isStepped && playbackControls(world, this.clock, signal),
      commandLine(world, this.#moves, this.#response, signal),
      this.#response.element,
      summary,
    );
  }

  /**
   * @param {[string, string]} sample
   * @param {boolean} isFromLink
   */
  #editor([name, text], isFromLink) {
    const changeSetting = this.#openSettings.bind(this);
    const options = { game: this.#kind.name, sample: { name, text }, isFromLink, changeSetting };
    return editor(this.#world, options, this.#signal);
  }

  #drawGame() {
    const { view } = this.#world;
    // A typed `load` may switch to another game.
    if (view?.game !== this.#kind.name)
      return location.replace(urlOf(view ? `#play/${view.name}` : "#games"));
    this.#stage.show(this.#moves.picture, this.clock.animationMs);
    this.#stage.announce(view.summary);
  }

  /** @type {(line: string) => Promise<void>} */
  #play = (line) => this.#moves.play(line);

  /**
   * @param {string} line
   * @param {boolean} isTyped
   */
  async #submit(line, isTyped) {
    if (EXIT_WORDS.test(line)) return void goTo("#games");
    const report = await this.#world.order({ to: "type", line });
    if (!report) return undefined;
    if (isTyped) this.#response.show(report);
    else this.#response.showForButton(line, report);
    if (report.trace) {
      this.clock.pause();
      this.#pauseWhenReopened(showCalls(report.trace));
    }
    return report;
  }

  /** @param {number} cycle */
  #jumpTo(cycle) {
    this.clock.seek(cycle);
    // On a narrow screen, the feed is far below the game.
    if (this.#stage.element.getBoundingClientRect().top < 0) this.#stage.element.scrollIntoView();
  }

  /** @param {GameEvent} event */
  async #explain(event, showsCalls = false) {
    this.clock.pause();
    this.#pauseWhenReopened(await explainEvent(this.#world, event, this.#signal, { showsCalls }));
  }

  /** @param {HTMLDialogElement | undefined} dialog */
  #pauseWhenReopened(dialog) {
    dialog?.addEventListener("open", () => this.clock.pause(), { signal: this.#signal });
  }

  /** @param {string} line */
  async #stepThroughDuel(line) {
    this.clock.pause();
    await this.#world.cancelQuestion();
    const result = (await this.#submit(line, false))?.events.findLast(({ text }) => text !== null);
    if (result) await this.#explain(result, true);
  }

  /**
   * @param {string} [focusedSetting]
   * @param {() => unknown} [onStart]
   */
  #openSettings(focusedSetting, onStart) {
    /** @param {string} link */
    const start = async (link) => {
      this.clock.pause();
      this.#writeAddress();
      const { report, troubles } = await this.#world.startGame(link);
      if (!report) return troubles;
      this.#writeAddress();
      showMessages(report);
      this.#response.show({ ...report, remarks: [] });
      if (this.#kind.isStepped) this.clock.run();
      onStart?.();
      return [];
    };
    const entry = findEntry([this.#kind], this.#world.view?.name);
    openSettings(
      this.#kind,
      this.#world.view?.link ?? (entry && linkToEntry(entry)),
      start,
      focusedSetting,
    );
  }
}
