// The list of games. Each way to play has a card with its picture, its patterns and its progress.

/** @import { Catalogue, GameEntry, GameInfo, GameInProgress } from "#protocol" */
/** @import { ScreenContext } from "#main" */
/** @import { World } from "#world/world" */
import { openSettings } from "#play/settings";
import { Stage } from "#scene/picture";
import { capitalise, fill, h } from "#ui/dom";
import { goTo } from "#ui/navigation";
import { showMessages } from "#ui/notices";
import { button, hint, row, titledScreen } from "#ui/widgets";
import { linkToEntry } from "#world/links";
import { showcasePictures } from "#world/showcase";

/** @param {GameInProgress | undefined} game */
function drawProgress(game) {
  if (!game) return hint("No game in progress.");
  const status = hint(`Your game: ${game.status}.`);
  if (!game.completion) return status;
  const { done, total, what } = game.completion;
  return [
    status,
    h("label", {}, h("progress", { value: done, max: total }), `${done} of ${total} ${what}`),
  ];
}

/**
 * @param {World} world
 * @param {GameInfo} kind
 * @param {GameEntry} entry
 * @param {AbortSignal} signal
 */
function gameCard(world, kind, entry, signal) {
  const { title, about } = titleOf(entry);
  const href = `#play/${entry.name}`;

  /** @param {string} link */
  async function start(link) {
    const { report, troubles } = await world.startGame(link);
    if (!report) return troubles;
    showMessages(report);
    goTo(`#play/${report.view?.name}`);
    return [];
  }
  const newGame = button("New game…", () => openSettings(kind, linkToEntry(entry), start));
  newGame.ariaLabel = `New game of ${title}`;

  const stage = new Stage(() => {}, signal);
  stage.element.inert = true;
  const picture = h("a", { class: "showcase", href, tabindex: -1, "aria-hidden": "true" });
  picture.append(stage.element);
  const patterns = entry.patterns.map((name) =>
    h("a", { href: `#lesson/${name}` }, capitalise(name)),
  );
  const progress = h("div", { class: "game-progress" });
  const playLink = h("a", { class: "button primary", href });
  const element = h(
    "section",
    { class: "panel game" },
    picture,
    h("h2", {}, title),
    h("p", {}, about),
    patterns.length > 0 && h("p", { class: "patterns" }, h("span", {}, "Patterns:"), patterns),
    progress,
    row(playLink, newGame),
  );

  /** @param {GameInProgress[]} games */
  function update(games) {
    const game = games.find(({ name }) => name === entry.name);
    const label = game ? "Continue" : "Play";
    fill(playLink, label).ariaLabel = `${label} ${title}`;
    fill(progress, drawProgress(game));
  }
  return { entry, element, stage, update };
}

/**
 * @param {World} world
 * @param {Catalogue} catalogue
 * @param {AbortSignal} signal
 * @param {Promise<unknown>} [urgentWork] The pictures wait for this, so that they do not slow it.
 */
export async function gameCards(world, catalogue, signal, urgentWork) {
  // Variants come before their plain game, because they are the better places to start.
  const cards = catalogue.games.flatMap((kind) =>
    kind.entries.toReversed().map((entry) => gameCard(world, kind, entry, signal)),
  );
  async function update() {
    const games = (await world.query("games", {})) ?? [];
    for (const card of cards) card.update(games);
  }
  async function showPictures() {
    await urgentWork;
    const entries = cards.map(({ entry }) => entry);
    for await (const [index, picture] of showcasePictures(world.kit, entries, signal))
      cards[index]?.stage.show(picture);
  }
  await update();
  world.followOtherTabs(update, signal);
  void showPictures();
  const elements = cards.map(({ element }) => element);
  return h("div", { class: "cards" }, elements);
}

/** @param {ScreenContext} context */
export async function gamesScreen({ world, catalogue, signal }) {
  const lead =
    "Each game is a plugin for one small framework. Your progress is saved in this browser.";
  return titledScreen("Games", lead, "wide", await gameCards(world, catalogue, signal));
}

/**
 * Returns a title and a description. If `about` has the form "Title: description", both come from
 * it. Otherwise the name is the title.
 * @param {GameEntry} entry
 */
export function titleOf({ name, about }) {
  const [, title = name.split("/").at(-1) ?? name, rest = about] =
    /^(.{1,30}?): (.*)$/s.exec(about) ?? [];
  return { title: capitalise(title), about: `${capitalise(rest)}.` };
}
