// The list of games, with buttons to start or continue each one.

/** @import { Catalogue, GameInfo } from "#protocol" */
/** @import { ScreenContext } from "#main" */
/** @import { World } from "#world/world" */
import { openSettings } from "#play/settings";
import { capitalise, h } from "#ui/dom";
import { showMessages } from "#ui/notices";
import { button, hint, row, titledScreen } from "#ui/widgets";

/**
 * @param {World} world
 * @param {GameInfo} kind
 * @param {Map<string, string>} statuses The status of each game in progress, by name.
 */
function gameCard(world, kind, statuses) {
  const { title, about } = titleOf(kind);
  const status = statuses.get(kind.name);
  const variants = kind.variants.map((variant) => {
    const [name, { title, about }] = [`${kind.name}/${variant.name}`, titleOf(variant)];
    const status = statuses.get(name);
    const note = status === undefined ? about : `In progress: ${capitalise(status)}`;
    const link = h("a", { href: `#play/${name}` }, title);
    return h("p", { class: "variant" }, link, h("span", {}, note));
  });
  /** @param {string} link */
  async function start(link) {
    const { report, troubles } = await world.startGame(link);
    if (!report) return troubles;
    showMessages(report);
    location.hash = `play/${report.view?.name}`;
    return [];
  }
  const label = status === undefined ? "Play" : "Continue";
  const attributes = { class: "button primary", "aria-label": `${label} ${title}` };
  const playLink = h("a", { ...attributes, href: `#play/${kind.name}` }, label);
  const newGame = button("New game…", () => openSettings(kind, null, start));
  newGame.ariaLabel = `New game of ${title}`;
  const note = status !== undefined && hint(`In progress: ${capitalise(status)}`);
  const content = [h("h2", {}, title), h("p", {}, about), variants, note, row(playLink, newGame)];
  return h("section", { class: "panel game" }, content);
}

/**
 * @param {World} world
 * @param {Catalogue} catalogue
 */
export async function gameCards(world, catalogue) {
  const inProgress = new Map(await world.query("games", {}));
  const cards = catalogue.games.map((kind) => gameCard(world, kind, inProgress));
  return h("div", { class: "cards" }, cards);
}

/** @param {ScreenContext} context */
export async function gamesScreen({ world, catalogue }) {
  const lead =
    "Each game is a plugin for one small framework. Your progress is saved in this browser.";
  return titledScreen("Games", lead, "wide", await gameCards(world, catalogue));
}

/**
 * Returns a title and a description. If `about` has the form "Title: description", both come from
 * it. Otherwise the name is the title.
 * @param {{ name: string, about: string }} listed
 */
export function titleOf({ name, about }) {
  const [, title = name, rest = about] = /^(.{1,30}?): (.*)$/s.exec(about) ?? [];
  return { title: capitalise(title), about: `${capitalise(rest)}.` };
}
